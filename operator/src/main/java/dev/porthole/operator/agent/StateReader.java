package dev.porthole.operator.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.porthole.common.Problem;
import dev.porthole.operator.kube.Digest;
import dev.porthole.operator.kube.Excerpt;
import dev.porthole.protocol.AgentState;
import dev.porthole.protocol.HandoffNotice;
import dev.porthole.protocol.SignInCheck;
import dev.porthole.protocol.SignInTurn;
import dev.porthole.protocol.Tokens;
import dev.porthole.protocol.Wire;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes from an agent's state only what is well formed, bounded and free of tokens, since the operator trusts no pod. */
record StateReader(AgentTarget target) {
    private static final int MAX_LANE_CHARS = 64;
    private static final int MAX_ERROR_CHARS = 400;

    /** What the agent says of its saved login state. */
    record Logins(@Nullable String revision, @Nullable String error) {
        static final Logins NONE = new Logins(null, null);
    }

    /** From one report, so that the two agree. */
    record Handoffs(List<HandoffNotice> notices, boolean nonePending) {}

    AgentReport answered(AgentState state, Instant now) {
        String version = state.browserVersion();
        String error = state.lastError();
        String firstPageError = state.firstPageError();
        return new AgentReport.Answered(
                state.assignmentId(),
                state.browser(),
                version != null && version.matches("[\\w ./()-]{1,64}") ? withoutToken(version) : null,
                error == null ? null : withoutToken(error),
                requireNonNullElse(state.handoffs(), List.<AgentState.Asking>of()).stream()
                        .filter(it -> it != null && it.lane() != null && it.instruction() != null)
                        .limit(AgentState.Asking.MAX_LISTED)
                        .map(it -> "Lane " + line(it.lane(), MAX_LANE_CHARS) + ": "
                                + line(it.instruction(), AgentState.Asking.MAX_CHARS))
                        .toList(),
                state.sandboxed(),
                Boolean.TRUE.equals(state.hasUnfetchedFiles()),
                Boolean.TRUE.equals(state.hasClients()),
                new Tokens(target.token(), target.session().uid())
                        .unexpired(
                                requireNonNullElse(state.revoked(), List.<String>of()).stream()
                                        .filter(Objects::nonNull),
                                now),
                firstPageError == null ? null : line(firstPageError, MAX_ERROR_CHARS));
    }

    /** An agent refuses with a problem, of which only the detail is for people. */
    AgentReport refused(byte[] body) {
        String detail;
        try {
            detail = Wire.read(body, Problem.Body.class).detail();
        } catch (IOException notAProblem) {
            detail = null;
        }
        return new AgentReport.Refused(withoutToken(detail == null ? new String(body, UTF_8) : detail));
    }

    Logins logins(AgentState state) {
        String loginRevision = state.loginRevision();
        String loginError = state.loginError();
        return new Logins(
                loginRevision == null ? null : Digest.of(loginRevision),
                loginError == null ? null : line(loginError, AgentState.MAX_LOGIN_ERROR_CHARS));
    }

    @Nullable
    SignInTurn turn(AgentState state) {
        SignInTurn asked = state.turn();
        return asked != null
                        && asked.id() != null
                        && asked.id().matches("[-\\w]{1,64}")
                        && asked.credential() != null
                        && asked.revision() != null
                ? asked
                : null;
    }

    /** Only of the check that the agent was given. */
    SignInCheck.@Nullable Report checked(AgentState state) {
        SignInCheck.Report told = state.checked();
        SignInCheck wanted = target.check();
        return told != null && wanted != null && wanted.id().equals(told.id()) && told.outcome() != null
                ? new SignInCheck.Report(
                        told.id(),
                        told.outcome(),
                        line(requireNonNullElse(told.detail(), ""), SignInCheck.Report.MAX_DETAIL_CHARS))
                : null;
    }

    Handoffs handoffs(AgentState state) {
        List<HandoffNotice> sound = requireNonNullElse(state.notices(), List.<HandoffNotice>of()).stream()
                .filter(it -> it != null
                        && Stream.of(it.id(), it.lane(), it.instruction(), it.state(), it.told())
                                .allMatch(Objects::nonNull))
                .filter(it -> it.id().matches("[-\\w]{1,64}")
                        && it.lane().matches("[\\w.:@-]{1,64}")
                        && it.state().matches("pending|done|declined|cancelled|expired"))
                .limit(HandoffNotice.MAX_LISTED)
                .map(it -> new HandoffNotice(
                        it.id(),
                        it.lane(),
                        line(it.instruction(), HandoffNotice.MAX_CHARS),
                        it.state(),
                        it.by() == null ? null : line(it.by(), MAX_ERROR_CHARS),
                        it.told().stream()
                                .filter(mark -> mark != null && mark.length() <= MAX_LANE_CHARS)
                                .limit(32)
                                .toList()))
                .toList();
        return new Handoffs(
                sound,
                sound.isEmpty()
                        && requireNonNullElse(state.handoffs(), List.of()).isEmpty());
    }

    private String line(String text, int maxChars) {
        return Excerpt.of(withoutToken(text), maxChars);
    }

    /** More people can read a status than the Secret. */
    private String withoutToken(String text) {
        return Tokens.masked(text.replace(target.token(), "***"));
    }
}
