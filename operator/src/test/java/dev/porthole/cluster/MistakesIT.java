package dev.porthole.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Mistakes that the API server takes. kubectl describe has to name each. */
class MistakesIT {
    private static Tenant tenant;

    @BeforeAll
    static void start() {
        Cluster.install();
        tenant = Tenant.create();
    }

    @AfterAll
    static void stop() {
        tenant.close();
    }

    @Test
    void aStorageClassThatDoesNotExist() {
        tenant.context("classless", "{storageClassName: fats}");

        Cluster.eventually()
                .untilAsserted(() -> assertThat(tenant.kubectl("describe", "bctx", "classless"))
                        .containsPattern("Warning +ClaimFailed .*\"fats\" not found"));
        assertThat(tenant.kubectl("get", "bctx", "classless", "-o", "jsonpath={.status.conditions[0].status}"))
                .isEqualTo("False");
    }

    @Test
    void halfAByteOfMemory() {
        Session session = tenant.session("tiny", "{pod: {resources: {limits: {memory: 512m}}}}");

        assertThat(session.awaitEvent("InvalidSpec")).contains("memory: 512m", "512Mi");
        assertThat(Cluster.metrics(Cluster.operatorPods().getFirst()))
                .contains("porthole_sessions_troubled{namespace=\"%s\",reason=\"InvalidSpec\"} 1"
                        .formatted(tenant.namespace()));
    }

    @Test
    void aPodThatItsNodeCannotStart() {
        Cluster.kubectl(
                        "apiVersion: node.k8s.io/v1\nkind: RuntimeClass\nmetadata: {name: absent}\nhandler: absent",
                        List.of("apply", "-f", "-"))
                .succeeded();

        assertThat(tenant.session("stuck", "{pod: {runtimeClassName: absent}}").awaitEvent("PodStuck"))
                .contains("no runtime for \"absent\"");
    }

    @Test
    void aFirstPageThatTheEgressRulesDeny() {
        Session session = tenant.session("denied", App.spec("egress: {denyDomains: [sample-site.default.svc]}"))
                .awaitReady();

        assertThat(session.awaitEvent("FirstPageFailed")).contains("rule denyDomains");
        session.delete();
    }

    @Test
    void aStorageStateInAContextsSecret() {
        tenant.context("pasted", "{}");
        tenant.kubectl("wait", "--for=condition=Ready", "bctx/pasted", "--timeout=120s");
        tenant.kubectl(
                "patch",
                "secret",
                "pasted-context",
                "-p",
                "stringData: {logins.json.gz: '{\"cookies\": [], \"origins\": []}'}");

        Cluster.eventually()
                .untilAsserted(() -> assertThat(tenant.kubectl("describe", "bctx", "pasted"))
                        .containsPattern("Warning +NotLoginState .*logins.json.gz"));
        Session fork = tenant.session("fork", App.spec("context: {name: pasted, mode: Fork}"));
        assertThat(fork.awaitReason("LoginsUnreadable").message()).contains("/storage-state");

        tenant.kubectl("patch", "secret", "pasted-context", "-p", "data: {logins.json.gz: null}");
        fork.awaitReady().delete();
    }
}
