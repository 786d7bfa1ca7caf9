package dev.porthole.operator.agent;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.porthole.protocol.Grant;
import dev.porthole.protocol.PodContract;
import dev.porthole.protocol.Scope;
import dev.porthole.protocol.SessionId;
import dev.porthole.protocol.Signatures;
import dev.porthole.protocol.Tokens;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** One operator's client, with a sound pod beside pods that answer hugely, slowly or falsely. One server plays them all. */
class BrokenPodsTest {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private interface Behaviour {
        void answer(HttpExchange exchange) throws IOException, InterruptedException;
    }

    private record Pod(AgentPoller poller, FakeAgent.Store store) {}

    private final Map<String, Behaviour> byPodUid = new ConcurrentHashMap<>();
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private HttpServer server;
    private AgentClient client;

    @BeforeEach
    void listen() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 100);
        server.setExecutor(threads);
        server.createContext("/", exchange -> {
            // A request names its pod in its token or in its body.
            String names = exchange.getRequestHeaders().getFirst("Authorization")
                    + new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            try (exchange) {
                byPodUid.get(names.replaceFirst("(?s).*?(pod-\\d+).*", "$1")).answer(exchange);
            } catch (InterruptedException ended) {
                Thread.currentThread().interrupt();
            }
        });
        server.start();
        client = new AgentClient(
                Signatures.newKeyPair().getPrivate(),
                Clock.systemUTC(),
                server.getAddress().getPort());
    }

    @AfterEach
    void stop() {
        threads.shutdownNow();
        server.stop(0);
    }

    @Test
    void anEndlessAnswerIsCutOff() {
        Pod endless = start("other", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            while (!Thread.currentThread().isInterrupted()) {
                exchange.getResponseBody().write(new byte[8192]);
            }
        });

        await().atMost(PATIENCE).until(() -> endless.poller().report() instanceof AgentReport.Unreachable);
        assertThatASoundPodIsServed();
    }

    @Test
    void aNamespaceOfStallingPodsCannotTakeEveryTurn() {
        AtomicInteger stalled = new AtomicInteger();
        List<Pod> slow = IntStream.range(0, 60)
                .mapToObj(_ -> start("other", exchange -> {
                    exchange.sendResponseHeaders(exchange.getRequestMethod().equals("GET") ? 503 : 200, 0);
                    if (exchange.getRequestMethod().equals("PUT")) {
                        stalled.incrementAndGet();
                        new CountDownLatch(1).await();
                    }
                }))
                .toList();
        await().atMost(PATIENCE).until(() -> stalled.get() >= 6);

        assertThatASoundPodIsServed();

        // In one line for all, the sound pod would have come after every one of these.
        assertThat(stalled.get()).isLessThan(slow.size() / 2);
    }

    @Test
    void aFalseReportChoosesNothingAndShowsNoToken() {
        String stolen = Tokens.newRootToken();
        String derived = new Tokens(stolen, "uid").mint(Grant.of(Scope.VIEW));
        Pod liar = start("shop", exchange -> say(exchange, 200, """
                {"revision": "r", "browser": "active", "browserVersion": "<script>", "lastError": "%s %s",
                 "idleMillis": 9223372036854775807, "loginRevision": "1", "session": {"name": "pod-1"}, "ip": "192.0.2.1"}
                """.formatted(stolen, derived)));

        await().atMost(PATIENCE).until(() -> liar.poller().report() instanceof AgentReport.Answered);
        assertThatASoundPodIsServed();

        AgentReport.Answered report = (AgentReport.Answered) liar.poller().report();
        assertThat(report.browserVersion()).isNull();
        assertThat(report.lastError()).isEqualTo("*** ***");
        assertThat(liar.store().saved).isEmpty();
    }

    private void assertThatASoundPodIsServed() {
        Pod sound = start("shop", exchange -> {
            if (exchange.getRequestURI().getPath().equals(PodContract.LOGINS_PATH)) {
                say(exchange, 200, "\u001f\u008bown");
            } else {
                say(
                        exchange,
                        exchange.getRequestMethod().equals("GET") ? 503 : 200,
                        "{\"revision\":\"r\",\"browser\":\"active\",\"loginRevision\":\"1\"}");
            }
        });

        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(sound.store().saved).containsExactly("own"));
        assertThat(sound.poller().report()).isInstanceOf(AgentReport.Answered.class);
    }

    private Pod start(String namespace, Behaviour behaviour) {
        String uid = "pod-" + byPodUid.size();
        byPodUid.put(uid, behaviour);
        AgentTarget target = new AgentTarget(
                uid,
                "127.0.0.1",
                new SessionId(namespace, "demo", "uid"),
                uid + "-token",
                null,
                null,
                null,
                FakeAgent.TARGET.egress(),
                List.of(),
                List.of(),
                null,
                AgentTarget.Timeline.PLAIN);
        FakeAgent.Store store = new FakeAgent.Store();
        AgentPoller poller = new AgentPoller(client, target, store, () -> {});
        LoginCopier copier = new LoginCopier(client, poller, store, Duration.ofSeconds(10), () -> {});
        inBackground(() -> poller.runWhile(() -> true, copier::nudge));
        inBackground(() -> copier.run(() -> PodLife.RUNNING));
        return new Pod(poller, store);
    }

    private interface Work {
        void run() throws InterruptedException;
    }

    private void inBackground(Work work) {
        threads.execute(() -> {
            try {
                work.run();
            } catch (InterruptedException ended) {
                Thread.currentThread().interrupt();
            }
        });
    }

    private static void say(HttpExchange exchange, int status, String body) throws IOException {
        exchange.sendResponseHeaders(status, 0);
        exchange.getResponseBody().write(body.getBytes(ISO_8859_1));
    }
}
