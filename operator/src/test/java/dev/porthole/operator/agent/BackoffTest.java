package dev.porthole.operator.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class BackoffTest {
    @Test
    void aLongOutageIsTriedEveryHalfMinuteHoweverOftenTheWaitIsNudged() throws InterruptedException {
        AtomicLong seconds = new AtomicLong();
        Backoff backoff = new Backoff(() -> Duration.ofSeconds(seconds.get()).toNanos());
        List<Long> tries = new ArrayList<>();
        backoff.tried(false);
        while (seconds.incrementAndGet() < 120) {
            backoff.await(new Semaphore(1));
            if (backoff.isDue()) {
                tries.add(seconds.get());
                backoff.tried(false);
            }
        }

        assertThat(tries).containsExactly(1L, 4L, 11L, 26L, 56L, 86L, 116L);
        backoff.tried(true);
        assertThat(List.of(backoff.isDue(), backoff.isPausing())).containsOnly(false);
    }
}
