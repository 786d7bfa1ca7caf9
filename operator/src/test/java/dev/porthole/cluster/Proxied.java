package dev.porthole.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;

/** A session's variables as a client behind one of the native node's TLS proxies has them. */
record Proxied(Map<String, String> variables) {
    static Proxied at(int port, Session session) {
        Map<String, String> variables = new HashMap<>(session.secret());
        variables.replaceAll((_, value) -> value.replace("://127.0.0.1:18080", "s://127.0.0.1:" + port));
        variables.put("NODE_EXTRA_CA_CERTS", Cluster.nodeFile("ca.crt"));
        return new Proxied(variables);
    }

    void assertServesCdpMcpAndTheLiveView() {
        assertThat(variables.get("PORTHOLE_CDP_URL")).startsWith("wss://");
        assertThat(Session.script("drive.mjs", variables)).isEqualTo(Session.DRIVEN);
        assertThat(Session.script("mcp.mjs", variables)).contains("form: Signed in as **ada**.", "lanes: 2");
        assertThat(Session.script("view.mjs", variables)).containsExactly("wss:", "the click changed the page");
    }
}
