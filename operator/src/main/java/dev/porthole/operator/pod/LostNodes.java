package dev.porthole.operator.pod;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Toleration;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What becomes of a pod whose node stops answering. Kubernetes deletes it when its tolerations run out, and then waits
 * for ever for the node to confirm that. The operator needs no right to read nodes: it sees that the pod is overdue.
 */
public final class LostNodes {
    /** Kubernetes would give 300. */
    private static final long TOLERATED_SECONDS = 25;

    /** For a node that works to report the end of a pod that it has killed. */
    private static final Duration TO_CONFIRM = Duration.ofSeconds(5);

    private LostNodes() {}

    /** They go after a pod's own, since the first toleration that matches a taint counts. */
    static List<Toleration> tolerations() {
        return Stream.of("not-ready", "unreachable")
                .map(state ->
                        new Toleration("NoExecute", "node.kubernetes.io/" + state, "Exists", TOLERATED_SECONDS, null))
                .toList();
    }

    /** True when the pod should have ended, and its node has not said that it has. */
    public static boolean overdue(Pod pod, Instant now) {
        return due(pod).filter(time -> !time.isAfter(now)).isPresent();
    }

    public static Optional<Duration> untilOverdue(Pod pod, Instant now) {
        return due(pod).map(time -> Duration.between(now, time)).filter(Duration::isPositive);
    }

    /** For the sessions that want the volume of such a pod. */
    public static String awaited(Pod pod) {
        return ("Pod %s should have ended, but node %2$s has not confirmed that, so it may still write to the context's volume."
                        + " A new pod follows when the node is back. If the machine is off for good, delete the node, or run:"
                        + " kubectl taint node %2$s node.kubernetes.io/out-of-service=nodeshutdown:NoExecute")
                .formatted(pod.getMetadata().getName(), pod.getSpec().getNodeName());
    }

    /** A pod with no grace left waits for a finalizer, and not for its node. */
    private static Optional<Instant> due(Pod pod) {
        return Optional.ofNullable(pod.getMetadata().getDeletionTimestamp())
                .filter(_ -> requireNonNullElse(pod.getMetadata().getDeletionGracePeriodSeconds(), 0L) > 0)
                .map(stamp -> Instant.parse(stamp).plus(TO_CONFIRM));
    }
}
