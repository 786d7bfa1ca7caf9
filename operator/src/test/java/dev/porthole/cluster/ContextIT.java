package dev.porthole.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Pod;
import org.junit.jupiter.api.Test;

class ContextIT {
    private static final String SPEC =
            "{url: \"http://sample-site.default.svc/\", context: {name: acme, mode: ReadWrite}}";

    @Test
    void sessionsTakeTurnsAndTheNextFindsTheLastOnesStorage() throws Exception {
        Cluster.install();
        try (Tenant tenant = Tenant.create()) {
            tenant.context("acme", "{}");
            Session first = tenant.session("first", SPEC).awaitReady();
            Session second = tenant.session("second", SPEC);
            assertThat(second.awaitReason("ContextHeld").message()).contains("held by session first");
            assertThat(tenant.kubectl("get", "bctx", "acme")).contains("first");
            assertThat(tenant.children()).filteredOn(Pod.class::isInstance).hasSize(1);

            first.execute("localStorage.setItem('cart', 'two pears')");
            first.delete();

            assertThat(second.awaitReady()
                            .execute("localStorage.getItem('cart')")
                            .asText())
                    .isEqualTo("two pears");
        }
    }

    @Test
    void aWrongStorageClassIsNamedAndPassesWithANewContext() {
        Cluster.install();
        try (Tenant tenant = Tenant.create()) {
            tenant.context("acme", "{storageClassName: typo}");
            Session session = tenant.session("first", SPEC);
            Cluster.eventually()
                    .untilAsserted(() ->
                            assertThat(tenant.kubectl("get", "bs")).contains("Unschedulable", "\"typo\" not found"));

            tenant.kubectl("delete", "bctx", "acme");
            tenant.context("acme", "{}");

            assertThat(session.awaitReady().resource().status().restarts()).isZero();
        }
    }

    @Test
    void aRetainedClaimIsAdoptedAndGoesOnlyWithPolicyDelete() {
        Cluster.install();
        try (Tenant tenant = Tenant.create()) {
            tenant.context("acme", "{}");
            tenant.kubectl("wait", "--for=condition=Ready", "bctx/acme", "--timeout=120s");
            String claim = tenant.children().getFirst().getMetadata().getUid();

            tenant.kubectl("delete", "bctx", "acme", "--cascade=foreground");
            tenant.context("acme", "{reclaimPolicy: Delete}");
            Cluster.eventually()
                    .until(() -> !tenant.children()
                            .getFirst()
                            .getMetadata()
                            .getOwnerReferences()
                            .isEmpty());
            assertThat(tenant.children().getFirst().getMetadata().getUid()).isEqualTo(claim);

            tenant.kubectl("delete", "bctx", "acme");
            Cluster.eventually()
                    .untilAsserted(() -> assertThat(tenant.children()).isEmpty());
        }
    }
}
