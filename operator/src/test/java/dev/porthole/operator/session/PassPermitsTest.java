package dev.porthole.operator.session;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class PassPermitsTest {
    @Test
    @Timeout(30)
    void aWarmClaimRunsWhileColdPassesHoldAllOfTheirPermits() throws InterruptedException {
        PassPermits permits = new PassPermits();
        CountDownLatch running = new CountDownLatch(PassPermits.COLD);
        CompletableFuture<Boolean> released = new CompletableFuture<>();
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 0; i < 10 * PassPermits.COLD; i++) {
                var _ = threads.submit(() -> permits.run(Fixtures.session("cold", "uid", "{}"), () -> {
                    running.countDown();
                    return released.join();
                }));
            }
            running.await();

            try {
                assertThat(permits.run(Fixtures.session("warm", "uid", "{pool: ci}"), () -> "ran"))
                        .isEqualTo("ran");
            } finally {
                released.complete(true);
            }
        }
    }
}
