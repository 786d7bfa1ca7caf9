package dev.porthole.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.porthole.operator.api.Condition;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** Clusters that do not let the sandbox's profile onto their nodes, and what a platform team imposes on every browser. */
@Isolated("changes the chart's values")
class PlatformIT {
    private static final String SMALL = "{browser: {headless: true}}";

    /** No earlier run has left this one on the node. */
    private static String absentProfile(Tenant tenant) {
        return "sandbox.seccompProfile=porthole/%s.json".formatted(tenant.namespace());
    }

    private static String whyUnsandboxed(Session session) {
        assertThat(session.awaitReady().resource().status().sandboxed()).isFalse();
        assertThat(session.resource().status().restarts()).isZero();
        return session.awaitCondition(Condition.SANDBOXED, "SandboxUnavailable").message();
    }

    @AfterAll
    static void stop() {
        Cluster.install();
    }

    @Test
    void whereHostPathIsForbiddenTheChartInstallsAndBrowsersRunUnderItsRules(@TempDir Path folder) throws Exception {
        try (Tenant tenant = Tenant.create()) {
            Cluster.install(
                    absentProfile(tenant),
                    "sandbox.installer.namespace=" + tenant.namespace(),
                    "limits.egress.denyDomains={sample-site.default}",
                    "sessionDefaults.ttl=1d",
                    "sessionDefaults.browser.policies.URLBlocklist={sample-site.default.svc/login}",
                    "sessionDefaults.browser.policies.ExtensionInstallForcelist={%s}"
                            .formatted(Extension.serveIn(tenant, folder)));
            Cluster.eventually()
                    .until(() -> Cluster.CLIENT
                            .pods()
                            .resource(Cluster.operatorPods().getFirst())
                            .getLog()
                            .contains("forbids the installer"));
            Session session = tenant.session("plain", SMALL);

            assertThat(whyUnsandboxed(session)).contains("sandbox.installer.namespace", "PodSecurity");
            assertThat(session.resource().status().expiresAt()).isNotNull();
            String token = session.secret().get("PORTHOLE_TOKEN");
            assertThat(session.post("/navigate", Map.of("url", "http://sample-site.default/"), token)
                            .body())
                    .contains("rule denyDomains");
            assertThat(session.post("/navigate", Map.of("url", "http://sample-site.default.svc/login"), token)
                            .body())
                    .contains("ERR_BLOCKED_BY_ADMINISTRATOR");
            Cluster.eventually().untilAsserted(() -> {
                session.post("/navigate", Map.of("url", App.URL));
                assertThat(session.execute(Extension.MARK + " ?? ''").asText()).isEqualTo("here");
            });
        }
    }

    @Test
    void aPodThatLacksTheProfileIsReplacedUnlessTheSandboxIsRequired() throws Exception {
        try (Tenant tenant = Tenant.create()) {
            Cluster.install(
                    absentProfile(tenant),
                    "sandbox.installer.enabled=false",
                    "limits.egress.proxy.url=http://sample-site.default.svc");
            tenant.pool("warm", "{template: %s}".formatted(SMALL));
            Session cold = tenant.session("cold", SMALL);
            Session strict = tenant.session("strict", "{browser: {sandbox: Required}}");

            assertThat(whyUnsandboxed(cold)).contains("cannot load the seccomp profile");
            tenant.awaitWarm("warm", 1);
            Session pooled = tenant.session("pooled", "{pool: warm}");
            assertThat(whyUnsandboxed(pooled)).contains("cannot load the seccomp profile");
            assertThat(pooled.resource().status().podName()).startsWith("warm-");
            assertThat(strict.awaitReason("SandboxUnavailable").message()).contains("seccomp");

            // The sample site stands in for the proxy: it answers for whatever host it is asked about.
            assertThat(cold.post("/navigate", Map.of("url", "http://outside.test/"))
                            .toString())
                    .contains("loaded");
            assertThat(tenant.session("evader", "{egress: {proxy: {url: 'http://own.test'}}}")
                            .awaitReason("NotAllowed")
                            .message())
                    .contains("limits.egress.proxy");
        }
    }
}
