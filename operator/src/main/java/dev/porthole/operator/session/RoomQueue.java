package dev.porthole.operator.session;

import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.api.Condition;
import dev.porthole.operator.api.Reason;
import dev.porthole.operator.kube.Labels;
import dev.porthole.operator.kube.Verdict;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Where a session stands among those whose callers wait at the gateway for room in the namespace's quota. Other
 * sessions stand in no line: one that never fits would hold up all behind it for ever.
 *
 * @param ahead those that came earlier, the first in line first
 */
record RoomQueue(boolean waits, List<BrowserSession> ahead) {
    static final RoomQueue NONE = new RoomQueue(false, List.of());

    private static final Duration STEP = Duration.ofMillis(250);
    private static final int MOST_STEPS = 20;

    /** The gateway deletes the session a moment after its caller's wait has ended. */
    private static final Duration GRACE = Duration.ofSeconds(3);

    private static final String BEHIND = "Earlier sessions wait for room. ";

    /** @param refused the namespace's sessions that the quota keeps waiting */
    static RoomQueue of(BrowserSession session, List<BrowserSession> refused, Instant now) {
        return waitingSince(session, now)
                .map(since -> new RoomQueue(
                        true,
                        refused.stream()
                                .filter(other -> isRefused(other)
                                        && waitingSince(other, now)
                                                .filter(since::isAfter)
                                                .isPresent())
                                .sorted(Comparator.comparing(
                                        other -> waitingSince(other, now).orElseThrow()))
                                .toList()))
                .orElse(NONE);
    }

    static boolean isRefused(BrowserSession session) {
        return session.status().because(Reason.QUOTA_EXCEEDED);
    }

    /** @param takesWarmPod whether it needs no new pod, and so takes only from those that want the same pool */
    Optional<Verdict> obstacle(BrowserSession session, boolean takesWarmPod) {
        return ahead.stream()
                .filter(other -> !takesWarmPod
                        || Objects.equals(other.spec().pool(), session.spec().pool()))
                .findFirst()
                // Its own message stays, or each step of the line would cost a write for everyone in it.
                .map(first -> new Verdict(
                        Reason.QUOTA_EXCEEDED,
                        isRefused(session)
                                ? causeOf(session)
                                : BEHIND + causeOf(first).replace(BEHIND, "")));
    }

    /** No watch tells of room in a quota. Those near the front look most often. */
    Optional<Duration> nextLook(Verdict verdict) {
        return Optional.of(STEP.multipliedBy(Math.clamp(ahead.size() + 1L, 2, MOST_STEPS)))
                .filter(_ -> waits && verdict.reason() == Reason.QUOTA_EXCEEDED);
    }

    private static String causeOf(BrowserSession session) {
        return Condition.find(session.status().conditions(), Condition.READY)
                .map(Condition::message)
                .orElse("");
    }

    private static Optional<Instant> waitingSince(BrowserSession session, Instant now) {
        try {
            return Labels.annotation(session, Labels.WAITS)
                    .map(text -> text.split("/", 2))
                    .filter(span -> span.length == 2 && !session.isMarkedForDeletion())
                    // A caller who will not wait may not jump the line either.
                    .filter(span -> session.status().phase() == null
                            || now.isBefore(Instant.parse(span[1]).plus(GRACE)))
                    .map(span -> Instant.parse(span[0]));
        } catch (DateTimeParseException edited) {
            return Optional.empty();
        }
    }
}
