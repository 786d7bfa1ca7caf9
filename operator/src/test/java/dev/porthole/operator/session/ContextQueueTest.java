package dev.porthole.operator.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.api.Reason;
import dev.porthole.operator.api.SessionStatus;
import dev.porthole.operator.kube.Labels;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContextQueueTest extends Scene {
    private static final String FORK = "{context: {name: acme, mode: Fork}}";

    @ParameterizedTest
    @CsvSource({
        "Pending, ContextHeld, true",
        "Pending, QuotaExceeded, false",
        "Failed, NotAllowed, false",
        "Suspended, Idle, false",
        "Expired, Expired, false"
    })
    void anOlderSessionIsAheadOnlyIfItCanStart(String phase, String reason, boolean ahead) {
        BrowserSession older = waiter("a", phase, reason);
        BrowserSession younger = waiter("b", "Pending", "ContextHeld");

        assertThat(ContextQueue.of(younger, List.of(older, younger)).ahead().isPresent())
                .isEqualTo(ahead);
        assertThat(ContextQueue.of(older, List.of(older, younger)).ahead()).isEmpty();
    }

    @Test
    void aHolderThatLostItsPodKeepsItsTurn() {
        List<BrowserSession> all = List.of(waiter("a", "Pending", "ContextHeld"), waiter("b", "Pending", "PodLost"));

        assertThat(ContextQueue.of(all.getFirst(), all).ahead()).contains("b");
        assertThat(ContextQueue.of(all.getLast(), all).ahead()).isEmpty();
    }

    @Test
    void aPodThatNoNodeTakesMakesWayAndIsNoLoss() {
        running(Fixtures.session("a", "uid-1", WITH_CONTEXT));
        podStatus("{phase: Pending, conditions: [{type: PodScheduled, status: 'False'}]}");
        assertThat(pass().reason()).contains(Reason.UNSCHEDULABLE);

        List<BrowserSession> all = List.of(session, waiter("b", "Pending", "ContextHeld"));
        queue = ContextQueue.of(session, all);
        assertThat(changes()).isEmpty();
        pass();
        assertThat(changes()).containsExactly("delete Pod acme-holder");

        assertThat(pass().restarts()).isZero();
        assertThat(ContextQueue.of(session, all).ahead()).contains("b");
    }

    @Test
    void aForkNeitherWaitsNorKeepsAnyoneWaitingNorMountsTheVolume() {
        running(Fixtures.session("a", "uid-1", FORK));
        List<BrowserSession> all = List.of(session, waiter("b", "Pending", "ContextHeld"));

        assertThat(all).allMatch(it -> ContextQueue.of(it, all).equals(new ContextQueue(Optional.empty(), false)));
        assertThat(pod.getMetadata().getName()).startsWith("a-");
        assertThat(pod.getMetadata().getLabels()).doesNotContainKey(Labels.CONTEXT);
        assertThat(pod.getSpec().getVolumes()).allMatch(volume -> volume.getEmptyDir() != null);
    }

    private static BrowserSession waiter(String name, String phase, String reason) {
        BrowserSession waiter = Fixtures.session(name, "uid-" + name, WITH_CONTEXT);
        waiter.setStatus(Fixtures.YAML.unmarshal(
                "phase: %s\nconditions: [{type: Ready, status: 'False', reason: %s}]".formatted(phase, reason),
                SessionStatus.class));
        return waiter;
    }
}
