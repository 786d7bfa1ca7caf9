package dev.porthole.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PersonIT {
    @Test
    void aPersonSignsInPastesCopiesAndPassesFilesThroughTheIngressInEachBrowser() {
        Cluster.install();
        try (Tenant tenant = Tenant.create()) {
            Map<String, String> environment =
                    tenant.session("person", "{}").awaitReady().secret();
            for (String browser : List.of("Chromium", "Firefox")) {
                environment.put("BROWSER", browser);
                assertThat(Session.script("person.mjs", environment))
                        .as(browser)
                        .map(flow -> flow.split(" ")[0])
                        .containsExactly("signs", "pastes", "copies", "attaches");
            }
        }
    }
}
