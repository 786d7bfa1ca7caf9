package dev.porthole.operator.agent;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.util.concurrent.Semaphore;

/** Bounds how many calls of one kind go to pods at once. Slow pods hold their turns, so a namespace gets half at most. */
final class CallPermits {

    interface Turn {
        void end();
    }

    private final Semaphore all;
    private final LoadingCache<String, Semaphore> shares;

    CallPermits(int inOneNamespace) {
        all = new Semaphore(2 * inOneNamespace, true);
        shares = Caffeine.newBuilder().weakValues().build(_ -> new Semaphore(inOneNamespace, true));
    }

    Turn await(AgentTarget target) throws InterruptedException {
        Semaphore share = shares.get(target.session().namespace());
        share.acquire();
        try {
            all.acquire();
        } catch (InterruptedException e) {
            share.release();
            throw e;
        }
        return () -> {
            all.release();
            share.release();
        };
    }
}
