package dev.porthole.cluster;

import static dev.porthole.cluster.Cluster.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.operator.TestSocket;
import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.api.SessionStatus;
import dev.porthole.operator.kube.Labels;
import dev.porthole.operator.kube.Names;
import dev.porthole.protocol.Tokens;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.networking.v1.Ingress;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The gateway behind the ingress. The tests share one session, so those that disturb it come last. */
@Isolated("changes the chart's values, and ends the gateway's pods")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class GatewayIT {
    private static final String VERSION = "{\"id\": 1, \"method\": \"Browser.getVersion\"}";

    private static Tenant tenant;
    private static Account robot;
    private static Account editor;
    private static Session session;
    private static JsonNode made;

    @BeforeAll
    static void start() throws Exception {
        Cluster.install();
        tenant = Tenant.create();
        robot = Account.with(tenant, "robot", "porthole-editor", "porthole-connect");
        editor = Account.with(tenant, "editor", "porthole-editor");
        Account.Answer answer = robot.call("POST", "/sessions", "{'name': 'default', 'spec': {}}");
        assertThat(answer.status()).as(answer.toString()).isEqualTo(201);
        made = answer.json();
        session = new Session(tenant, "default");
    }

    @AfterAll
    static void stop() {
        tenant.close();
    }

    @Test
    @Order(1)
    void aSessionIsReadyWhenItsCreationAnswersAndHasNoRouteOfItsOwn() throws Exception {
        assertThat(status(made.get("token").asText()).json().path("state").asText())
                .isEqualTo("active");
        assertThat(made.toString()).doesNotContain(session.secret().get("PORTHOLE_TOKEN"));
        assertThat(session.secret())
                .containsEntry("PORTHOLE_MCP_URL", made.get("mcpUrl").asText());
        assertThat(status(made.get("agentToken").asText()).json().hasNonNull("cdpUrl"))
                .isFalse();
        assertThat(tenant.children()).noneMatch(Ingress.class::isInstance);
        assertThat(status(robot.token()).status()).as("a Kubernetes token").isEqualTo(401);
    }

    @Test
    @Order(1)
    void onlyACallerWhoMayConnectIsShownTheCredential() throws Exception {
        JsonNode listed = robot.call("GET", "/sessions", "").json().get("sessions");
        assertThat(listed.findValuesAsText("phase")).containsExactly("Ready");
        assertThat(listed.at("/0/endpoints/api")).isEqualTo(made.get("apiUrl"));
        assertThat(listed.toString()).doesNotContain(made.get("token").asText());

        JsonNode own = robot.call("GET", "/sessions/default?ttlSeconds=600", "").json();
        assertThat(status(own.get("token").asText()).status()).isEqualTo(200);
        assertThat(Instant.parse(own.get("tokenExpiresAt").asText()))
                .isBefore(Instant.now().plusSeconds(601));
        assertThat(robot.call("GET", "/sessions/default?ttlSeconds=999999", "").status())
                .isEqualTo(400);
        assertThat(editor.call("GET", "/sessions/default", "").json().toString())
                .contains("Ready")
                .doesNotContain("token");
    }

    @Test
    @Order(1)
    void theGatewayMayReadNoSecret() {
        String as = "--as=system:serviceaccount:" + Cluster.SYSTEM + ":porthole-gateway";

        for (String namespace : List.of(tenant.namespace(), Cluster.SYSTEM)) {
            assertThat(Cluster.kubectl("auth", "can-i", "--list", "-n", namespace, as)
                            .succeeded())
                    .contains("pods")
                    .doesNotContain("secrets");
        }
    }

    @Test
    @Order(1)
    void aCallerWithoutTheVerbsIsRefused() throws Exception {
        Account nobody = Account.with(tenant, "nobody");
        Account guest = Account.with(tenant, "guest", "porthole-viewer", "porthole-connect");
        List<Account.Answer> answers = List.of(
                nobody.call("GET", "/sessions", ""),
                nobody.call("GET", "/sessions/default", ""),
                guest.call("DELETE", "/sessions/default", ""),
                guest.call("POST", "/sessions", "{}"),
                editor.call("POST", "/sessions", "{}"),
                editor.call("POST", "/command", "{'action': 'list_tabs'}"),
                Account.send("GET", Cluster.API + "/v1/namespaces/default/sessions", robot.token(), ""));

        assertThat(answers).allSatisfy(answer -> assertThat(answer.status()).isEqualTo(403));
        assertThat(TestSocket.refusal(editor.forPorthole().connectUrl()))
                .startsWith("403")
                .contains("may not create browsersessions/connect");
        assertThat(TestSocket.refusal(guest.forPorthole().connectUrl())).startsWith("403");
        assertThat(TestSocket.refusal(robot.connectUrl())).startsWith("401").contains("--audience porthole");
        assertThat(sessions()).containsExactly("default");
    }

    @ParameterizedTest
    @Order(2)
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            /sessions | {'spec': {'browser': {'width': -1}}}                    | 400 | spec.browser.width
            /sessions | {'spec': {'colour': 'red'}}                             | 400 | spec.colour
            /sessions | {'url': 'about:blank'}                                  | 400 | 'url'
            /sessions | {'name': 'Shop'}                                        | 400 | 'name'
            /sessions | {'name': 'default'}                                     | 409 | already exists
            /sessions | {'spec': {'pod': {'runtimeClassName': 'other'}}}        | 403 | NotAllowed
            /sessions | {'spec': {'context': {'name': 'none', 'mode': 'Fork'}}} | 404 | ContextNotFound
            /command  | {'action': 'list_tabs', 'profile': 'none'}              | 404 | no session none
            /command  | {'action':                                              | 400 | not valid JSON
            """)
    void badInputIsNamedAndLeavesNothing(String route, String body, int status, String cause) throws Exception {
        Account.Answer answer = robot.call("POST", route, body);

        assertThat(answer.json().toString()).contains(cause);
        assertThat(answer.status()).isEqualTo(status);
        assertThat(sessions()).containsExactly("default");
    }

    @Test
    @Order(2)
    void aCommandRunsInTheSessionThatItsProfileNames() throws Exception {
        String command = "'action': 'evaluate', 'args': {'expression': '6 * 7'}";

        assertThat(List.of(
                        robot.call("POST", "/command", "{" + command + "}"),
                        robot.forPorthole().call("POST", "/command", "{'profile': 'default', " + command + "}")))
                .allSatisfy(
                        answer -> assertThat(answer.json().at("/data/result").asInt())
                                .as(answer.toString())
                                .isEqualTo(42));
    }

    @Test
    @Order(3)
    void cdpCarriesHugeMessagesAndOneClientsCloseLeavesTheOther() throws Exception {
        String token = "?token=" + made.get("token").asText();
        JsonNode found = Account.send("GET", made.get("apiUrl").asText() + "/json/version/" + token, null, "")
                .json();
        assertThat(found.path("webSocketDebuggerUrl").asText()).isEqualTo(cdpUrl());
        String tab = Account.send("GET", made.get("apiUrl").asText() + "/json/list" + token, null, "")
                .json()
                .valueStream()
                .filter(target -> target.path("type").asText().equals("page"))
                .findFirst()
                .orElseThrow()
                .path("webSocketDebuggerUrl")
                .asText();

        try (TestSocket page = TestSocket.open(tab, "Origin", "https://app.example");
                TestSocket closing = TestSocket.open(cdpUrl())) {
            closing.send("{\"id\": 1, \"method\": \"Browser.close\"}");
            assertThat(closing.closed)
                    .succeedsWithin(Cluster.PATIENCE)
                    .asString()
                    .startsWith("1000");

            String text = "🦊" + "x".repeat(5_000_000);
            String reply = page.ask("""
                    {"id": 1, "method": "Runtime.evaluate", "params": {"expression": "'%s'.repeat(6)"}}""".formatted(text));
            assertThat(reply.replace("\\ud83e\\udd8a", "🦊").contains(text.repeat(6)))
                    .isTrue();
        }
    }

    @Test
    @Order(4)
    void connectGivesPlaywrightAndPuppeteerEachABrowserThatGoesWithThem() {
        String url = robot.forPorthole().connectUrl().replaceFirst("^http", "ws");

        assertThat(Session.drive(url)).isEqualTo(Session.DRIVEN);
        eventually().untilAsserted(() -> assertThat(sessions()).containsExactly("default"));
        assertThat(Cluster.kubectl(
                                "-n", Cluster.SYSTEM, "logs", "-l=app.kubernetes.io/name=porthole-gateway", "--tail=-1")
                        .succeeded())
                .containsPattern(
                        "\"connect\",\"user\":\"system:serviceaccount:%1$s:robot\",\"target\":\"%1$s/connect-\\w+"
                                .formatted(tenant.namespace()))
                .doesNotContain(url.split("token=")[1]);
    }

    @Test
    @Order(5)
    void connectingWakesAnIdleSessionAndAWrongOrRevokedTokenDoesNot() throws Exception {
        JsonNode leaver = robot.call("GET", "/sessions/default", "").json();
        try (TestSocket socket = TestSocket.open(leaver.get("cdpUrl").asText())) {
            String url = made.get("apiUrl").asText() + "/v1/browser/tokens/"
                    + leaver.get("tokenId").asText();
            assertThat(Account.send("DELETE", url, made.get("token").asText(), "")
                            .status())
                    .isEqualTo(200);
            assertThat(socket.closed)
                    .succeedsWithin(Cluster.PATIENCE)
                    .asString()
                    .startsWith("1008");
        }
        assertThat(tenant.kubectl("logs", session.pod().getMetadata().getName()))
                .contains("\"tokenName\":\"system:serviceaccount:" + tenant.namespace() + ":robot");

        session.patch("{idleTimeout: 1s}");
        session.awaitReason("Idle");
        session.patch("{idleTimeout: 1h}");

        assertThat(status(Tokens.newRootToken()).status()).isEqualTo(401);
        assertThat(TestSocket.refusal(cdpUrl() + "x")).startsWith("401");
        assertThat(status(leaver.get("agentToken").asText()).status()).isEqualTo(401);
        assertThat(Labels.annotation(session.resource(), Labels.WAKE_AT)).isEmpty();

        try (TestSocket socket = TestSocket.open(cdpUrl())) {
            assertThat(socket.ask(VERSION)).contains("Chrome/");
        }
        assertThat(status(leaver.get("token").asText()).status())
                .as("in the next pod")
                .isEqualTo(401);
    }

    @Test
    @Order(5)
    void aSocketsSessionStoresNoLoginsAndOutlivesItsTtlWhileItsClientIsThere() throws Exception {
        String cookie = """
                {"id": 1, "method": "Storage.setCookies", "params": {"cookies": [{"name": "n", "value": "crumb", "url": "http://a.test"}]}}""";
        try (TestSocket socket = TestSocket.open(robot.forPorthole().connectUrl());
                TestSocket lasting = TestSocket.open(cdpUrl())) {
            Session leased = new Session(tenant, sessions().getFirst());
            assertThat(List.of(socket.ask(cookie), lasting.ask(cookie))).allMatch(it -> it.contains("result"));
            eventually()
                    .ignoreExceptions()
                    .untilAsserted(() -> assertThat(App.copyIn(tenant, Names.logins(session.resource())))
                            .contains("crumb"));
            assertThat(tenant.kubectl("get", "secrets", "-o", "name")).doesNotContain(Names.logins(leased.resource()));

            leased.patch("{ttl: 1s}");
            long generation = leased.resource().getMetadata().getGeneration();
            eventually().until(() -> leased.resource().status().observedGeneration() >= generation);
            assertThat(leased.resource().status().phase()).isEqualTo(SessionStatus.Phase.READY);
            assertThat(socket.ask(VERSION)).contains("Chrome/");
        }
        eventually().untilAsserted(() -> assertThat(sessions()).containsExactly("default"));
    }

    @Test
    @Order(6)
    void aSilentConnectionLivesThroughFiftyOtherSessionsAndAnUpgrade() throws Exception {
        try (TestSocket socket = TestSocket.open(cdpUrl())) {
            tenant.apply(IntStream.range(0, 48)
                    .mapToObj(i -> Tenant.manifest(
                            "BrowserSession",
                            "other-" + i,
                            i % 4 == 0 ? "{pod: {nodeSelector: {disk: none}}}" : "{suspend: true}"))
                    .collect(Collectors.joining("---\n")));
            Session expiring = tenant.session("expiring", "{}");
            String unnamed =
                    robot.call("POST", "/sessions", "").json().path("name").asText();
            assertThat(robot.call("DELETE", "/sessions/" + unnamed, "").status())
                    .isEqualTo(200);
            expiresUnderAClient(expiring);
            eventually()
                    .until(() -> robot.call("GET", "/sessions", "")
                                    .json()
                                    .findValues("reason")
                                    .size()
                            == 50);
            tenant.kubectl("delete", "bs", "--field-selector=metadata.name!=default", "--wait=false");

            // The gateway's pods are replaced too, as they are when the image changes.
            String operator = Cluster.operatorPods().getFirst().getMetadata().getUid();
            Cluster.install("operator.podAnnotations.release=next", "gateway.leaseSeconds=15");
            assertThat(Cluster.operatorPods().getFirst().getMetadata().getUid()).isNotEqualTo(operator);
            eventually()
                    .untilAsserted(() -> assertThat(Cluster.pods("porthole-gateway"))
                            .filteredOn(Pod::isMarkedForDeletion)
                            .as("the old replica that has the socket")
                            .hasSize(1));
            eventually().until(() -> socket.pings.get() >= 3);

            assertThat(socket.ask(VERSION)).contains("Chrome/");
        }
        eventually()
                .untilAsserted(
                        () -> assertThat(Cluster.pods("porthole-gateway")).hasSize(2));
    }

    @Test
    @Order(7)
    void aSocketsSessionOutlivesItsLeaseAndTheApiServerButNotItsGateway() throws Exception {
        String url = Account.send("GET", robot.url("/connect/json/version/"), robot.token(), "")
                .json()
                .path("webSocketDebuggerUrl")
                .asText();
        try (TestSocket socket = TestSocket.open(url, "Authorization", "Bearer " + robot.token())) {
            Session leased = new Session(tenant, sessions().getFirst());
            assertThat(leased.name()).startsWith("connect-");
            // Each renewal is a generation, and the third comes when the first lease would have run out.
            eventually().until(() -> leased.resource().getMetadata().getGeneration() > 3);
            assertThat(socket.ask(VERSION)).contains("Chrome/");

            if (Cluster.NATIVE) {
                Cluster.node("pause-api-server", "60");
                eventually().ignoreExceptions().until(() -> {
                    BrowserSession now = leased.resource();
                    return Instant.parse(now.status().expiresAt()).isAfter(Instant.now());
                });
                assertThat(socket.ask(VERSION)).contains("Chrome/");
            }

            Cluster.CLIENT
                    .resourceList(Cluster.pods("porthole-gateway"))
                    .withGracePeriod(1)
                    .delete();

            eventually().untilAsserted(() -> assertThat(sessions()).containsExactly("default"));
            assertThat(socket.closed.exceptionally(_ -> "1006 dropped"))
                    .succeedsWithin(Cluster.PATIENCE)
                    .asString()
                    .as("the gateway died without a goodbye")
                    .startsWith("1006");
        }
    }

    @Test
    @Order(8)
    void perSessionRoutingNeedsNoGatewayAndKeepsTheUrls() throws Exception {
        Map<String, String> urls = session.secret();

        Cluster.install("routing.mode=PerSession", "gateway.api.publicUrl=");

        eventually().until(() -> Cluster.pods("porthole-gateway").isEmpty());
        eventually().until(() -> tenant.children().stream().anyMatch(Ingress.class::isInstance));
        assertThat(session.awaitReady().secret()).isEqualTo(urls);
        assertThat(session.drive()).isEqualTo(Session.DRIVEN);
    }

    private static void expiresUnderAClient(Session expiring) {
        String url = expiring.awaitReady().secret().get("PORTHOLE_CDP_URL");
        try (TestSocket socket = TestSocket.open(url)) {
            expiring.patch("{ttl: 1s}");

            assertThat(socket.closed).succeedsWithin(Cluster.PATIENCE).isEqualTo("1001 The session has expired.");
        }
        eventually().untilAsserted(() -> assertThat(TestSocket.refusal(url)).startsWith("410"));
    }

    private static String cdpUrl() {
        return made.get("cdpUrl").asText();
    }

    private static Account.Answer status(String token) throws Exception {
        return Account.send("GET", made.get("apiUrl").asText() + "/v1/browser/status", token, "");
    }

    private static List<String> sessions() {
        return Cluster.CLIENT.resources(BrowserSession.class).inNamespace(tenant.namespace()).list().getItems().stream()
                .map(it -> it.getMetadata().getName())
                .toList();
    }
}
