package dev.porthole.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class McpIT {
    @Test
    void theOfficialClientFillsInAFormThroughTheIngressAndTwoClientsGetTwoLanes() {
        Cluster.install();
        try (Tenant tenant = Tenant.create()) {
            Session session = tenant.session("mcp", "{}").awaitReady();

            List<String> seen = Session.script("mcp.mjs", session.secret());

            assertThat(seen.getFirst()).contains("browser_navigate", "browser_snapshot", "browser_click");
            assertThat(seen)
                    .endsWith(
                            "form: Signed in as **ada**.",
                            "tabs: Porthole sample site | Sign in",
                            "lanes: 2",
                            "with a wrong token: 401");
        }
    }
}
