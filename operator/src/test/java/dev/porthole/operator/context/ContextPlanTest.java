package dev.porthole.operator.context;

import static org.assertj.core.api.Assertions.assertThat;

import dev.porthole.operator.Golden;
import dev.porthole.operator.api.BrowserContext;
import dev.porthole.operator.api.Reason;
import dev.porthole.operator.kube.Labels;
import dev.porthole.operator.kube.Verdict;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaimBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContextPlanTest {
    private static final KubernetesSerialization YAML = new KubernetesSerialization();

    @Test
    void aContextBecomesThisClaim() throws IOException {
        Golden.assertMatches(
                Path.of("src/test/resources/golden/claim.out.yaml"),
                YAML.asYaml(ContextPlan.claim(context("uid-1", "1Gi", "Delete"))));
    }

    @Test
    void aRetainedClaimIsAdoptedAsItIs() {
        ContextPlan plan = ContextPlan.of(context("uid-2", "1Gi", "Retain"), Optional.of(bound("2Gi", "Retain")));

        assertThat(plan.changes()).isEmpty();
        assertThat(plan.verdict().reason()).isEqualTo(Reason.CLAIM_BOUND);
    }

    @Test
    void aClaimThatIsNotLabelledForTheContextIsNeverAdopted() {
        PersistentVolumeClaim other = bound("1Gi", "Retain");
        other.getMetadata().getLabels().remove(Labels.CONTEXT);

        ContextPlan plan = ContextPlan.of(context("uid-2", "1Gi", "Delete"), Optional.of(other));

        assertThat(plan.changes()).isEmpty();
        assertThat(plan.verdict().reason()).isEqualTo(Reason.NAME_TAKEN);
    }

    @Test
    void aClaimThatGoesWithItsPredecessorIsWaitedFor() {
        assertThat(ContextPlan.of(context("uid-2", "1Gi", "Retain"), Optional.of(bound("1Gi", "Delete")))
                        .verdict()
                        .reason())
                .isEqualTo(Reason.CLAIM_TERMINATING);
    }

    @ParameterizedTest
    @CsvSource({"Retain, Delete, 1", "Delete, Retain, 0"})
    void theOwnerFollowsThePolicy(String before, String after, int owners) {
        ContextPlan plan = ContextPlan.of(context("uid-1", "1Gi", after), Optional.of(bound("1Gi", before)));

        assertThat(plan.changes().getFirst().object().getMetadata().getOwnerReferences())
                .hasSize(owners);
    }

    @Test
    void aClaimGrowsAndStaysUsableWhenItCannot() {
        ContextPlan plan = ContextPlan.of(context("uid-1", "2Gi", "Retain"), Optional.of(bound("1Gi", "Retain")));

        assertThat(((PersistentVolumeClaim) plan.changes().getFirst().object())
                        .getSpec()
                        .getResources()
                        .getRequests())
                .containsEntry("storage", new Quantity("2Gi"));
        assertThat(plan.after(new Verdict(Reason.REJECTED, "no resizing")))
                .isEqualTo(new Verdict(Reason.CLAIM_DIFFERS, "no resizing"));
    }

    @ParameterizedTest
    @CsvSource({"1Gi, typo, , 1", "1Gi, '', , 1", "9Ti, fast, , 1", "1Gi, fast, , 0", "9Ti, typo, restored, 0"})
    void aWrongClaimIsReplacedOnlyIfItNeverHadAVolume(String size, String asked, String volume, int deletions) {
        PersistentVolumeClaim earlier = ContextPlan.claim(context("uid-1", size, "Retain"));
        earlier.getMetadata().getAnnotations().put(Labels.STORAGE_CLASS, asked);
        earlier.getSpec().setVolumeName(volume);

        assertThat(ContextPlan.of(context("uid-2", "1Gi", "Retain"), Optional.of(earlier))
                        .changes())
                .hasSize(deletions)
                .allMatch(change -> change.toString().startsWith("delete"));
    }

    private static PersistentVolumeClaim bound(String size, String policy) {
        return new PersistentVolumeClaimBuilder(ContextPlan.claim(context("uid-1", size, policy)))
                .withNewStatus()
                .withPhase("Bound")
                .endStatus()
                .build();
    }

    static BrowserContext context(String uid, String size, String policy) {
        return YAML.unmarshal(
                "metadata: {name: acme, namespace: shop, uid: %s}\nspec: {size: %s, storageClassName: fast, reclaimPolicy: %s}"
                        .formatted(uid, size, policy),
                BrowserContext.class);
    }
}
