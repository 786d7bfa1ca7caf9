package dev.porthole.operator.context;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.porthole.operator.api.BrowserContext;
import dev.porthole.operator.api.ContextSpec;
import dev.porthole.operator.api.Reason;
import dev.porthole.operator.kube.Change;
import dev.porthole.operator.kube.Labels;
import dev.porthole.operator.kube.Names;
import dev.porthole.operator.kube.Verdict;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaimBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What is to be done about a context's claim, as a pure function of what was observed. */
record ContextPlan(List<Change> changes, Verdict verdict) {

    static ContextPlan of(BrowserContext context, Optional<PersistentVolumeClaim> found) {
        PersistentVolumeClaim wanted = claim(context);
        String title = "PersistentVolumeClaim " + wanted.getMetadata().getName();
        if (found.isEmpty()) {
            return new ContextPlan(
                    List.of(Change.create(wanted)), new Verdict(Reason.CLAIM_CREATING, title + " is being made."));
        }
        PersistentVolumeClaim live = found.get();
        if (!Labels.labelledFor(context.getMetadata().getName(), live)) {
            return new ContextPlan(List.of(), Verdict.nameTaken(live));
        }
        if (ContextChildren.leaving(context, live)) {
            return new ContextPlan(
                    List.of(),
                    new Verdict(
                            Reason.CLAIM_TERMINATING,
                            title + " is being deleted, which waits for any pod that uses it."));
        }
        String phase = live.getStatus() == null
                ? "Pending"
                : requireNonNullElse(live.getStatus().getPhase(), "Pending");
        if (phase.equals("Lost")) {
            return new ContextPlan(
                    List.of(),
                    new Verdict(
                            Reason.CLAIM_LOST,
                            title
                                    + " has lost its volume. Delete the claim to start with a new profile and the saved logins."));
        }
        if (phase.equals("Pending") && mistaken(context.getSpec(), live)) {
            return new ContextPlan(
                    List.of(Change.delete(live)),
                    new Verdict(
                            Reason.CLAIM_CREATING,
                            title + " never had a volume and is not as the spec says. A new one follows."));
        }
        boolean bound = phase.equals("Bound");
        Verdict verdict = bound
                ? new Verdict(Reason.CLAIM_BOUND, title + " has a volume.")
                : new Verdict(
                        Reason.CLAIM_UNBOUND,
                        "%s has no volume yet from storage class %s. Many classes wait for the first session."
                                .formatted(
                                        title, requireNonNullElse(live.getSpec().getStorageClassName(), "(none)")));
        String storageClass = context.getSpec().storageClassName();
        if (!storageClass.isEmpty() && !storageClass.equals(live.getSpec().getStorageClassName())) {
            verdict = new Verdict(
                    Reason.CLAIM_DIFFERS,
                    "%s existed before this context, and keeps its storage class %s. Delete the claim, and the profile on it, to get one of the spec's class."
                            .formatted(title, live.getSpec().getStorageClassName()));
        }
        return new ContextPlan(adjustment(context, live, bound).stream().toList(), verdict);
    }

    /** An earlier context's wrong class or size would otherwise pass to each new one. Such a claim holds no data. */
    private static boolean mistaken(ContextSpec spec, PersistentVolumeClaim live) {
        boolean empty = requireNonNullElse(live.getSpec().getVolumeName(), "").isEmpty()
                && live.getSpec().getDataSource() == null
                && live.getSpec().getDataSourceRef() == null;
        boolean otherClass = Labels.annotation(live, Labels.STORAGE_CLASS)
                .filter(asked -> !asked.equals(spec.storageClassName()))
                .isPresent();
        Quantity size =
                requireNonNull(live.getSpec().getResources().getRequests().get("storage"));
        return empty && (otherClass || size.compareTo(new Quantity(spec.size())) > 0);
    }

    /** One change a pass, the owner first: a resize that is refused must not hold back a change of policy. */
    private static Optional<Change> adjustment(BrowserContext context, PersistentVolumeClaim live, boolean bound) {
        PersistentVolumeClaim next = new PersistentVolumeClaimBuilder(live).build();
        if (ContextChildren.followPolicy(context, next)) {
            return Optional.of(Change.update(next));
        }
        Quantity size = new Quantity(context.getSpec().size());
        // Kubernetes resizes only a bound claim.
        if (bound && size.compareTo(live.getSpec().getResources().getRequests().get("storage")) > 0) {
            next.getSpec().getResources().setRequests(Map.of("storage", size));
            return Optional.of(Change.update(next));
        }
        return Optional.empty();
    }

    static PersistentVolumeClaim claim(BrowserContext context) {
        String name = context.getMetadata().getName();
        ContextSpec spec = context.getSpec();
        // spotless:off
        return new PersistentVolumeClaimBuilder()
                .withMetadata(ContextChildren.metadata(context, Names.claim(name))
                        .addToAnnotations(Labels.STORAGE_CLASS, spec.storageClassName())
                        .build())
                .withNewSpec()
                    .withAccessModes("ReadWriteOnce")
                    .withStorageClassName(spec.storageClassName().isEmpty() ? null : spec.storageClassName())
                    .withNewResources().addToRequests("storage", new Quantity(spec.size())).endResources()
                .endSpec()
                .build();
        // spotless:on
    }

    /** Only an Event tells why a claim gets no volume, as when its class does not exist. */
    static Verdict withWarning(Verdict verdict, Optional<String> warning) {
        return warning.map(it -> new Verdict(
                        Reason.CLAIM_FAILED, "The context's claim gets no volume: " + it.replaceFirst("\\.?$", ".")))
                .orElse(verdict);
    }

    /** A claim that could not be adjusted still works. */
    Verdict after(Verdict refusal) {
        return verdict.ready() ? new Verdict(Reason.CLAIM_DIFFERS, refusal.message()) : refusal;
    }
}
