package dev.porthole.operator.gateway;

import static dev.porthole.operator.gateway.Rig.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.porthole.protocol.Grant;
import dev.porthole.protocol.Tokens;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NamespaceRoutesTest {
    private static final String CALLER = "Host: localhost\r\nAuthorization: Bearer robot\r\n\r\n";
    private static final String CREATE = "POST /v1/namespaces/team/sessions HTTP/1.1\r\nContent-Length: 0\r\n";
    private static final String CONNECT = """
            GET /v1/namespaces/team/connect HTTP/1.1\r
            Connection: Upgrade\r
            Upgrade: websocket\r
            Sec-WebSocket-Version: 13\r
            Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r
            """;

    private static FixtureApi api;
    private static Rig rig;

    @BeforeAll
    static void start() throws Exception {
        api = new FixtureApi();
        rig = new Rig(Rig.PATIENCE, api.config());
    }

    @AfterAll
    static void stop() {
        rig.close();
        api.close();
    }

    @BeforeEach
    void forget() {
        api.sessions.clear();
    }

    @ParameterizedTest
    @ValueSource(strings = {CREATE, CONNECT})
    void aSessionThatIsStillStartingGoesWithItsCaller(String request) throws Exception {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), rig.port)) {
            socket.getOutputStream().write((request + CALLER).getBytes(UTF_8));
            rig.session(made(), "Pending", "PodStarting");
        }

        eventually().until(api.sessions::isEmpty);
    }

    @Test
    void aCallerWhoWaitsGetsItsSessionWithATokenOfItsOwn() throws Exception {
        var answer = post("sessions", "robot", "{}");
        String name = made();
        rig.ready(name);

        assertThat(answer.join().body()).contains(name).doesNotContain(Rig.TOKEN);
        String token =
                new JsonMapper().readTree(answer.join().body()).get("token").asText();
        Grant grant = new Tokens(Rig.TOKEN, name).read(token).orElseThrow();
        assertThat(grant.name()).isEqualTo("robot");
        assertThat(grant.expiresAt()).isNotNull();
        assertThat(api.sessions).containsOnlyKeys(name);
    }

    @Test
    void aSocketsSessionLastsAsLongAsTheSocket() throws Exception {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), rig.port)) {
            socket.getOutputStream().write((CONNECT + CALLER).getBytes(UTF_8));
            rig.ready(made());

            assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8))
                    .isEqualTo("HTTP/1.1 101");
            assertThat(api.sessions).hasSize(1);
        }
        eventually().until(api.sessions::isEmpty);
    }

    @Test
    void aFailedCreationLeavesAnotherSessionOfItsNameAlone() {
        var answer = post("sessions", "robot", "{\"name\": \"shop\"}");
        api.sessions.put(made(), "another");
        rig.session("shop", "Pending", "PoolNotFound");

        assertThat(answer.join().statusCode()).isEqualTo(404);
        assertThat(api.sessions).containsEntry("shop", "another");
    }

    @Test
    void aCommandCostsLittleMemoryBeforeItIsAllowed() {
        rig.ready("default");
        String longText = "{\"args\": \"" + "x".repeat(64 << 10) + "\"}";
        String manyValues = "{\"args\": [" + "{},".repeat(60_000) + "{}]}";

        assertThat(post("command", "nobody", "{}").join().statusCode()).isEqualTo(403);
        assertThat(post("command", "nobody", longText).join().body()).contains("too-large", "64 KiB");
        assertThat(post("command", "robot", longText).join().statusCode()).isEqualTo(200);
        assertThat(post("command", "robot", manyValues).join().body()).contains("too-large", "too many values");
    }

    @ParameterizedTest
    @CsvSource({
        "robot, CONNECT, 200, full agent control",
        "robot, TAKEOVER, 200, control",
        "robot, MCP, 403,",
        "robot, LIST, 403,",
        "nobody, CONNECT, 403,",
        ", CONNECT, 401,"
    })
    void theOperatorChecksTheCallerItself(String user, String right, int status, String scopes) throws Exception {
        rig.ready("shop");
        String proof = user == null ? "null" : "{'kind': 'KUBERNETES', 'token': '%s', 'namespace': ''}".formatted(user);
        String body =
                "{'session': {'namespace': 'team', 'name': 'shop', 'uid': 'shop'}, 'ttlSeconds': 60, 'right': '%s', 'proof': %s}"
                        .formatted(right, proof)
                        .replace('\'', '"');

        var answer = Rig.start(Rig.request(rig.operator.getURI() + "issue", null)
                        .POST(HttpRequest.BodyPublishers.ofString(body)))
                .join();

        assertThat(answer.statusCode()).isEqualTo(status);
        assertThat(new JsonMapper().readTree(answer.body()).path("tokens").fieldNames())
                .toIterable()
                .containsExactlyInAnyOrder(scopes == null ? new String[0] : scopes.split(" "));
    }

    @Test
    void strangersAreCutOffBeforeTheyLoadTheApiServerAndKnownCallersAreNot() {
        String url = "http://localhost:" + rig.port + "/v1/namespaces/team/connect/json/version";
        Function<String, HttpResponse<String>> ask =
                token -> Rig.start(Rig.request(url, token).header("X-Forwarded-For", "203.0.113.9"))
                        .join();
        assertThat(ask.apply("robot").statusCode()).isEqualTo(200);

        HttpResponse<String> refused = IntStream.range(0, 400)
                .mapToObj(i -> ask.apply("stranger" + i))
                .filter(answer -> answer.statusCode() != 401)
                .findFirst()
                .orElseThrow();

        assertThat(refused.body()).contains("too-many-requests");
        assertThat(refused.headers().firstValue("Retry-After")).hasValue("5");
        assertThat(ask.apply("robot").statusCode()).isEqualTo(200);
        assertThat(Rig.get(url, "stranger-elsewhere")).startsWith("401");
    }

    @ParameterizedTest
    @CsvSource({"GET, Origin, http://127.0.0.1", "GET, Sec-Fetch-Site, same-site", "DELETE, Accept, */*"})
    void aSignInsCookieWorksOnlyFromTheGatewaysOwnPages(String method, String header, String value) {
        var answer = Rig.start(Rig.request("http://localhost:" + rig.port + "/v1/namespaces/team/sessions/shop", null)
                        .header("Cookie", "__Host-porthole=sealed")
                        .header(header, value)
                        .method(method, HttpRequest.BodyPublishers.noBody()))
                .join();

        assertThat(answer.statusCode()).isEqualTo(403);
    }

    @Test
    void aSignInThatThisBrowserDidNotBeginLeadsHomeWithTheReason() {
        var answer = Rig.start(
                        Rig.request("http://localhost:" + rig.port + "/auth/callback?code=planted&state=other", null))
                .join();

        assertThat(answer.headers().firstValue("Location")).hasValue("/");
        assertThat(answer.headers().allValues("Set-Cookie"))
                .singleElement()
                .asString()
                .startsWith("__Host-porthole-failure=");
    }

    @ParameterizedTest
    @CsvSource({"https://evil.example, /", "//evil.example, /", "/takeover/a/b?lane=c, /takeover/a/b?lane=c"})
    void aSignInComesBackOnlyToTheGatewaysOwnPages(String next, String location) {
        var answer = Rig.start(Rig.request("http://localhost:" + rig.port + "/auth/sign-in?next=" + next, null))
                .join();

        assertThat(answer.headers().firstValue("Location")).hasValue(location);
    }

    private static String made() {
        eventually().until(() -> !api.sessions.isEmpty());
        return api.sessions.keySet().iterator().next();
    }

    private static CompletableFuture<HttpResponse<String>> post(String route, String user, String body) {
        return Rig.start(Rig.request("http://localhost:" + rig.port + "/v1/namespaces/team/" + route, user)
                .POST(HttpRequest.BodyPublishers.ofString(body)));
    }
}
