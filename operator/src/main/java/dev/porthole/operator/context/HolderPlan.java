package dev.porthole.operator.context;

import dev.porthole.operator.api.BrowserContext;
import dev.porthole.operator.api.Reason;
import dev.porthole.operator.kube.Change;
import dev.porthole.operator.kube.Labels;
import dev.porthole.operator.kube.LostNodes;
import dev.porthole.operator.kube.Verdict;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Keeps a context while a pod on a node has its volume. At all other times it has no finalizer, and needs no operator to go. */
record HolderPlan(BrowserContext context, Optional<Pod> pod) {
    static final String FINALIZER = Labels.PREFIX + "in-use";

    Optional<String> holder() {
        return pod.flatMap(it -> Labels.annotation(it, Labels.SESSION));
    }

    boolean inUse() {
        return pod.map(it -> it.getSpec().getNodeName()).isPresent();
    }

    List<Change> changes() {
        if (context.hasFinalizer(FINALIZER) == inUse() || (inUse() && context.isMarkedForDeletion())) {
            return List.of();
        }
        ObjectMetaBuilder metadata = new ObjectMetaBuilder(context.getMetadata());
        BrowserContext next = new BrowserContext();
        next.setMetadata(
                (inUse() ? metadata.addToFinalizers(FINALIZER) : metadata.removeFromFinalizers(FINALIZER)).build());
        return List.of(Change.tie(next));
    }

    Verdict deletion(Instant now) {
        if (pod.filter(it -> LostNodes.overdue(it, now)).isPresent()) {
            return new Verdict(Reason.IN_USE, LostNodes.awaited(pod.get()));
        }
        return new Verdict(
                Reason.IN_USE,
                "The context is deleted once session %s has let go of it. Delete or suspend that session."
                        .formatted(holder().orElse("unknown")));
    }
}
