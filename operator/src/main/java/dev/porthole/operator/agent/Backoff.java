package dev.porthole.operator.agent;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** When to try again after a failure. Being woken meanwhile does not put that off. */
final class Backoff {
    private static final Duration LONGEST = Duration.ofSeconds(30);

    private final LongSupplier nanos;
    private Duration pause = Duration.ZERO;
    private long end;

    Backoff(LongSupplier nanos) {
        this.nanos = nanos;
    }

    void tried(boolean succeeded) {
        pause = succeeded
                ? Duration.ZERO
                : Collections.min(List.of(pause.plus(pause).plusSeconds(1), LONGEST));
        end = nanos.getAsLong() + pause.toNanos();
    }

    /** Whether a try has failed, and its pause is over. */
    boolean isDue() {
        return !pause.isZero() && !isPausing();
    }

    boolean isPausing() {
        return !pause.isZero() && end - nanos.getAsLong() > 0;
    }

    /** Returns at a nudge, or when the next try is due. */
    void await(Semaphore nudges) throws InterruptedException {
        if (pause.isZero()) {
            nudges.acquire();
        } else {
            var _ = nudges.tryAcquire(end - nanos.getAsLong(), TimeUnit.NANOSECONDS);
        }
    }
}
