package dev.porthole.operator.gateway;

import static dev.porthole.operator.gateway.Rig.TOKEN;
import static dev.porthole.operator.gateway.Rig.eventually;
import static dev.porthole.operator.gateway.Rig.get;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.porthole.operator.gateway.http.GatewayOptions;
import dev.porthole.protocol.Grant;
import dev.porthole.protocol.Scope;
import dev.porthole.protocol.Tokens;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.jetty.http.HttpURI;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProxyTest {
    private static final String STATUS = "/v1/browser/status";

    private static Rig rig;
    private static String base;

    @BeforeAll
    static void start() throws Exception {
        rig = new Rig(Rig.PATIENCE);
        base = rig.ready("shop");
    }

    @AfterAll
    static void stop() {
        rig.close();
    }

    @BeforeEach
    void forget() {
        rig.pod.requests.clear();
        rig.woken.clear();
    }

    @Test
    void aPodCanSetNoPolicyOrCookieOnTheSharedOrigin() {
        var headers = Rig.start(Rig.request(base + STATUS, TOKEN)).join().headers();

        assertThat(headers.allValues("Content-Security-Policy")).containsExactly("sandbox");
        assertThat(headers.allValues("Mcp-Session-Id")).containsExactly("7");
        assertThat(headers.map()).doesNotContainKeys("set-cookie", "service-worker-allowed");
    }

    @Test
    void theViewComesFromTheGatewayEvenWithoutAPod() {
        var page = Rig.start(Rig.request(rig.session("later", "Pending", "PodStarting") + "/view", null))
                .join();

        assertThat(page.body()).contains("<title>Porthole live view</title>");
        assertThat(page.headers().allValues("Content-Security-Policy"))
                .singleElement()
                .asString()
                .contains("script-src 'sha256-");
        assertThat(rig.pod.requests).isEmpty();
    }

    @Test
    void thePodSeesTheCallersUrlAsItWasSentButNoCookie() throws Exception {
        String target = "/sessions/team/shop/v1/browser/files/100%25%20a?selector=a[href^=x]|b&q=%2B+";

        assertThat(rig.raw(target, "Host: browsers.example", "X-Forwarded-Proto: https", "Cookie: sso=1"))
                .startsWith("HTTP/1.1 200");

        FixturePod.Seen seen = rig.pod.requests.getFirst();
        assertThat(seen.target()).isEqualTo(target);
        assertThat(seen.headers().stream().map(Object::toString))
                .containsExactlyInAnyOrder(
                        "Host: browsers.example", "X-Forwarded-Proto: https", "Authorization: Bearer " + TOKEN);
    }

    @Test
    void aRequestThatNamesItsOwnUpstreamGoesToItsSessionsPod() throws Exception {
        try (ServerSocket decoy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String named = "127.0.0.1:" + decoy.getLocalPort();

            String answer = rig.raw(
                    "http://" + named + "/sessions/team/shop" + STATUS + "?upstream=" + named,
                    "Host: " + named,
                    "X-Forwarded-Host: " + named,
                    "X-Pod-IP: " + named);

            assertThat(answer).contains("read 0");
            decoy.setSoTimeout(1);
            assertThatThrownBy(decoy::accept).isInstanceOf(SocketTimeoutException.class);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/metrics",
                "/internal/state",
                "//internal/state",
                "/%69nternal/state",
                "/v1/browser/../../internal/state",
                "/v1/browser/%2e%2E/%2e%2e/metrics",
                "/json/..;/metrics",
                "/../../../metrics"
            })
    void whatIsForTheClusterAloneIsNotPassedOn(String route) throws Exception {
        assertThat(rig.raw("/sessions/team/shop" + route, "Host: 127.0.0.1"))
                .containsPattern("^HTTP/1.1 40[04]")
                .contains("application/problem+json");
        assertThat(rig.pod.requests).isEmpty();
    }

    @Test
    void eachOriginHasOnlyItsOwnRoutes() {
        String api = "http://localhost:" + rig.port;

        assertThat(get(api + "/sessions/team/shop" + STATUS, TOKEN)).startsWith("404");
        assertThat(get(api + "/v1/namespaces/team/sessions", null)).startsWith("401");
        assertThat(get("http://127.0.0.1:" + rig.port + "/v1/namespaces/team/sessions", null))
                .startsWith("404");
    }

    @Test
    void aCredentialOfAnotherKindNeverReachesAPod() {
        assertThat(get(base + STATUS, null)).startsWith("401");
        assertThat(get(base + STATUS, "eyJhbGciOiJSUzI1NiJ9.e30.c2ln")).startsWith("401");
        assertThat(get(base + "/json/version?token=foreign", TOKEN)).startsWith("401");
        assertThat(rig.pod.requests).isEmpty();

        assertThat(get(base + "/openapi.json?token=foreign", "foreign")).startsWith("200");
        assertThat(rig.pod.requests.toString()).doesNotContain("foreign");
    }

    @Test
    void aSessionMadeAgainIsNeverServedByItsPredecessorsPod() {
        String again = rig.ready("again");
        rig.pod("again", "predecessor");

        var held = Rig.start(Rig.request(again + STATUS, TOKEN));
        eventually().during(Duration.ofMillis(300)).until(() -> !held.isDone() && rig.pod.requests.isEmpty());
        rig.pod("again", "again");
        assertThat(held.join().statusCode()).isEqualTo(200);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Suspended | Suspended       | 409 | browser/suspended
            Expired   | Expired         | 410 | browser/expired
            Failed    | ImagePullFailed | 503 | ImagePullFailed: So it is.
            Failed    | BrowserFailed   | 200 | read 0
            Pending   | BrowserStopped  | 200 | read 0
            """)
    void aSessionThatIsNotReadyAnswersAtOnceWhenWaitingIsInVain(
            String phase, String reason, String status, String body) {
        assertThat(get(rig.session("resting", phase, reason) + STATUS, TOKEN))
                .startsWith(status)
                .contains(body);
        assertThat(rig.woken).isEmpty();
    }

    @Test
    void anIdleSessionIsWokenOnceAndOnlyForItsOwnLiveToken() {
        String idle = rig.session("idle", "Suspended", "Idle");
        Tokens tokens = new Tokens(TOKEN, "idle");

        assertThat(get(idle + STATUS, Tokens.newRootToken())).startsWith("401");
        assertThat(get(idle + STATUS, tokens.mint(Grant.of(Scope.AGENT, null, Instant.EPOCH, null))))
                .startsWith("401");
        assertThat(get(idle + STATUS, tokens.mint(Grant.of(Scope.CONTROL, null, null, "over"))))
                .startsWith("401");
        assertThat(get(idle + STATUS, new Tokens(TOKEN, "another").mint(Grant.of(Scope.FULL))))
                .startsWith("401");
        assertThat(get(idle + "/healthz", null)).startsWith("409");
        assertThat(rig.woken).isEmpty();

        var calls = Stream.generate(() -> Rig.start(Rig.request(idle + STATUS, tokens.mint(Grant.of(Scope.AGENT)))))
                .limit(5)
                .toList();
        eventually().until(() -> !rig.woken.isEmpty());
        rig.session("idle", "Pending", "PodStarting");
        assertThat(rig.pod.requests).isEmpty();
        rig.ready("idle");

        assertThat(calls).allMatch(call -> call.join().statusCode() == 200);
        assertThat(rig.woken).hasSizeBetween(1, 4);
    }

    @Test
    void aHeldRequestEndsWithWhatTheSessionWaitsFor() throws Exception {
        try (Rig impatient = new Rig(Duration.ofMillis(100))) {
            assertThat(get(impatient.session("big", "Pending", "Unschedulable") + STATUS, TOKEN))
                    .startsWith("503")
                    .contains("browser/unavailable", "Unschedulable: So it is.");
        }
    }

    @Test
    void aMissingSessionAndADyingPodAreToldApart() {
        assertThat(get(base + "s" + STATUS, TOKEN)).startsWith("404").contains("no session shops");
        assertThat(get(base + "/v1/browser/dying", TOKEN)).startsWith("503").contains("did not answer");
    }

    @Test
    void anApplicationOnAnotherOriginGetsItsPreflightAndTheErrors() {
        String url = rig.session("preflight", "Suspended", "Suspended") + STATUS;
        var preflight = Rig.start(Rig.request(url, null)
                        .method("OPTIONS", HttpRequest.BodyPublishers.noBody())
                        .header("Access-Control-Request-Method", "GET"))
                .join();

        assertThat(preflight.statusCode()).isEqualTo(204);
        assertThat(Rig.start(Rig.request(url, TOKEN)).join().headers().allValues("Access-Control-Allow-Origin"))
                .containsExactly("*");
    }

    @Test
    void anUploadArrivesWholeWithOrWithoutALength() {
        byte[] file = new byte[20 << 20];
        HttpRequest.Builder put = Rig.request(base + "/v1/browser/files/a", TOKEN);

        assertThat(List.of(
                        put.copy().expectContinue(true).PUT(HttpRequest.BodyPublishers.ofByteArray(file)),
                        put.copy().PUT(HttpRequest.BodyPublishers.ofByteArray(file)),
                        put.copy().PUT(HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(file)))))
                .extracting(request -> Rig.start(request).join().body())
                .containsOnly("read " + file.length);
    }

    @Test
    void thePodSeesACallerHangUp() {
        var call = Rig.start(Rig.request(base + "/v1/browser/waiting", TOKEN));
        eventually().until(() -> !rig.pod.requests.isEmpty());

        call.cancel(true);

        eventually().untilAsserted(() -> assertThat(rig.pod.closes).containsExactly("hung up"));
    }

    @Test
    void aDownloadGoesAtThePaceOfItsReader() throws Exception {
        try (InputStream body = Rig.stream(Rig.request(base + "/v1/browser/flood", TOKEN))) {
            assertThat(rig.stalledAt()).isLessThan(FixturePod.FLOOD_MESSAGES / 2);
            assertThat(body.transferTo(OutputStream.nullOutputStream()))
                    .isEqualTo((long) FixturePod.FLOOD_MESSAGES * FixturePod.BLOCK.length());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            https://b.example      | https://api.example   | http://API.example/       | true
            https://b.example      | https://api.example   | http://b.example/         | false
            https://b.example      | https://api.example:8 | http://api.example/       | true
            https://b.example:8443 | https://b.example     | http://b.example/         | true
            https://b.example:8443 | https://b.example     | http://b.example:8443/    | false
            https://b.example      |                       | http://b.example/         | false
            """)
    void theHostHeaderTellsTheOriginsApart(URI sessions, URI api, String requested, boolean isApi) {
        assertThat(new GatewayOptions(
                                sessions,
                                api,
                                URI.create("http://operator"),
                                1,
                                Duration.ZERO,
                                Duration.ZERO,
                                null,
                                Set.of(),
                                Rig.ON_DEMAND,
                                null)
                        .isApiOrigin(HttpURI.from(requested)))
                .isEqualTo(isApi);
    }

    @Test
    void aLoadBalancersHealthCheckOfTheRootPasses() throws Exception {
        assertThat(rig.raw("/", "Host: 10.0.0.7:8000")).startsWith("HTTP/1.1 200");
    }
}
