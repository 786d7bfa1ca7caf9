package dev.porthole.operator.session;

import dev.porthole.operator.agent.AgentReport;
import dev.porthole.operator.api.Condition;
import dev.porthole.operator.api.SessionStatus;
import dev.porthole.operator.kube.Conditions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The hand-offs that a session's agent reports, as a condition and as Events. */
record HumanNeeded(List<String> requests) {
    static HumanNeeded of(@Nullable AgentReport report) {
        return new HumanNeeded(report instanceof AgentReport.Answered state ? state.handoffs() : List.of());
    }

    Condition condition(Conditions conditions) {
        return requests.isEmpty()
                ? conditions.one(Condition.HUMAN_NEEDED, false, "NoHandoff", "No hand-off is waiting for a person.")
                : conditions.one(Condition.HUMAN_NEEDED, true, "HandoffPending", String.join(" | ", requests));
    }

    /** The requests of which the stored status does not know. */
    List<String> news(SessionStatus before) {
        String known = Condition.find(before.conditions(), Condition.HUMAN_NEEDED)
                .map(Condition::message)
                .orElse("");
        return requests.stream()
                .filter(request -> !(" | " + known + " | ").contains(" | " + request + " | "))
                .toList();
    }
}
