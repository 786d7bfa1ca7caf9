package dev.porthole.operator.session;

import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SessionMetricsTest extends Scene {
    @Test
    void aPoolThatHasOnlyMissedCountsNoHits() {
        running(Fixtures.session("demo", "uid-1", "{pool: ci}"));
        poolOffer = new PoolOffer(Optional.of(Fixtures.pool("{size: 0}")), List.of(), List.of());
        pod = null;
        report = null;
        SimpleMeterRegistry meters = new SimpleMeterRegistry();

        new SessionMetrics(meters).recordClaim(plan(now));

        assertThat(meters.get("porthole.pool.claims")
                        .tag("result", "hit")
                        .timer()
                        .count())
                .isZero();
    }
}
