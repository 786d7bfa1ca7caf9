package dev.porthole.operator.pod;

import static java.util.Objects.requireNonNullElse;

import dev.porthole.operator.agent.AgentReport;
import dev.porthole.operator.agent.PodLife;
import dev.porthole.operator.api.Reason;
import dev.porthole.operator.kube.Verdict;
import dev.porthole.protocol.PodContract;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStateWaiting;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodCondition;
import io.fabric8.kubernetes.api.model.PodStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads why a pod does or does not serve, from its status and its agent's report. */
public final class PodDiagnosis {
    private static final Set<String> PULL_FAILURES = Set.of(
            "ErrImagePull",
            "ImagePullBackOff",
            "ErrImageNeverPull",
            "InvalidImageName",
            "ImageInspectError",
            "RegistryUnavailable");
    private static final Set<String> NORMAL_WAITS = Set.of("ContainerCreating", "PodInitializing");
    private static final Duration USUAL_START = Duration.ofSeconds(15);
    private static final Duration STARTUP_ALLOWANCE = Duration.ofSeconds(60);

    /** Keeps a node that rejects every pod from being sent a stream of them. */
    private static final Duration SHORTEST_LIFE = Duration.ofSeconds(10);

    private PodDiagnosis() {}

    public static boolean ended(Pod pod) {
        return Set.of("Failed", "Succeeded").contains(phase(pod));
    }

    public static boolean replaceable(Pod ended, Instant now) {
        return olderThan(ended, SHORTEST_LIFE, now);
    }

    public static boolean olderThan(Pod pod, Duration age, Instant now) {
        return Instant.parse(pod.getMetadata().getCreationTimestamp()).plus(age).isBefore(now);
    }

    public static boolean running(Pod pod) {
        return life(pod) == PodLife.RUNNING;
    }

    public static PodLife life(Pod pod) {
        if (status(pod).getPodIP() == null || ended(pod)) {
            return PodLife.GONE;
        }
        if (!pod.isMarkedForDeletion()) {
            return PodLife.RUNNING;
        }
        return container(pod).map(it -> it.getState().getRunning()).isPresent() ? PodLife.ENDING : PodLife.GONE;
    }

    public static String phase(Pod pod) {
        return requireNonNullElse(status(pod).getPhase(), "Pending");
    }

    public static Optional<Instant> routableSince(Pod pod) {
        return readiness(pod, "True").map(PodCondition::getLastTransitionTime).map(Instant::parse);
    }

    /** Some proxies wait for the pod's own Ready, which an injected sidecar or a readiness gate can hold back. */
    public static Optional<Verdict> unroutable(Pod pod) {
        return readiness(pod, "False")
                .map(it -> new Verdict(
                        Reason.PUBLISHING,
                        "The proxy waits for pod %s to be Ready: %s"
                                .formatted(
                                        pod.getMetadata().getName(),
                                        requireNonNullElse(it.getMessage(), "the kubelet gives no cause."))));
    }

    private static Optional<PodCondition> readiness(Pod pod, String state) {
        return status(pod).getConditions().stream()
                .filter(it -> "Ready".equals(it.getType()) && state.equals(it.getStatus()))
                .findFirst();
    }

    public static Verdict lost(Pod pod) {
        String disruption = status(pod).getConditions().stream()
                .filter(it -> "DisruptionTarget".equals(it.getType()))
                .findFirst()
                .map(it -> "DeletionByTaintManager".equals(it.getReason())
                        ? "Node " + pod.getSpec().getNodeName() + " is not ready, or has a taint that evicts it."
                        : it.getMessage())
                .orElse(null);
        String cause = Stream.of(
                        status(pod).getReason(),
                        status(pod).getMessage() == null
                                ? disruption
                                : status(pod).getMessage())
                .filter(Objects::nonNull)
                .collect(Collectors.joining(": "));
        return new Verdict(
                Reason.POD_LOST,
                "Pod %s %s. A new one follows. %s"
                        .formatted(pod.getMetadata().getName(), ended(pod) ? "has ended" : "is being deleted", cause));
    }

    /** True of a pod whose Events are worth reading: the kubelet puts what keeps it from making a container nowhere else. */
    public static boolean slow(Pod pod, Instant now) {
        return phase(pod).equals("Pending")
                && pod.getSpec().getNodeName() != null
                && !pod.isMarkedForDeletion()
                && olderThan(pod, USUAL_START, now);
    }

    /** @param warning the latest Event of a {@link #slow} pod */
    public static Verdict withWarning(Verdict verdict, Optional<String> warning) {
        return warning.filter(_ -> verdict.reason() == Reason.POD_STARTING)
                .map(it -> new Verdict(Reason.POD_STUCK, "The node cannot start the pod: " + it))
                .orElse(verdict);
    }

    public static Verdict starting(Pod pod) {
        return new Verdict(Reason.POD_STARTING, "Pod " + pod.getMetadata().getName() + " is starting.");
    }

    /**
     * An agent that answers outranks the kubelet, whose account comes later.
     *
     * @param assignmentId null for a pool's pod, which is to have none
     */
    public static Verdict of(Pod pod, AgentReport report, @Nullable String assignmentId, Instant now) {
        return Sandboxing.judge(pod, report, plain(pod, report, assignmentId, now));
    }

