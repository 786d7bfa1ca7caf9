package dev.porthole.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.porthole.operator.api.Condition;
import org.junit.jupiter.api.Test;

/** A write that fails is no refusal: the operator tries again, and says so. */
class RetryingIT {
    private static final String RESTRICTED = """
            {"spec": {"securityContext": {"runAsNonRoot": true, "seccompProfile": {"type": "RuntimeDefault"}},
              "containers": [{"name": "probe", "image": "none",
                "securityContext": {"allowPrivilegeEscalation": false, "capabilities": {"drop": ["ALL"]}}}]}}""";

    @Test
    void aFailingWriteShowsInTheStatusUntilItPasses() {
        Cluster.install();
        try (Tenant tenant = Tenant.create()) {
            // No such Service exists, so the API server answers 500 without calling anything.
            tenant.apply("""
                    apiVersion: admissionregistration.k8s.io/v1
                    kind: ValidatingWebhookConfiguration
                    metadata: {name: %1$s}
                    webhooks:
                      - name: down.porthole.test
                        admissionReviewVersions: [v1]
                        sideEffects: None
                        clientConfig: {service: {namespace: %1$s, name: absent}}
                        namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: %1$s}}
                        rules: [{apiGroups: [""], apiVersions: [v1], resources: [pods], operations: [CREATE]}]
                    """.formatted(tenant.namespace()));
            Session session;
            try {
                Cluster.eventually()
                        .untilAsserted(() -> assertThatThrownBy(() -> tenant.kubectl(
                                        "run",
                                        "probe",
                                        "--image=none",
                                        "--dry-run=server",
                                        "--overrides=" + RESTRICTED))
                                .hasMessageContaining("down.porthole.test"));
                session = tenant.session("held", "{}");
                assertThat(session.awaitCondition(Condition.RECONCILING, Condition.RETRYING)
                                .message())
                        .contains("down.porthole.test");
                assertThat(session.awaitEvent(Condition.RETRYING)).contains("down.porthole.test");
                assertThat(Cluster.metrics(Cluster.operatorPods().getFirst()))
                        .containsPattern("porthole_api_write_failures_total [1-9]");
            } finally {
                tenant.kubectl("delete", "validatingwebhookconfiguration", tenant.namespace());
            }
            assertThat(Condition.find(session.awaitReady().resource().status().conditions(), Condition.RECONCILING))
                    .isEmpty();
        }
    }
}
