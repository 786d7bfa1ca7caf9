package dev.porthole.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** TLS at the ingress, from the chart's own values. */
@Isolated("changes the chart's values")
class TlsIT {
    private static final String API = "https://localhost:18443";

    @Test
    void everyUrlThatIsHandedOutIsSecureAndWorks() {
        Cluster.needsNativeNode("only the native node has a certificate");
        Cluster.installAny();
        String secret = Cluster.kubectl(
                        "-n",
                        Cluster.SYSTEM,
                        "create",
                        "secret",
                        "tls",
                        "edge",
                        "--dry-run=client",
                        "-o",
                        "yaml",
                        "--cert",
                        Cluster.nodeFile("tls.crt"),
                        "--key",
                        Cluster.nodeFile("tls.key"))
                .succeeded();
        Cluster.kubectl(secret, List.of("apply", "-f", "-")).succeeded();
        Cluster.install(
                "routing.publicUrl=https://127.0.0.1:18443",
                "routing.ingress.tlsSecretName=edge",
                "gateway.api.publicUrl=" + API);
        try (Tenant tenant = Tenant.create()) {
            Session session = tenant.session("secure", "{}").awaitReady();
            Proxied traefik = Proxied.at(18443, session);
            assertThat(traefik.variables()).containsAllEntriesOf(session.secret());
            Cluster.eventually()
                    .untilAsserted(() -> assertThat(curl(
                                    session.secret().get("PORTHOLE_API_URL") + "/json/version",
                                    session.secret().get("PORTHOLE_TOKEN")))
                            .contains("wss://127.0.0.1:18443/sessions/"));

            traefik.assertServesCdpMcpAndTheLiveView();

            Account robot = Account.with(tenant, "robot", "porthole-editor", "porthole-connect");
            String connect = API + "/v1/namespaces/" + tenant.namespace() + "/connect";
            Cluster.eventually()
                    .untilAsserted(() -> assertThat(curl(connect + "/json/version", robot.token()))
                            .contains("wss://localhost:18443/"));
        }
    }

    private static String curl(String url, String token) {
        return Cluster.run(
                        "curl",
                        "-sS",
                        "--noproxy",
                        "*",
                        "--cacert",
                        Cluster.nodeFile("ca.crt"),
                        "-H",
                        "Authorization: Bearer " + token,
                        url)
                .output();
    }
}
