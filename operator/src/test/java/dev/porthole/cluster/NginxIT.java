package dev.porthole.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** nginx in front of the gateway, with TLS and its default limits. */
class NginxIT {
    @Test
    void everyClientWorksAndOnlyLargeBodiesAndLongCallsNeedTheChartsAnnotations() {
        Cluster.needsNativeNode("only the native node runs nginx");
        Cluster.install();
        try (Tenant tenant = Tenant.create()) {
            Session session = tenant.session("behind", "{}").awaitReady();
            Proxied nginx = Proxied.at(18444, session);
            nginx.assertServesCdpMcpAndTheLiveView();

            nginx.variables()
                    .put("GENEROUS_URL", Proxied.at(18445, session).variables().get("PORTHOLE_API_URL"));
            assertThat(Session.script("proxy-limits.mjs", nginx.variables()))
                    .containsExactly(
                            "an upload: 413, and with the chart's limits 200",
                            "a CDP message: 4000000",
                            "a call of 65 s: 504, and with the chart's limits 200",
                            "ask_human: pending",
                            "a CDP socket that was quiet meanwhile: 42");
        }
    }
}
