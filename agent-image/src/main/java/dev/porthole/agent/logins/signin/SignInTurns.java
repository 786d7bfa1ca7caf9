package dev.porthole.agent.logins.signin;

import static java.util.Objects.requireNonNull;

import dev.porthole.agent.support.ChangeSignal;
import dev.porthole.agent.support.Deadline;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.SignInRecord;
import dev.porthole.protocol.SignInTurn;
import dev.porthole.protocol.SiteCredential;
import dev.porthole.protocol.Totp;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** Gets this agent its turns at a credential, one at a time. In a pod the operator gives them, for all sessions. */
public final class SignInTurns {
    private static final long NOTING_MILLIS = 2_000;

    private final Semaphore one = new Semaphore(1, true);
    private final ChangeSignal changes;

    /** Null in a pod. */
    private final @Nullable Map<String, SignInRecord> records;

    private @Nullable SignInTurn open;
    private SignInTurn.@Nullable Answer answer;

    /** One that has been granted. */
    final class Turn {
        private final SignInTurn asked;
        private final Deadline deadline;
        private final Instant codesUsedUntil;
        private @Nullable Instant ownCodeUntil;

        private Turn(SignInTurn asked, Deadline deadline, Instant codesUsedUntil) {
            this.asked = asked;
            this.deadline = deadline;
            this.codesUsedUntil = codesUsedUntil;
        }

        /** Waits for a code that nobody has entered, and that has some life left. */
        String freshCode(Totp totp) {
            while (true) {
                requireTime("a one-time code that has not been used");
                Instant now = Instant.now();
                Instant end = totp.endOfCodeAt(now);
                boolean unused = !end.minusSeconds(totp.period()).isBefore(codesUsedUntil);
                if (unused
                        && now.plusMillis(Math.min(2_000, totp.period() * 200L)).isBefore(end)) {
                    ownCodeUntil = end;
                    return totp.codeAt(now);
                }
                deadline.pause(Duration.between(now, end).toMillis() + 1);
            }
        }

        void requireTime(String waitingFor) {
            if (deadline.passed()) {
                throw deadline.timeout(waitingFor);
            }
        }

        void end(SignInTurn.Result result) {
            finish(asked.ended(result, ownCodeUntil));
        }
    }

    public SignInTurns(boolean inPod, ChangeSignal changes) {
        this.records = inPod ? null : new HashMap<>();
        this.changes = changes;
    }

    /** What the operator has yet to answer. */
    public synchronized @Nullable SignInTurn unanswered() {
        return answer == null ? open : null;
    }

    public void answered(SignInTurn.Answer given) {
        synchronized (this) {
            if (open != null
                    && open.id().equals(given.id())
                    && (open.result() != null) == (given.verdict() == SignInTurn.Verdict.NOTED)) {
                answer = given;
                notifyAll();
            }
        }
        changes.signal();
    }

    /** Empty when the site has rejected the credential too often. The caller must end the turn. */
    Optional<Turn> take(SiteCredential credential, Deadline deadline) {
        deadline.acquire(one, "another sign-in to end");
        SignInTurn asked = new SignInTurn(
                UUID.randomUUID().toString(),
                credential.name(),
                credential.revision(),
                Math.min(deadline.remainingMillis(), SignInTurn.MAX_MILLIS),
                null,
                null);
        SignInTurn.Answer given;
        try {
            // The last turn's result goes first, or it would count as a rejection.
            await(deadline);
        } catch (Problem e) {
            one.release();
            throw e;
        }
        try {
            show(asked);
            given = requireNonNull(await(deadline));
        } catch (Problem e) {
            // It may have been granted meanwhile.
            finish(asked.ended(SignInTurn.Result.UNTRIED, null));
            throw e;
        }
        if (given.verdict() == SignInTurn.Verdict.GRANTED) {
            return Optional.of(new Turn(asked, deadline.atMost(asked.millis()), given.codesUsedUntil()));
        }
        one.release();
        if (given.verdict() == SignInTurn.Verdict.OUTDATED) {
            throw ProblemKind.UNAVAILABLE.because(
                    "Credential '" + credential.name() + "' has just changed. Try again.");
        }
        return Optional.empty();
    }

    private void finish(SignInTurn ended) {
        show(ended);
        one.release();
        synchronized (this) {
            if (!Thread.currentThread().isInterrupted()) {
                // The pod may be deleted as soon as its caller has the answer.
                Deadline.inMillis(NOTING_MILLIS).waitOn(this, () -> !ended.equals(unanswered()));
            }
        }
    }

    private void show(SignInTurn turn) {
        synchronized (this) {
            open = turn;
            answer = null;
            if (records != null) {
                SignInRecord.Decision decision = records.getOrDefault(turn.credential(), SignInRecord.UNUSED)
                        .decide(turn, Instant.now())
                        .orElseThrow();
                records.put(turn.credential(), decision.next());
                answer = new SignInTurn.Answer(
                        "", turn.id(), decision.verdict(), decision.next().codesUsedUntil());
            }
        }
        changes.signal();
    }

    private synchronized SignInTurn.@Nullable Answer await(Deadline deadline) {
        if (!deadline.waitOn(this, () -> unanswered() == null)) {
            throw deadline.timeout(
                    "the operator to allow the sign-in. Another session may be using the credential, or the operator is down");
        }
        return answer;
    }
}
