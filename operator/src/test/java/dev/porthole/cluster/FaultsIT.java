package dev.porthole.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** One session meets every obstacle in turn, since each change of values restarts the operator. */
@Isolated("changes the chart's values")
class FaultsIT {
    @Test
    void eachObstacleShowsItsCauseAndPassesWhenMended() throws Exception {
        Cluster.install("image.agent.tag=no-such-tag");
        try (Tenant tenant = Tenant.create()) {
            String spec = "{context: {name: acme, mode: ReadWrite}, pod: %s}";
            tenant.kubectl("create", "secret", "generic", "stuck-browser", "--from-literal=mine=yes");
            tenant.kubectl("create", "quota", "none", "--hard=pods=0");
            tenant.kubectl("wait", "--for=jsonpath={.status.hard.pods}=0", "quota/none", "--timeout=120s");

            Session session = tenant.session("stuck", spec.formatted("{priorityClassName: system-node-critical}"));
            assertShows(session, "NameTaken", "Secret stuck-browser exists");
            tenant.kubectl("delete", "secret", "stuck-browser");

            assertShows(session, "NotAllowed", "limits.priorityClassNames");
            tenant.session("stuck", spec.formatted("{nodeSelector: {disk: none}}"));

            assertShows(session, "ContextNotFound", "BrowserContext acme does not exist");
            tenant.context("acme", "{}");

            assertShows(session, "QuotaExceeded", "exceeded quota: none");
            tenant.kubectl("delete", "quota", "none");

            assertShows(session, "Unschedulable", "didn't match Pod's node affinity/selector");
            tenant.session("stuck", spec.formatted("{}"));

            assertShows(session, "ImagePullFailed", "no-such-tag");
            Cluster.install();

            assertThat(session.awaitReady().execute("1 + 1").asInt()).isEqualTo(2);
            assertThat(session.resource().status().restarts()).isZero();
        }
    }

    private static void assertShows(Session session, String reason, String cause) {
        session.awaitReason(reason);
        Cluster.eventually().untilAsserted(() -> {
            assertThat(session.tenant().kubectl("get", "bs")).contains(reason, cause);
            assertThat(session.tenant().kubectl("events", "--for=browsersession/" + session.name(), "--types=Warning"))
                    .contains(reason, cause);
        });
    }
}
