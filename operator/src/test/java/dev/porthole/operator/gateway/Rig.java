package dev.porthole.operator.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.gateway.directory.SessionDirectory;
import dev.porthole.operator.gateway.directory.SessionKey;
import dev.porthole.operator.gateway.http.GatewayOptions;
import dev.porthole.operator.gateway.tokens.TokenService;
import dev.porthole.operator.kube.Labels;
import dev.porthole.operator.kube.SessionKeys;
import dev.porthole.protocol.SessionId;
import dev.porthole.protocol.Tokens;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.informers.cache.Cache;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.awaitility.core.ConditionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.component.LifeCycle;

/** A gateway on loopback in front of a fixture, with the test in the place of its watches. */
final class Rig implements AutoCloseable {
    static final String TOKEN = Tokens.newRootToken();
    static final Duration PATIENCE = Duration.ofMinutes(1);

    static final GatewayOptions.OnDemand ON_DEMAND = new GatewayOptions.OnDemand(PATIENCE, PATIENCE, List.of());
    static final String ISSUER = "https://id.example";
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    final FixturePod pod = new FixturePod();
    final SessionDirectory directory = new SessionDirectory();
    final List<String> woken = new CopyOnWriteArrayList<>();
    final MeterRegistry meters = new SimpleMeterRegistry();
    final Gateway gateway;
    final int port;
    private final KubernetesClient client;
    final Server operator;

    Rig(Duration hold) throws Exception {
        this(hold, Config.empty());
    }

    Rig(Duration hold, Config apiServer) throws Exception {
        client = Gateway.client(apiServer);
        operator = TokenService.start(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                client,
                Optional.empty(),
                Optional.empty(),
                this::keysOf,
                Clock.systemUTC());
        GatewayOptions options = new GatewayOptions(
                URI.create("http://127.0.0.1"),
                URI.create("http://localhost"),
                operator.getURI(),
                pod.server.getURI().getPort(),
                hold,
                PATIENCE,
                null,
                Set.of(),
                ON_DEMAND,
                ISSUER);
        gateway = new Gateway(
                options, client, directory, it -> woken.add(it.getMetadata().getName()), meters, Clock.systemUTC());
        port = gateway.listen(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    }

    /** The gateway's watch drops annotations, so every session is taken for a socket's of the user robot. */
    private Optional<SessionKeys> keysOf(SessionId id, Duration limit) throws InterruptedException {
        return directory
                .await(new SessionKey(id.namespace(), id.name()), limit, Optional::isPresent)
                .map(entry -> {
                    BrowserSession session = client.getKubernetesSerialization().clone(entry.session());
                    session.getMetadata().setAnnotations(Map.of(Labels.CREATED_BY, "robot", Labels.ONE_SHOT, "true"));
                    return new SessionKeys(session, new Tokens(TOKEN, id.uid()));
                });
    }

    static ConditionFactory eventually() {
        return await().atMost(PATIENCE).pollDelay(Duration.ZERO).pollInterval(Duration.ofMillis(20));
    }

    /** A session whose UID is its name, with its pod. Gives its base URL. */
    String session(String name, String phase, String reason) {
        pod(name, name);
        put(directory.sessions, BrowserSession.class, """
                metadata: {namespace: team, name: %1$s, uid: %1$s}
                spec: {suspend: %5$s}
                status:
                  phase: %2$s
                  podName: %1$s-pod
                  secretName: %1$s-browser
                  endpoints: {api: "http://api", cdp: "ws://cdp", view: "http://view"}
                  conditions: [{type: Ready, status: "%4$s", reason: %3$s, message: "So it is."}]
                """.formatted(
                        name, phase, reason, phase.equals("Ready") ? "True" : "False", reason.equals("Suspended")));
        return "http://127.0.0.1:" + port + "/sessions/team/" + name;
    }

    String ready(String name) {
        return session(name, "Ready", "BrowserReady");
    }

    void pod(String name, String ownerUid) {
        put(directory.pods, Pod.class, metadata(name, "-pod", ownerUid) + "status: {phase: Running, podIP: 127.0.0.1}");
    }

    static HttpRequest.Builder request(String url, String token) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url)).timeout(PATIENCE);
        return token == null ? request : request.header("Authorization", "Bearer " + token);
    }

    static CompletableFuture<HttpResponse<String>> start(HttpRequest.Builder request) {
        return HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    static InputStream stream(HttpRequest.Builder request) throws Exception {
        return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofInputStream())
                .body();
    }

    /** The status and the body. */
    static String get(String url, String token) {
        HttpResponse<String> answer = start(request(url, token)).join();
        return answer.statusCode() + " " + answer.body();
    }

    /** Sends what an HTTP client would tidy up or refuse, and gives the whole answer. */
    String raw(String target, String... headers) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            String head = "GET %s HTTP/1.1\r\n%s\r\nAuthorization: Bearer %s\r\nConnection: close\r\n\r\n"
                    .formatted(target, String.join("\r\n", headers), TOKEN);
            socket.getOutputStream().write(head.getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    /** Waits for the fixture's flood to stand still, and gives how many blocks it has got rid of. */
    int stalledAt() {
        AtomicInteger last = new AtomicInteger();
        eventually().during(Duration.ofMillis(500)).until(() -> {
            int now = pod.written.get();
            return last.getAndSet(now) == now && now > 0;
        });
        return last.get();
    }

    @Override
    public void close() {
        gateway.close();
        LifeCycle.stop(pod.server);
        LifeCycle.stop(operator);
        client.close();
    }

    private static String metadata(String name, String suffix, String ownerUid) {
        return "metadata: {namespace: team, name: %1$s%2$s, uid: %3$s%2$s, ownerReferences: [{name: %1$s, uid: %3$s}]}\n"
                .formatted(name, suffix, ownerUid);
    }

    private <T extends HasMetadata> void put(SessionDirectory.Shelf<T> shelf, Class<T> kind, String yaml) {
        T object = client.getKubernetesSerialization().unmarshal(yaml, kind);
        shelf.put(Cache.metaNamespaceKeyFunc(object), object);
    }
}
