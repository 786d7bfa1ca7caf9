package dev.porthole.operator.agent;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The operator's dealings with one agent.
 *
 * @param assignmentId what the agent has to acknowledge
 * @param since when the operator first had this address and this assignment
 * @param quiet null until the agent has said, and from one that does not
 * @param loginProblem why the stored login state is not the browser's
 */
public record AgentContact(
        String assignmentId,
        AgentReport report,
        Instant since,
        @Nullable Quiet quiet,
        Farewell farewell,
        @Nullable String loginProblem,
        @Nullable String archiveProblem,
        @Nullable String webhookProblem) {

    /** The agent saw no activity between these two times. */
    public record Quiet(Instant from, Instant until) {}

    /** Telling the clients why the pod goes, and taking the last copy of its login state. */
    public enum Farewell {
        NOT_ASKED,
        UNDER_WAY,
        DONE
    }
}
