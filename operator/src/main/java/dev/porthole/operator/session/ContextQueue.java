package dev.porthole.operator.session;

import static java.util.Objects.requireNonNullElse;

import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.api.Reason;
import dev.porthole.operator.api.SessionStatus;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * A session's place among those that want to hold its context. Only for fairness: the pod's name is what keeps two
 * holders apart.
 *
 * @param ahead the session whose turn it is, unless that is this one
 * @param othersWait whether any other could take the context
 */
record ContextQueue(Optional<String> ahead, boolean othersWait) {
    static final ContextQueue EMPTY = new ContextQueue(Optional.empty(), false);

    /** A holder that has lost its pod keeps its turn. */
    private static final Comparator<BrowserSession> ORDER = Comparator.<BrowserSession, Boolean>comparing(
                    it -> it.status().podName() == null && !it.status().because(Reason.POD_LOST))
            .thenComparing(it ->
                    requireNonNullElse(it.status().yieldedAt(), it.getMetadata().getCreationTimestamp()))
            .thenComparing(it -> it.getMetadata().getName());

    /** @param sessions those that name the same context, in either mode */
    static ContextQueue of(BrowserSession session, List<BrowserSession> sessions) {
        if (session.spec().heldContext().isEmpty()) {
            return EMPTY;
        }
        Optional<BrowserSession> first = sessions.stream()
                .filter(it ->
                        !it.getMetadata().getName().equals(session.getMetadata().getName()))
                .filter(it -> it.spec().heldContext().isPresent() && !it.isMarkedForDeletion())
                .filter(it -> !Boolean.TRUE.equals(it.spec().suspend()) && queues(it.status()))
                .min(ORDER);
        return new ContextQueue(
                first.filter(it -> ORDER.compare(it, session) < 0)
                        .map(it -> it.getMetadata().getName()),
                first.isPresent());
    }

    /** A session that cannot start, or does not want to, keeps nobody waiting. */
    static boolean queues(SessionStatus status) {
        return status.phase() != SessionStatus.Phase.FAILED
                && status.phase() != SessionStatus.Phase.SUSPENDED
                && status.phase() != SessionStatus.Phase.EXPIRED
                && !status.because(Reason.QUOTA_EXCEEDED);
    }
}
