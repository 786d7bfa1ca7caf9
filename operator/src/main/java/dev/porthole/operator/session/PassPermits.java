package dev.porthole.operator.session;

import dev.porthole.operator.api.BrowserSession;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/**
 * Bounds how many passes run at once. A session that has a pool counts apart from the others, so that a warm claim
 * never stands in line behind a burst of cold starts.
 */
final class PassPermits {
    /** Other passes give way to a warm claim for this long, once each, so that a stream of claims cannot starve them. */
    private static final Duration CLAIM = Duration.ofMillis(500);

    /** More would not start sessions sooner, and would only lengthen the API server's own line. */
    static final int COLD = 8;

    private final Semaphore cold = new Semaphore(COLD, true);

    /** A session that has begun is finished before the rest of a burst begins. */
    private final Semaphore begun = new Semaphore(COLD, true);

    private final Semaphore pooled = new Semaphore(32, true);

    private volatile long giveWayUntil = System.nanoTime();

    <T> T run(BrowserSession session, Supplier<T> pass) throws InterruptedException {
        boolean hasPool = session.spec().pool() != null;
        Semaphore permits = hasPool ? pooled : session.status().phase() == null ? cold : begun;
        permits.acquire();
        try {
            if (!hasPool) {
                Thread.sleep(Duration.ofNanos(giveWayUntil - System.nanoTime()));
            } else if (session.status().phase() == null) {
                giveWayUntil = System.nanoTime() + CLAIM.toNanos();
            }
            return pass.get();
        } finally {
            permits.release();
        }
    }
}
