package dev.porthole.operator.gateway.directory;

import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.api.Condition;
import dev.porthole.operator.api.Reason;
import dev.porthole.operator.api.SessionStatus;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What the watches know of one session.
 *
 * @param pod its own pod, while that has an address
 */
public record SessionEntry(BrowserSession session, Optional<Upstream> pod) {
    /** A pod that requests may be sent to. */
    public record Upstream(SessionKey session, String podName, String podUid, String ip) {
        public String host() {
            return ip.contains(":") ? "[" + ip + "]" : ip;
        }
    }

    public SessionKey key() {
        return SessionKey.of(session);
    }

    public String uid() {
        return session.getMetadata().getUid();
    }

    /** The pod, when its agent answers for this session. One whose browser is stopped or has failed does too. */
    public Optional<Upstream> serving() {
        boolean answers = Stream.of(Reason.BROWSER_READY, Reason.BROWSER_STOPPED, Reason.BROWSER_FAILED)
                .anyMatch(this::because);
        return pod.filter(_ -> answers);
    }

    public boolean ready() {
        return because(Reason.BROWSER_READY) && serving().isPresent();
    }

    public boolean idle() {
        return because(Reason.IDLE);
    }

    public boolean expired() {
        return because(Reason.EXPIRED);
    }

    /** False as soon as the spec says otherwise, so that a request waits for the session to resume. */
    public boolean suspended() {
        return because(Reason.SUSPENDED) && Boolean.TRUE.equals(session.spec().suspend());
    }

    /** The cause, when a quota or the nodes have no room for its pod. */
    public Optional<String> lacksRoom() {
        return readiness()
                .map(Condition::message)
                .filter(message -> because(Reason.QUOTA_EXCEEDED)
                        || (because(Reason.UNSCHEDULABLE) && message.matches("(?s).*(Insufficient |Too many pods).*")));
    }

    public boolean because(Reason reason) {
        return session.status().because(reason);
    }

    /** Why waiting for the browser would be in vain. */
    public Optional<Problem> obstacle() {
        if (expired()) {
            return Optional.of(ProblemKind.EXPIRED.because("Session " + key() + " has expired. Make a new one."));
        }
        if (suspended()) {
            return Optional.of(ProblemKind.SUSPENDED.because(
                    "Session " + key() + " is suspended. Set its spec.suspend to false."));
        }
        return session.status().phase() == SessionStatus.Phase.FAILED ? Optional.of(unavailable()) : Optional.empty();
    }

    public Problem unavailable() {
        return ProblemKind.UNAVAILABLE.because(
                "Session " + key() + " is not ready. "
                        + Condition.find(session.status().conditions(), Condition.RECONCILING)
                                .or(this::readiness)
                                .map(it -> it.reason() + ": " + it.message())
                                .orElse(
                                        "The operator has not seen it yet. If that lasts, check that the operator runs and watches this namespace."));
    }

    private Optional<Condition> readiness() {
        return Condition.find(session.status().conditions(), Condition.READY);
    }

    @Override
    public String toString() {
        return "SessionEntry[" + key() + "]";
    }
}
