package dev.porthole.operator.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.porthole.operator.kube.Digest;
import dev.porthole.operator.kube.Excerpt;
import dev.porthole.protocol.AgentState;
import dev.porthole.protocol.HandoffNotice;
import dev.porthole.protocol.SignInCheck;
import dev.porthole.protocol.SignInTurn;
import dev.porthole.protocol.Tokens;
import dev.porthole.protocol.Wire;
import java.io.IOException;
import java.net.ConnectException;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps one agent assigned and knows its state, by one long poll after another. */
final class AgentPoller {
    private static final int MAX_LANE_CHARS = 64;
    private static final int MAX_ERROR_CHARS = 400;

    private static final long LONGEST_QUIET_MILLIS = Duration.ofDays(36_500).toMillis();

    /** What the agent says of its saved login state. */
    record Logins(@Nullable String revision, @Nullable String error) {
        static final Logins NONE = new Logins(null, null);
    }

    /** From one report, so that the two agree. */
    record Handoffs(List<HandoffNotice> notices, boolean nonePending) {}

    private final AgentClient client;
    private final AgentTarget target;
    private final LoginStore store;
    private final Runnable onChange;
    private volatile AgentReport report = new AgentReport.None();
    private volatile Logins logins = Logins.NONE;
    private volatile AgentContact.@Nullable Quiet quiet;
    private volatile @Nullable SignInTurn turn;
    private volatile Handoffs handoffs = new Handoffs(List.of(), false);
    private volatile @Nullable Long archiveRevision;
    private volatile SignInCheck.@Nullable Report checked;

    /** Null while the agent may need its assignment. */
    private @Nullable String revision;

    AgentPoller(AgentClient client, AgentTarget target, LoginStore store, Runnable onChange) {
        this.client = client;
        this.target = target;
        this.store = store;
        this.onChange = onChange;
    }

    AgentTarget target() {
        return target;
    }

    AgentReport report() {
        return report;
    }

    Logins logins() {
        return logins;
    }

    Handoffs handoffs() {
        return handoffs;
    }

    /** Null while the agent archives nothing, as one of an earlier release never does. */
    @Nullable
    Long archiveRevision() {
        return archiveRevision;
    }

    /** What the agent waits for an answer to. */
    @Nullable
    SignInTurn turn() {
        return turn;
    }

    /** How the check that the agent was given has gone. */
    SignInCheck.@Nullable Report checked() {
        return checked;
    }

    AgentContact.@Nullable Quiet quiet() {
        return quiet;
    }

    /** Activity ends no long poll, so this asks beside it. False when the agent does not say. */
    boolean measureQuiet() throws InterruptedException {
        try {
            HttpResponse<byte[]> answer = client.state(target);
            return answer.statusCode() == 200 && noteQuiet(Wire.read(answer.body(), AgentState.class));
        } catch (IOException e) {
            return false;
        }
    }

    void runWhile(BooleanSupplier wanted, Runnable afterEach) throws InterruptedException {
        PollBackoff backoff = new PollBackoff();
        while (wanted.getAsBoolean()) {
            AgentReport next =
                    report instanceof AgentReport.None && !store.untouched() ? greet() : exchange(revision != null);
            if (!next.equals(report)) {
                report = next;
                onChange.run();
            }
            afterEach.run();
            backoff.pauseAfter(next);
        }
    }

    private AgentReport greet() throws InterruptedException {
        CallPermits.Turn turn = client.greetingPermits().await(target);
        try {
            return exchange(true);
        } finally {
            turn.end();
        }
    }

