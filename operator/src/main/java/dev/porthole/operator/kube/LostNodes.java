package dev.porthole.operator.kube;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodStatus;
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

    /** For a pod that can move. They go after its own, since the first toleration that matches a taint counts. */
    public static List<Toleration> tolerations() {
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

    /** True when Kubernetes has marked the pod unready over its node's head, as it does when the node stops answering. */
    public static boolean silent(Pod pod) {
        PodStatus status = requireNonNullElse(pod.getStatus(), new PodStatus());
        return Stream.of("Ready False", "ContainersReady True")
                .allMatch(wanted -> status.getConditions().stream()
                        .anyMatch(it -> wanted.equals(it.getType() + " " + it.getStatus())));
    }

    /** For the sessions that want the volume of such a pod. */
    public static String awaited(Pod pod) {
        return ("Node %2$s does not answer, and its pod %1$s may still write to the context's volume."
                        + " This waits for the node to come back. If the machine is off for good, delete the node, or run:"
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
