package dev.porthole.operator.session;

import static java.util.Objects.requireNonNullElse;

import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.api.Condition;
import dev.porthole.operator.api.Reason;
import dev.porthole.operator.api.SessionStatus;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;

/** No meter has a tag that names a session: there may be thousands a day. */
final class SessionMetrics {
    /** A session that is deleted before it is ready gets no last pass that could forget it. */
    private static final Duration LONGEST_CLAIM = Duration.ofMinutes(10);

    private static final Set<Reason> REFUSALS =
            Set.of(Reason.NOT_ALLOWED, Reason.INVALID_SPEC, Reason.QUOTA_EXCEEDED, Reason.REJECTED);

    private final MeterRegistry meters;
    private final Counter podsLost;
    private final Timer timeToReady;

    /** When each session that is on its way first turned to its pool. */
    private final Map<String, Instant> claims = new ConcurrentHashMap<>();

    SessionMetrics(MeterRegistry meters) {
        this.meters = meters;
        // Registered at once, so that a rate does not miss the first of each.
        podsLost = meters.counter("porthole.session.pods.lost");
        REFUSALS.forEach(this::refusals);
        timeToReady = Timer.builder("porthole.session.time.to.ready")
                .serviceLevelObjectives(LongStream.of(
                                100, 250, 500, 1_000, 2_500, 5_000, 10_000, 20_000, 30_000, 60_000, 120_000, 300_000)
                        .mapToObj(Duration::ofMillis)
                        .toArray(Duration[]::new))
                .register(meters);
    }

    void recordClaim(SessionPlan plan) {
        if (plan.session().spec().pool() != null
                && plan.pod().fate() == PodPlan.Fate.ABSENT
                && !plan.pod().changes().isEmpty()) {
            claims.values().removeIf(since -> since.plus(LONGEST_CLAIM).isBefore(plan.now()));
            claims.putIfAbsent(plan.session().getMetadata().getUid(), plan.now());
            // A pool that has only missed needs a series of no hits, or its share of hits has no value to alert on.
            claimTimer(plan.session(), true);
            claimTimer(plan.session(), false);
        }
    }

    void record(SessionPlan plan, SessionStatus written, Instant now) {
        BrowserSession session = plan.session();
        SessionStatus before = session.status();
        if (requireNonNullElse(written.restarts(), 0) > requireNonNullElse(before.restarts(), 0)) {
            podsLost.increment();
        }
        written.reason()
                .filter(reason -> REFUSALS.contains(reason) && !before.because(reason))
                .ifPresent(reason -> refusals(reason).increment());
        if (written.phase() != SessionStatus.Phase.READY) {
            return;
        }
        Optional<Instant> claimed =
                Optional.ofNullable(claims.remove(session.getMetadata().getUid()));
        claimed.ifPresent(
                since -> claimTimer(session, plan.observed().startedWarm()).record(Duration.between(since, now)));
        claimed.or(() -> Condition.find(before.conditions(), Condition.READY)
                        .filter(ready -> !ready.holds())
                        .map(ready -> Instant.parse(ready.lastTransitionTime())))
                .ifPresent(since -> timeToReady.record(Duration.between(since, now)));
    }

    private Timer claimTimer(BrowserSession session, boolean hit) {
        return Timer.builder("porthole.pool.claims")
                .description("The time from turning to a pool to Ready")
                .tag("namespace", session.getMetadata().getNamespace())
                .tag("pool", String.valueOf(session.spec().pool()))
                .tag("result", hit ? "hit" : "miss")
                .register(meters);
    }

    private Counter refusals(Reason reason) {
        return meters.counter("porthole.session.refusals", "reason", reason.text());
    }
}
