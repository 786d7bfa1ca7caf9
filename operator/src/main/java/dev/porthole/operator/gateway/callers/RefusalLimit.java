package dev.porthole.operator.gateway.callers;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.porthole.common.ProblemKind;
import io.github.bucket4j.Bucket;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Limits the questions that are put to another server only to be refused. A question that was lately granted is never
 * held back, so strangers cannot lock out a caller who is at work.
 */
public final class RefusalLimit {
    static final int BURST = 40;
    static final int BURST_OF_ALL = 200;

    /** A refusal counts only once it has come, so a flood is let through a few at a time. */
    static final int AT_ONCE = 16;

    private final Cache<Object, Boolean> granted = Caffeine.newBuilder()
            .expireAfterWrite(Duration.ofHours(1))
            .maximumSize(50_000)
            .build();
    private final Cache<String, Bucket> byAsker = Caffeine.newBuilder()
            .expireAfterAccess(Duration.ofMinutes(1))
            .maximumSize(10_000)
            .build();
    private final Bucket ofAll = bucket(BURST_OF_ALL, 20);
    private final Semaphore asking = new Semaphore(AT_ONCE, true);

    public <T> T ask(Object question, String asker, Supplier<T> answer, Predicate<T> grants) {
        if (granted.getIfPresent(question) != null) {
            return noted(question, asker, answer.get(), grants);
        }
        requireRoom(asker);
        asking.acquireUninterruptibly();
        try {
            requireRoom(asker);
            return noted(question, asker, answer.get(), grants);
        } finally {
            asking.release();
        }
    }

    private <T> T noted(Object question, String asker, T answer, Predicate<T> grants) {
        if (grants.test(answer)) {
            granted.put(question, true);
        } else {
            granted.invalidate(question);
            byAsker.get(asker, _ -> bucket(BURST, 2)).consumeIgnoringRateLimits(1);
            ofAll.consumeIgnoringRateLimits(1);
        }
        return answer;
    }

    private void requireRoom(String asker) {
        Bucket own = byAsker.getIfPresent(asker);
        if (ofAll.getAvailableTokens() <= 0 || (own != null && own.getAvailableTokens() <= 0)) {
            throw ProblemKind.TOO_MANY_REQUESTS.because(
                    "Too many requests have been refused just now, so this one was not checked. Try again in a few seconds.");
        }
    }

    private static Bucket bucket(int burst, int perSecond) {
        return Bucket.builder()
                .addLimit(limit -> limit.capacity(burst).refillGreedy(perSecond, Duration.ofSeconds(1)))
                .build();
    }
}
