package dev.porthole.operator.agent;

import dev.porthole.operator.agent.StateReader.Handoffs;
import dev.porthole.operator.agent.StateReader.Logins;
import dev.porthole.protocol.AgentState;
import dev.porthole.protocol.SignInCheck;
import dev.porthole.protocol.SignInTurn;
import dev.porthole.protocol.Wire;
import java.io.IOException;
import java.net.ConnectException;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Keeps one agent assigned and knows its state, by one long poll after another. */
final class AgentPoller {
    private static final long LONGEST_QUIET_MILLIS = Duration.ofDays(36_500).toMillis();

    private final AgentClient client;
    private final AgentTarget target;
    private final StateReader reader;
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
        this.reader = new StateReader(target);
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
                case 403 -> reader.refused(answer.body());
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
        turn = reader.turn(state);
        checked = reader.checked(state);
        handoffs = reader.handoffs(state);
        archiveRevision = state.archiveRevision();
        logins = reader.logins(state);
        return reader.answered(state, client.now());
    }
}
