package dev.porthole.operator.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.porthole.operator.api.BrowserSession;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class RoomQueueTest {
    private static final Instant NOW = Instant.parse("2026-01-01T00:00:30Z");

    @Test
    void aNewcomerStandsBehindThoseWhoWaitAndIsToldTheirCause() {
        BrowserSession newcomer = session("c", "00:29", "00:29", null, false);
        List<BrowserSession> refused =
                List.of(session("b", "00:20", "00:40", null, true), session("a", "00:15", "00:35", null, true));

        RoomQueue queue = RoomQueue.of(newcomer, refused, NOW);

        assertThat(queue.obstacle(newcomer, false).orElseThrow().message())
                .isEqualTo("Earlier sessions wait for room. No room for a.");
        assertThat(RoomQueue.of(refused.getLast(), refused, NOW).ahead()).isEmpty();
        assertThat(RoomQueue.of(refused.getFirst(), refused, NOW)
                        .obstacle(refused.getFirst(), false)
                        .orElseThrow()
                        .message())
                .isEqualTo("No room for b.");
    }

    @Test
    void aSessionWhoseCallerHasGivenUpHoldsNobodyUp() {
        BrowserSession newcomer = session("c", "00:29", "00:49", null, false);

        assertThat(RoomQueue.of(
                                newcomer,
                                List.of(
                                        session("a", "00:00", "00:20", null, true),
                                        session("b", "junk", "", null, true)),
                                NOW)
                        .ahead())
                .isEmpty();
    }

    @Test
    void aWarmPodWaitsOnlyForThoseWhoWantTheSamePool() {
        BrowserSession newcomer = session("c", "00:29", "00:49", "warm", false);

        assertThat(RoomQueue.of(newcomer, List.of(session("a", "00:20", "00:40", null, true)), NOW)
                        .obstacle(newcomer, true))
                .isEmpty();
        assertThat(RoomQueue.of(newcomer, List.of(session("a", "00:20", "00:40", "warm", true)), NOW)
                        .obstacle(newcomer, true))
                .isPresent();
    }

    private static BrowserSession session(String name, String from, String until, String pool, boolean refused) {
        String status =
                "status: {phase: Pending, conditions: [{type: Ready, status: 'False', reason: QuotaExceeded, message: No room for %s.}]}"
                        .formatted(name);
        return new KubernetesSerialization()
                .unmarshal("""
                metadata: {name: %s, annotations: {porthole.dev/waits: "2026-01-01T00:%sZ/2026-01-01T00:%sZ"}}
                spec: {pool: %s}
                %s
                """.formatted(name, from, until, pool, refused ? status : ""), BrowserSession.class);
    }
}
