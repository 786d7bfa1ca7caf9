package dev.porthole.operator.gateway;

import static dev.porthole.operator.gateway.Rig.PATIENCE;
import static dev.porthole.operator.gateway.Rig.TOKEN;
import static dev.porthole.operator.gateway.Rig.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.porthole.operator.TestSocket;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TunnelTest {
    private static final String CDP = "/v1/browser/cdp?token=" + TOKEN;

    private Rig rig;
    private String base;

    @BeforeEach
    void start() throws Exception {
        rig = new Rig(PATIENCE);
        base = rig.ready("shop");
    }

    @AfterEach
    void stop() {
        rig.close();
    }

    @Test
    void hugeMessagesArriveWholeBothWays() throws Exception {
        String command = "🦊".repeat(1_300_000);
        try (TestSocket socket = TestSocket.open(base + CDP, "Origin", "https://app.example")) {
            assertThat(socket.ask(command).equals(command)).isTrue();
            assertThat(socket.ask("huge").equals(FixturePod.HUGE)).isTrue();
        }
        assertThat(FixturePod.HUGE.getBytes(UTF_8).length).isGreaterThan(30_000_000);
    }

    @Test
    void aClientThatStopsReadingStopsThePodAndLosesNothing() throws Exception {
        try (TestSocket socket = TestSocket.paused(base + CDP);
                TestSocket other = TestSocket.open(base + CDP)) {
            socket.send("flood");
            assertThat(rig.stalledAt()).isLessThan(FixturePod.FLOOD_MESSAGES / 2);
            assertThat(other.ask("still served")).isEqualTo("still served");

            socket.resume();
            for (int i = 0; i < FixturePod.FLOOD_MESSAGES; i++) {
                assertThat(socket.next().equals(i + FixturePod.BLOCK)).isTrue();
            }
        }
    }

    @Test
    void pingsAndReasonsForClosingPassBothWays() {
        try (TestSocket expiring = TestSocket.open(base + CDP);
                TestSocket leaving = TestSocket.open(base + CDP)) {
            expiring.send("ping");
            expiring.send("expire");
            leaving.leave(4000, "Done.");

            assertThat(expiring.closed).succeedsWithin(PATIENCE).isEqualTo("1001 The session has expired.");
            assertThat(expiring.pings).hasValue(1);
            eventually().until(() -> rig.pod.closes.contains("4000 Done.") && sockets() == 0);
        }
    }

    @Test
    void whenOneSideDiesTheOtherIsTold() {
        TestSocket.open(base + CDP).close();
        eventually().until(() -> rig.pod.closes.contains("1001 The client is gone."));

        try (TestSocket socket = TestSocket.open(base + CDP)) {
            socket.send("die");
            assertThat(socket.closed).succeedsWithin(PATIENCE).asString().startsWith("1012 The connection");
        }
        eventually().until(() -> sockets() == 0);
    }

    @Test
    void aSocketToAPodThatIsGoneWithoutAWordIsClosed() {
        try (TestSocket socket = TestSocket.open(base + CDP)) {
            rig.directory.pods.remove("team/shop-pod");

            assertThat(socket.closed).succeedsWithin(PATIENCE).asString().startsWith("1012 The connection");
        }
    }

    @Test
    void aSocketAndARequestEndWhenTheirPodOutstaysItsDeletion() {
        try (TestSocket socket = TestSocket.open(base + CDP)) {
            var waiting = Rig.start(Rig.request(base + "/v1/browser/waiting", TOKEN));
            eventually().until(() -> rig.pod.requests.size() == 2);

            rig.directory.pods.get("team/shop-pod").getMetadata().setDeletionTimestamp("2026-01-01T00:00:00Z");

            assertThat(socket.closed).succeedsWithin(PATIENCE).asString().startsWith("1012 The connection");
            assertThat(waiting.join().statusCode()).isEqualTo(503);
        }
    }

    @Test
    void aRefusedUpgradeKeepsItsStatusAndItsCause() {
        assertThat(TestSocket.refusal(base + "/v1/browser/cdp")).startsWith("401");
        assertThat(TestSocket.refusal(base + "/v1/browser/refusing?token=" + TOKEN))
                .isEqualTo("403 {\"detail\":\"Not with this scope.\"}");
        assertThat(TestSocket.refusal(base + "/v1/browser/dying?token=" + TOKEN))
                .startsWith("503")
                .doesNotContain(TOKEN);
        assertThat(sockets()).isZero();
    }

    @Test
    void aDrainLastsUntilTheLastClientLeaves() throws Exception {
        try (TestSocket socket = TestSocket.open(base + CDP)) {
            FutureTask<Void> drained = new FutureTask<>(() -> {
                rig.gateway.drain(Duration.ofHours(1));
                return null;
            });
            Thread.startVirtualThread(drained);
            eventually()
                    .during(Duration.ofMillis(300))
                    .until(() -> socket.ask("here").equals("here") && !drained.isDone());

            socket.leave(1000, "");
            assertThat(drained).succeedsWithin(PATIENCE);
        }
    }

    @Test
    void aDrainThatRunsOutSaysWhy() throws Exception {
        try (TestSocket socket = TestSocket.open(base + CDP)) {
            rig.gateway.drain(Duration.ZERO);

            assertThat(socket.closed)
                    .succeedsWithin(PATIENCE)
                    .isEqualTo("1012 The gateway is restarting. Connect again.");
        }
    }

    private double sockets() {
        return rig.meters.get("porthole.gateway.sockets").gauge().value();
    }
}
