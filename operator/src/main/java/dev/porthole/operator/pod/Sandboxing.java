package dev.porthole.operator.pod;

import dev.porthole.operator.agent.AgentReport;
import dev.porthole.operator.api.Reason;
import dev.porthole.operator.kube.Labels;
import dev.porthole.operator.kube.Verdict;
import dev.porthole.protocol.PodContract;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.SeccompProfile;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a pod's marks say of Chromium's sandbox, and what follows when the node cannot give it. */
public final class Sandboxing {
    /** An annotation on a pod that is to have the sandbox, with the path of its seccomp profile. */
    static final String PROFILE = Labels.PREFIX + "seccomp-profile";
    /** An annotation on such a pod when it may do without. */
    static final String OPTIONAL = Labels.PREFIX + "sandbox-optional";
    /** An annotation on a pod that does without, with the cause. */
    private static final String OFF = Labels.PREFIX + "sandbox-off";

    private static final String SWITCHED_OFF =
            "Chromium runs without its sandbox. Look for a switch in browser.args that turns it off.";

    private Sandboxing() {}

    static boolean mayFallBack(Pod pod) {
        return Labels.annotation(pod, OPTIONAL).isPresent()
                && Labels.annotation(pod, OFF).isEmpty();
    }

    /** A pod that must have the sandbox is never ready without it. One that may do without has not failed for lack of it. */
    static Verdict judge(Pod pod, AgentReport report, Verdict verdict) {
        if (Labels.annotation(pod, PROFILE).isEmpty()) {
            return verdict;
        }
        if (Labels.annotation(pod, OPTIONAL).isPresent()) {
            return missingProfile(pod, verdict)
                    .map(cause -> new Verdict(Reason.POD_STARTING, "The pod waits for Chromium's sandbox. " + cause))
                    .orElse(verdict);
        }
        boolean sandboxed = report instanceof AgentReport.Answered state && Boolean.TRUE.equals(state.sandboxed());
        return missingProfile(pod, verdict)
                .or(() -> missingNamespaces(verdict))
                .or(() -> Optional.of(SWITCHED_OFF).filter(_ -> verdict.reason() == Reason.BROWSER_READY && !sandboxed))
                .map(cause -> new Verdict(Reason.SANDBOX_UNAVAILABLE, cause))
                .orElse(verdict);
    }

    /**
     * Why the pod is to be replaced by one without the sandbox.
     *
     * @param served whether its browser has run. Then only the kubelet is believed, since a page may have broken the agent.
     * @param awaitsProfile whether the installer may yet bring it
     */
    public static Optional<String> fallback(
            Pod pod, AgentReport report, boolean served, boolean awaitsProfile, Instant now) {
        if (!mayFallBack(pod) || pod.isMarkedForDeletion()) {
            return Optional.empty();
        }
        Verdict verdict = PodDiagnosis.plain(pod, report, null, now);
        return missingProfile(pod, verdict)
                .filter(_ -> !awaitsProfile)
                .or(() -> missingNamespaces(verdict).filter(_ -> !served));
    }

    static boolean lacksProfile(Pod pod, Instant now) {
        return missingProfile(pod, PodDiagnosis.plain(pod, new AgentReport.None(), null, now))
                .isPresent();
    }

    /** It keeps its digest, and so is as current as the pod that it stands in for. */
    static Pod without(Pod wanted, String cause) {
        Pod pod = new PodBuilder(wanted).build();
        pod.getMetadata().getAnnotations().put(OFF, cause);
        pod.getSpec().getSecurityContext().setSeccompProfile(new SeccompProfile(null, "RuntimeDefault"));
        pod.getSpec().getContainers().getFirst().getEnv().stream()
                .filter(it -> it.getName().equals(PodContract.ENV_LAUNCH))
                .forEach(it -> it.setValue(it.getValue().replace("\"sandbox\":true", "\"sandbox\":false")));
        return pod;
    }

    /** Why a pod that would rather have the sandbox has none. */
    public static Optional<String> whyOff(Pod pod, @Nullable Boolean sandboxed) {
        return Labels.annotation(pod, OFF)
                .or(() -> Optional.of(SWITCHED_OFF).filter(_ -> mayFallBack(pod) && Boolean.FALSE.equals(sandboxed)));
    }

    /** An agent's last lines, which are also a container's failure, are not the kubelet's word. */
    private static Optional<String> missingProfile(Pod pod, Verdict verdict) {
        return Labels.annotation(pod, PROFILE)
                .filter(_ -> verdict.reason() == Reason.CONTAINER_FAILED
                        && verdict.message().matches("(?is)\\w+Error: .*seccomp.*"))
                .map(profile ->
                        "The node cannot load the seccomp profile %s. The chart's sandbox.installer.enabled puts it there. %s"
                                .formatted(profile, verdict.message()));
    }

    private static Optional<String> missingNamespaces(Verdict verdict) {
        return Optional.of(verdict.message())
                .filter(said ->
                        verdict.reason() == Reason.BROWSER_FAILED && said.matches("(?is).*(sandbox|namespace).*"))
                .map("Chromium's sandbox does not start. The node must allow unprivileged user namespaces. "::concat);
    }
}
