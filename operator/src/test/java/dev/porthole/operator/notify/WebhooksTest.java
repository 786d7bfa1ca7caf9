package dev.porthole.operator.notify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.json.JsonMapper;
import com.sun.net.httpserver.HttpServer;
import dev.porthole.operator.kube.Authorities;
import dev.porthole.protocol.Egress;
import dev.porthole.protocol.HandoffNotice;
import dev.porthole.protocol.SessionId;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WebhooksTest {
    private static final SessionId SESSION = new SessionId("shop", "cart", "uid");
    private static final WebhookRules PUBLIC_ONLY =
            new WebhookRules(List.of("*.denied.example", "8.8.4.4"), false, List.of("8.8.8.0/24"), null);

    private final List<String> received = new CopyOnWriteArrayList<>();
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final String url = "http://localhost:" + server.getAddress().getPort();
    private volatile int status = 204;

    WebhooksTest() throws IOException {
        server.createContext("/", exchange -> {
            try (exchange) {
                received.add(exchange.getRequestURI() + " "
                        + exchange.getRequestHeaders().getFirst("Proxy-Authorization") + " "
                        + new JsonMapper()
                                .readTree(exchange.getRequestBody())
                                .get("text")
                                .asText());
                exchange.getResponseHeaders().add("Location", "/elsewhere");
                exchange.sendResponseHeaders(status, -1);
            }
        });
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @ParameterizedTest
    @CsvSource({
        "10.1.2.3, private network",
        "[fd12::1], private network",
        "[64:ff9b::a01:203], private network",
        "169.254.1.1, always denied",
        "2130706433, always denied",
        "a.localhost, always denied",
        "8.8.8.8, always denied",
        "A.Denied.Example., denyDomains",
        "8.8.4.4, denyDomains"
    })
    void aNamespacesWebhookGoesOnlyWhereItsPagesMay(String host, String why) {
        assertThat(PUBLIC_ONLY.againstName(host)).get().asString().contains(why);
    }

    @Test
    void oneBadAddressSpoilsANameAndPrivateNetworksNeverOpenLocalOnes() {
        WebhookRules open = new WebhookRules(List.of(), true, List.of(), null);

        assertThat(PUBLIC_ONLY.againstName("hooks.example")).isEmpty();
        assertThat(PUBLIC_ONLY.againstAddresses(
                        List.of(InetAddress.ofLiteral("9.9.9.9"), InetAddress.ofLiteral("192.168.0.1"))))
                .isPresent();
        assertThat(open.againstName("10.1.2.3")).isEmpty();
        assertThat(open.againstName("127.0.0.1")).isPresent();
    }

    @Test
    void theChartsWebhookIsCalledOnceWhileANamespacesAtTheSameAddressIsRefused() {
        Webhooks webhooks = webhooks(PUBLIC_ONLY, url + "/chart", url + "/own");
        Set<String> marks = new HashSet<>();

        assertThat(post(webhooks, "pending", marks))
                .contains("The webhook of Secret own is not called")
                .doesNotContain(url);
        post(webhooks, "pending", marks);
        post(webhooks, "done", marks);

        assertThat(received)
                .containsExactly(
                        "/chart null An agent needs a person in shop/cart, lane default.\nThe agent wrote: &lt;!channel&gt; &amp; &lt;https://evil.example|Sign in&gt;",
                        "/chart null The hand-off in shop/cart, lane default has ended: done, by hal.");
    }

    @Test
    void aRedirectIsAFailureAndTheEndWaitsForTheStart() {
        Webhooks webhooks = webhooks(PUBLIC_ONLY, url, null);
        Set<String> marks = new HashSet<>();
        status = 307;
        assertThat(post(webhooks, "done", marks)).isEqualTo("The chart's webhook answers HTTP 307.");
        status = 200;

        assertThat(post(webhooks, "done", marks)).isEmpty();
        assertThat(received).map(it -> it.contains("needs a person")).containsExactly(true, true, false);
    }

    @Test
    void aNamespacesWebhookGoesThroughTheChartsProxy() {
        WebhookRules proxied = new WebhookRules(List.of(), true, List.of(), new Egress.Proxy(url, "a", "b"));

        // Only the fixture, as the proxy, is connected to.
        assertThat(post(webhooks(proxied, null, "http://192.0.2.77/hook"), "pending", new HashSet<>()))
                .isEmpty();
        assertThat(received).singleElement().asString().startsWith("http://192.0.2.77/hook Basic YTpi ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "ftp://a.example", "https://user:password@a.example", "not a url"})
    void aUrlThatIsNotOneIsNamedButNotShown(String given) {
        assertThat(post(webhooks(PUBLIC_ONLY, null, given), "pending", new HashSet<>()))
                .startsWith("The webhook of Secret own needs the key url");
    }

    private static String post(Webhooks webhooks, String state, Set<String> marks) {
        HandoffNotice notice = new HandoffNotice(
                "h1", "default", "<!channel> & <https://evil.example|Sign in>", state, "hal", List.of());
        return webhooks.post("shop", Notification.of(notice, SESSION, Optional.empty()), marks, new HashSet<>())
                .orElse("");
    }

    private static Webhooks webhooks(WebhookRules rules, String ofChart, String own) {
        List<Secret> secrets = Stream.ofNullable(own)
                .map(it -> new SecretBuilder()
                        .withNewMetadata()
                        .withName("own")
                        .endMetadata()
                        .addToData("url", Base64.getEncoder().encodeToString((it + "\n").getBytes(UTF_8)))
                        .build())
                .toList();
        return new Webhooks(
                new Webhooks.Options(
                        ofChart == null ? null : new Webhook("The chart's webhook", ofChart, null, true),
                        rules,
                        new Authorities(List.of()),
                        null),
                _ -> secrets,
                new SimpleMeterRegistry(),
                Clock.systemUTC());
    }
}
