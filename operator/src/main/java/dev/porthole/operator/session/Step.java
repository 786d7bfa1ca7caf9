package dev.porthole.operator.session;

import dev.porthole.operator.agent.AgentTarget;
import dev.porthole.protocol.Ending;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.Optional;

/** What a pass does within the operator, before its writes. Observing does none of it. */
sealed interface Step {
    /** @param ending why the pod is about to be deleted */
    record FollowAgent(AgentTarget target, Optional<Ending.Reason> ending) implements Step {}

    record MeasureQuiet() implements Step {}

    /** @param fallback why the next pods are to do without the sandbox */
    record NoteSandbox(Pod pod, Optional<String> fallback) implements Step {}
}