    /** Whatever the pod was to have of the sandbox. */
    static Verdict plain(Pod pod, AgentReport report, @Nullable String assignmentId, Instant now) {
        return switch (report) {
            case AgentReport.Answered state -> answered(state, assignmentId);
            case AgentReport.Refused refused ->
                new Verdict(
                        Reason.ASSIGNMENT_REFUSED,
                        "The pod refuses its assignment: " + refused.detail()
                                + " Delete the pod, and a new one follows.");
            case AgentReport.Withheld withheld -> new Verdict(Reason.LOGINS_UNREADABLE, withheld.cause());
            case AgentReport.Unreachable unreachable ->
                trouble(pod)
                        .orElseGet(() -> overdue(pod, now)
                                ? new Verdict(
                                        Reason.AGENT_UNREACHABLE,
                                        "The operator cannot reach pod %s on port %s: %s. Check its node, and that NetworkPolicies let the operator reach that port."
                                                .formatted(
                                                        pod.getMetadata().getName(),
                                                        PodContract.PORT,
                                                        unreachable.cause()))
                                : starting(pod));
            case AgentReport.None _ -> trouble(pod).orElseGet(() -> starting(pod));
        };
    }

    private static Verdict answered(AgentReport.Answered state, @Nullable String assignmentId) {
        boolean acknowledged = Objects.equals(assignmentId, state.assignmentId());
        Verdict starting = new Verdict(Reason.BROWSER_STARTING, "The browser is starting.");
        return switch (state.browser()) {
            case ACTIVE -> acknowledged ? new Verdict(Reason.BROWSER_READY, "The browser answers.") : starting;
            case STARTING -> starting;
            case INACTIVE, STOPPING ->
                state.assignmentId() != null
                        ? new Verdict(
                                Reason.BROWSER_STOPPED,
                                "A client stopped the browser. POST /v1/browser/start starts it again.")
                        : starting;
            case FAILED ->
                new Verdict(Reason.BROWSER_FAILED, requireNonNullElse(state.lastError(), "The browser failed."));
            case INSTALL_REQUIRED ->
                new Verdict(
                        Reason.BROWSER_FAILED,
                        "The agent's image has no browser. Set the chart's image values to one that has Chromium.");
        };
    }

    private static Optional<Verdict> trouble(Pod pod) {
        return status(pod).getConditions().stream()
                .filter(it -> "PodScheduled".equals(it.getType()) && "False".equals(it.getStatus()))
                .findFirst()
                .map(it -> new Verdict(
                        Reason.UNSCHEDULABLE, requireNonNullElse(it.getMessage(), "No node takes the pod.")))
                .or(() -> container(pod).flatMap(it -> containerTrouble(pod, it)));
    }

    private static Optional<Verdict> containerTrouble(Pod pod, ContainerStatus container) {
        if (container.getState().getTerminated() != null) {
            return Optional.of(exited(container.getState().getTerminated()));
        }
        ContainerStateWaiting waiting = container.getState().getWaiting();
        if (waiting == null || waiting.getReason() == null || NORMAL_WAITS.contains(waiting.getReason())) {
            return Optional.empty();
        }
        String detail = requireNonNullElse(waiting.getMessage(), waiting.getReason());
        if (PULL_FAILURES.contains(waiting.getReason())) {
            // The kubelet alternates between the error and a back-off that quotes it. Both give one message here.
            String cause = detail.replaceFirst("(?s)^Back-off pulling image .*?ErrImagePull: ", "")
                    .replaceFirst("\\.$", "");
            return Optional.of(new Verdict(
                    Reason.IMAGE_PULL_FAILED,
                    "Cannot pull %s: %s. Check the image's name in the chart, and its image.pullSecrets."
                            .formatted(
                                    requireNonNullElse(
                                            container.getImage(),
                                            pod.getSpec()
                                                    .getContainers()
                                                    .getFirst()
                                                    .getImage()),
                                    cause)));
        }
        if (waiting.getReason().equals("CrashLoopBackOff")
                && container.getLastState() != null
                && container.getLastState().getTerminated() != null) {
            return Optional.of(exited(container.getLastState().getTerminated()));
        }
        return Optional.of(new Verdict(Reason.CONTAINER_FAILED, waiting.getReason() + ": " + detail));
    }

    private static Verdict exited(ContainerStateTerminated exit) {
        if ("OOMKilled".equals(exit.getReason())) {
            return new Verdict(
                    Reason.OUT_OF_MEMORY,
                    "The pod ran out of memory. Raise spec.pod.resources.limits.memory, then delete the pod.");
        }
        String log = requireNonNullElse(exit.getMessage(), "");
        return new Verdict(
                Reason.CONTAINER_FAILED,
                "The agent exited with code %s. %s"
                        .formatted(exit.getExitCode(), log.substring(Math.max(0, log.length() - 900))));
    }

    private static boolean overdue(Pod pod, Instant now) {
        return container(pod)
                .map(it -> it.getState().getRunning())
                .map(running -> running.getStartedAt())
                .filter(start -> Instant.parse(start).plus(STARTUP_ALLOWANCE).isBefore(now))
                .isPresent();
    }

    /** By name, since a sidecar may have been injected before it. */
    private static Optional<ContainerStatus> container(Pod pod) {
        return status(pod).getContainerStatuses().stream()
                .filter(it -> BrowserPod.CONTAINER.equals(it.getName()) && it.getState() != null)
                .findFirst();
    }

    private static PodStatus status(Pod pod) {
        return requireNonNullElse(pod.getStatus(), new PodStatus());
    }
}
