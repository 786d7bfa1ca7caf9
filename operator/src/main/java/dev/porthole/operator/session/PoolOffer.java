package dev.porthole.operator.session;

import dev.porthole.operator.api.BrowserPool;
import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.api.Reason;
import dev.porthole.operator.kube.Change;
import dev.porthole.operator.kube.Labels;
import dev.porthole.operator.kube.Verdict;
import dev.porthole.operator.pod.Admission;
import dev.porthole.operator.pod.PodDiagnosis;
import dev.porthole.operator.settings.Limits;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * What a pass knows of the session's pool.
 *
 * @param warm its pods whose browsers run, and that no other session is taking
 * @param surplus pods that the session owns beside its one, as after a write that outlived the operator that sent it
 */
record PoolOffer(Optional<BrowserPool> pool, List<Pod> warm, List<Pod> surplus) {
    static final PoolOffer NONE = new PoolOffer(Optional.empty(), List.of(), List.of());

    private static final Comparator<Pod> OLDEST = Comparator.<Pod, String>comparing(
                    pod -> pod.getMetadata().getCreationTimestamp())
            .thenComparing(pod -> pod.getMetadata().getName());

    /** The pods of a session, with the one that it keeps first: the one that clients may already be using. */
    static List<Pod> ranked(BrowserSession session, List<Pod> owned) {
        return owned.stream()
                .sorted(Comparator.<Pod, Boolean>comparing(pod -> !pod.getMetadata()
                                .getName()
                                .equals(session.status().podName()))
                        .thenComparing(Pod::isMarkedForDeletion)
                        .thenComparing(OLDEST))
                .toList();
    }

    /** Why no pod can be had from the pool. */
    Optional<Verdict> objection(String name, Limits limits) {
        if (pool.isEmpty() || pool.get().isMarkedForDeletion()) {
            String cause = pool.isEmpty()
                    ? " does not exist in this namespace. Create it, or start again with the right name."
                    : " is being deleted.";
            return Optional.of(new Verdict(Reason.POOL_NOT_FOUND, "BrowserPool " + name + cause));
        }
        return Admission.objection(pool.get(), limits);
    }

    /** The oldest warm pod that is built as the wanted one is, with the wanted one's owner and marks. */
    Optional<Pod> offer(Pod wanted) {
        return warm.stream()
                .filter(pod -> Labels.sameBuild(pod, wanted) && PodDiagnosis.running(pod))
                .min(OLDEST)
                .map(pod -> new PodBuilder()
                        .withMetadata(new ObjectMetaBuilder(wanted.getMetadata())
                                .withName(pod.getMetadata().getName())
                                .withUid(pod.getMetadata().getUid())
                                .withResourceVersion(pod.getMetadata().getResourceVersion())
                                .build())
                        .build());
    }

    List<Change> tidying() {
        return surplus.stream()
                .filter(pod -> !pod.isMarkedForDeletion())
                .map(Change::delete)
                .toList();
    }
}
