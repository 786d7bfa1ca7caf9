package dev.porthole.operator.agent;

import dev.porthole.protocol.BrowserState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The latest that is known of a pod's agent. */
public sealed interface AgentReport {
    /** True of a pod that a session could take. */
    default boolean warm() {
        return this instanceof Answered state && state.browser() == BrowserState.ACTIVE && state.assignmentId() == null;
    }

    /** No attempt to reach it has ended yet. */
    record None() implements AgentReport {}

    record Unreachable(String cause) implements AgentReport {}

    /** It does not take its assignment. */
    record Refused(String detail) implements AgentReport {}

    /** It gets no assignment, because the login state that it is to start from cannot be read. */
    record Withheld(String cause) implements AgentReport {}

    /**
     * @param handoffs a short line for each pending hand-off
     * @param revoked ids of tokens, each of which is this session's
     */
    record Answered(
            @Nullable String assignmentId,
            BrowserState browser,
            @Nullable String browserVersion,
            @Nullable String lastError,
            List<String> handoffs,

            @Nullable Boolean sandboxed,
            boolean hasUnfetchedFiles,
            boolean hasClients,
            List<String> revoked,
            @Nullable String firstPageError)
            implements AgentReport {}
}