    private AgentReport exchange(boolean mayRepeat) throws InterruptedException {
        String seen = revision;
        revision = null;
        try {
            HttpResponse<byte[]> answer = store.untouched() ? assignFirst() : askAndAssign(seen);
            return switch (answer.statusCode()) {
                case 200 -> read(answer.body());
                case 403 -> new AgentReport.Refused(withoutToken(new String(answer.body(), UTF_8)));
                default -> new AgentReport.Unreachable("it answers HTTP " + answer.statusCode());
            };
        } catch (LoginStore.Failure e) {
            return new AgentReport.Withheld(String.valueOf(e.getMessage()));
        } catch (ConnectException e) {
            return new AgentReport.Unreachable("cannot connect");
        } catch (IOException e) {
            // One broken connection says little: ask again at once, before the session is called unready.
            return mayRepeat ? exchange(false) : new AgentReport.Unreachable("its answer is late, cut off or too long");
        }
    }

    private HttpResponse<byte[]> askAndAssign(@Nullable String seen)
            throws IOException, InterruptedException, LoginStore.Failure {
        HttpResponse<byte[]> answer = seen == null ? client.state(target) : client.awaitChange(target, seen);
        if (answer.statusCode() == 503) {
            return assignFirst();
        }
        boolean due = answer.statusCode() == 401 || (seen == null && answer.statusCode() == 200);
        return due ? client.assign(target, null) : answer;
    }

    /** Never without the login state: the agent would start signed out, and its copy would replace the good one. */
    private HttpResponse<byte[]> assignFirst() throws IOException, InterruptedException, LoginStore.Failure {
        CallPermits.Turn turn = client.startPermits().await(target);
        try {
            return client.assign(
                    target,
                    store.load((section, index, part) -> client.sendPart(target, section, index, part))
                            .orElse(null));
        } finally {
            turn.end();
        }
    }

    private boolean noteQuiet(AgentState state) {
        Long millis = state.idleMillis();
        Instant now = client.now();
        quiet = millis == null
                ? null
                : new AgentContact.Quiet(now.minusMillis(Math.clamp(millis, 0, LONGEST_QUIET_MILLIS)), now);
        return millis != null;
    }

    private void noteSignIns(AgentState state) {
        SignInTurn asked = state.turn();
        turn = asked != null
                        && asked.id() != null
                        && asked.id().matches("[-\\w]{1,64}")
                        && asked.credential() != null
                        && asked.revision() != null
                ? asked
                : null;
        SignInCheck.Report told = state.checked();
        SignInCheck wanted = target.check();
        checked = told != null && wanted != null && wanted.id().equals(told.id()) && told.outcome() != null
                ? new SignInCheck.Report(
                        told.id(),
                        told.outcome(),
                        line(requireNonNullElse(told.detail(), ""), SignInCheck.Report.MAX_DETAIL_CHARS))
                : null;
    }

    private void noteNotices(AgentState state) {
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
        handoffs = new Handoffs(
                sound,
                sound.isEmpty()
                        && requireNonNullElse(state.handoffs(), List.of()).isEmpty());
    }

    private AgentReport read(byte[] body) {
        AgentState state;
        try {
            state = Wire.read(body, AgentState.class);
        } catch (IOException e) {
            return new AgentReport.Unreachable("its answer is no agent's state");
        }
        if (state.browser() == null || state.revision() == null) {
            return new AgentReport.Unreachable("its answer is no agent's state");
        }
        revision = state.revision();
        noteQuiet(state);
        noteSignIns(state);
        noteNotices(state);
        archiveRevision = state.archiveRevision();
        String loginRevision = state.loginRevision();
        String loginError = state.loginError();
        logins = new Logins(
                loginRevision == null ? null : Digest.of(loginRevision),
                loginError == null ? null : line(loginError, AgentState.MAX_LOGIN_ERROR_CHARS));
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
                                client.now()),
                firstPageError == null ? null : line(firstPageError, MAX_ERROR_CHARS));
    }

    private String line(String text, int maxChars) {
        return Excerpt.of(withoutToken(text), maxChars);
    }

    /** More people can read a status than the Secret. */
    private String withoutToken(String text) {
        return Tokens.masked(text.replace(target.token(), "***"));
    }
}
