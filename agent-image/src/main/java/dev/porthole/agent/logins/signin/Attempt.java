package dev.porthole.agent.logins.signin;

import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.TimedLock;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.SignInTurn;
import dev.porthole.protocol.SiteCredential;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One use of a credential. It takes its turn when the first secret is needed, and tells how the site judged it. */
final class Attempt {
    private final SiteCredential credential;
    private final SignInTurns turns;
    private final Deadline deadline;
    private final TimedLock taking = new TimedLock("the sign-in's turn");
    private volatile SignInTurns.@Nullable Turn turn;
    private volatile boolean refused;
    private volatile boolean ended;
    private volatile SignInTurn.Result result = SignInTurn.Result.UNTRIED;
    private volatile @Nullable Boolean acceptedByHttp;
    private volatile @Nullable String stopped;

    Attempt(SiteCredential credential, SignInTurns turns, Deadline deadline) {
        this.credential = credential;
        this.turns = turns;
        this.deadline = deadline;
    }

    SiteCredential credential() {
        return credential;
    }

    /** Empty when the site has rejected the credential too often. */
    Optional<SignInTurns.Turn> turn() {
        taking.take(deadline, () -> {
            if (turn == null && !refused && !ended) {
                turn = turns.take(credential, deadline).orElse(null);
                refused = turn == null;
            }
        });
        Optional<SignInTurns.Turn> taken = Optional.ofNullable(turn);
        taken.ifPresent(it -> it.requireTime("the sign-in to end"));
        return taken;
    }

    boolean hasTurn() {
        return turn != null;
    }

    boolean refused() {
        return refused;
    }

    /** Until the site is seen to take it, a secret that is sent counts as rejected. */
    void judged(SignInTurn.Result how) {
        result = how;
    }

    boolean maySendByHttp() {
        if (Boolean.FALSE.equals(acceptedByHttp) || turn().isEmpty()) {
            return false;
        }
        judged(SignInTurn.Result.REJECTED);
        return true;
    }

    void judgedByHttp(boolean accepted) {
        acceptedByHttp = accepted;
        judged(accepted ? SignInTurn.Result.ACCEPTED : SignInTurn.Result.REJECTED);
    }

    Optional<Boolean> acceptedByHttp() {
        return Optional.ofNullable(acceptedByHttp);
    }

    /** Notes why a request that had the password was not let go. */
    void stop(String why) {
        stopped = why;
        judged(SignInTurn.Result.UNTRIED);
    }

    void requireNotStopped() {
        if (stopped != null) {
            throw ProblemKind.FORBIDDEN.because(stopped);
        }
    }

    void end() {
        taking.take(Deadline.inMillis(deadline.remainingMillis() + 5_000), () -> {
            ended = true;
            Optional.ofNullable(turn).ifPresent(it -> it.end(result));
            turn = null;
        });
    }
}
