package dev.porthole.agent.human.handoff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.porthole.agent.support.ChangeSignal;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class HandoffsTest {
    private final Handoffs handoffs = new Handoffs(new ChangeSignal());

    @Test
    void aWaitForTheEndOutlastsTheTimeThatWasFirstGiven() {
        Handoff begun = handoffs.begin("default", "Sign in", Duration.ofSeconds(1));
        handoffs.extend(begun);
        CompletableFuture.delayedExecutor(1_200, TimeUnit.MILLISECONDS)
                .execute(() -> handoffs.end(begun, Handoff.State.DONE, null));

        assertThat(handoffs.awaitEnd(begun).state()).isEqualTo(Handoff.State.DONE);
    }

    @Test
    void aWaitForTheEndReturnsWhenNobodyComes() {
        Handoff begun = handoffs.begin("default", "Sign in", Duration.ofMillis(20));

        assertThat(handoffs.awaitEnd(begun).state()).isEqualTo(Handoff.State.EXPIRED);
    }
}
