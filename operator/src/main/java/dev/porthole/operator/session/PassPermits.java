package dev.porthole.operator.session;

import dev.porthole.operator.api.BrowserSession;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/**
 * Bounds how many passes run at once. A session that has a pool counts apart from the others, so that a warm claim
 * never stands in line behind a burst of cold starts.
 */
final class PassPermits {
    /** More would not start sessions sooner, and would only lengthen the API server's own line. */
    private final Semaphore cold = new Semaphore(16, true);

    private final Semaphore pooled = new Semaphore(32, true);

    <T> T run(BrowserSession session, Supplier<T> pass) throws InterruptedException {
        Semaphore permits = session.spec().pool() == null ? cold : pooled;
        permits.acquire();
        try {
            return pass.get();
        } finally {
            permits.release();
        }
    }
}
