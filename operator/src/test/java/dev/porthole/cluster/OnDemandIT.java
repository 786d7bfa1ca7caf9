package dev.porthole.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.json.JsonMapper;
import io.fabric8.kubernetes.client.LocalPortForward;
import java.net.InetAddress;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** MCP at the gateway, with other people's clients. The tests share the one browser that the first makes. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class OnDemandIT {
    private static final String TABS =
            "{'jsonrpc': '2.0', 'id': 1, 'method': 'tools/call', 'params': {'name': 'browser_tabs'}}";
    private static final String SITE = "http://sample-site.default.svc";

    private static Tenant tenant;
    private static Account agent;

    @BeforeAll
    static void start() {
        Cluster.install();
        tenant = Tenant.create();
        agent = Account.with(tenant, "agent", "porthole-agent");
    }

    @AfterAll
    static void stop() {
        tenant.close();
    }

    @Test
    @Order(1)
    void listingToolsStartsNoBrowserAndTwoFirstCallsThroughTwoReplicasMakeOne() throws Exception {
        assertThat(agent.call("POST", "/mcp", "{'jsonrpc': '2.0', 'id': 1, 'method': 'tools/list'}")
                        .json()
                        .at("/result/tools")
                        .findValuesAsText("name"))
                .contains("browser_navigate", "ask_human")
                .doesNotContain("browser_execute");
        assertThat(textOf("?pool=absent")).startsWith("not-found:").contains("absent");
        assertThat(textOf("?credential=absent")).startsWith("not-found:").contains("absent");
        assertThat(browsers()).isEmpty();

        List<LocalPortForward> replicas = Cluster.pods("porthole-gateway").stream()
                .filter(pod -> !pod.isMarkedForDeletion())
                .map(pod -> Cluster.CLIENT.pods().resource(pod).portForward(8000, InetAddress.getLoopbackAddress(), 0))
                .toList();
        try {
            List<CompletableFuture<HttpResponse<String>>> calls = replicas.stream()
                    .map(replica -> Session.HTTP.sendAsync(
                            HttpRequest.newBuilder(URI.create(
                                            agent.url("/mcp?wait=120").replace(":18080", ":" + replica.getLocalPort())))
                                    .header("Authorization", "Bearer " + agent.token())
                                    .POST(HttpRequest.BodyPublishers.ofString(TABS.replace('\'', '"')))
                                    .build(),
                            HttpResponse.BodyHandlers.ofString()))
                    .toList();
            assertThat(calls)
                    .hasSize(2)
                    .allSatisfy(call -> assertThat(call.join().body()).contains("\"isError\":false"));
        } finally {
            for (LocalPortForward replica : replicas) {
                replica.close();
            }
        }

        assertThat(browsers()).hasSize(1);
        assertThat(browser().resource().spec()).extracting("idleTimeout", "ttl").containsExactly("600s", "86400s");
    }

    @Test
    @Order(2)
    void theRoleGivesItsOwnBrowsersAndNothingElse() throws Exception {
        Account editor = Account.with(tenant, "editor", "porthole-editor", "porthole-connect");

        assertThat(editor.call("POST", "/mcp", TABS).status()).isEqualTo(403);
        assertThat(agent.call("GET", "/sessions/" + browser().name(), "").status())
                .isEqualTo(403);
        assertThat(Account.send("POST", Cluster.API + "/v1/namespaces/default/mcp", agent.token(), TABS)
                        .status())
                .isEqualTo(403);
        assertThat(textOf("?context=shop")).startsWith("already-active:").contains("has no context");
        assertThat(agent.call("POST", "/mcp?browser=new&lane=a%20b", TABS).status())
                .isEqualTo(400);
        assertThat(agent.call("POST", "/mcp?colour=red", TABS).status()).isEqualTo(400);
        assertThat(browsers()).hasSize(1);
    }

    @Test
    @Order(3)
    void theOfficialTypeScriptClientsSignIn() {
        assertThat(Session.script("on-demand.mjs", variables()))
                .containsExactly(
                        "with sessions: Signed in as **ada**.",
                        "lanes: default, default",
                        "the next session: default, Signed in as **ada**.",
                        "stateless: Signed in as **bob**.",
                        "link: %s/takeover/%s/%s?lane=new"
                                .formatted(
                                        Cluster.API,
                                        tenant.namespace(),
                                        browser().name()));
    }

    @Test
    @Order(4)
    void theOfficialPythonClientAndLangChainSignIn() {
        assertThat(python("mcp", "official_client.py", variables())).contains("2026-07-28", "Signed in as **cyd**.");
        assertThat(python("agents", "langchain_client.py", variables()))
                .contains("Signed in as **dee**.", "at once: 3 of 3");
    }

    @Test
    @Order(5)
    void anIdleBrowserWakesWithItsPageAndAnExpiredOneIsReplaced() throws Exception {
        Session session = browser();
        session.patch("{idleTimeout: 1s}");
        session.awaitReason("Idle");
        session.patch("{idleTimeout: 10m}");
        session.awaitNoPod();
        assertThat(textOf("?wait=120")).contains("Porthole sample site");

        String uid = session.resource().getMetadata().getUid();
        session.patch("{ttl: 1s}");
        Cluster.eventually().until(() -> !tenant.kubectl("get", "bs").contains("Ready"));
        assertThat(textOf("?wait=120")).contains("tabs").doesNotContain("Porthole sample site");
        assertThat(session.resource().getMetadata().getUid()).isNotEqualTo(uid);
    }

    @Test
    @Order(6)
    void theOfficialConformanceSuitePasses() {
        assertThat(Session.script("conformance.mjs", variables())).containsExactly("[]");
    }

    @Test
    @Order(7)
    void browserUseSignsInThroughConnect() {
        browser().delete();
        Account robot = Account.with(tenant, "robot", "porthole-editor", "porthole-connect")
                .forPorthole();

        assertThat(python(
                        "agents",
                        "browser_use_client.py",
                        Map.of(
                                "SITE",
                                SITE,
                                "PORTHOLE_CDP_URL",
                                robot.connectUrl().replaceFirst("^http", "ws"))))
                .contains("Signed in as eve");
    }

    private static String textOf(String query) throws Exception {
        HttpResponse<String> answer = Session.HTTP.send(
                HttpRequest.newBuilder(URI.create(agent.url("/mcp" + query)))
                        .header("Authorization", "Bearer " + agent.token())
                        .POST(HttpRequest.BodyPublishers.ofString(TABS.replace('\'', '"')))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        // A slow call comes as an event stream.
        return new JsonMapper()
                .readTree(answer.body().substring(answer.body().indexOf('{')))
                .at("/result/content/0/text")
                .asText(answer.body());
    }

    private static List<String> browsers() {
        return tenant.kubectl("get", "bs", "-o", "jsonpath={range .items[*]}{.metadata.name}{'\\n'}{end}")
                .lines()
                .toList();
    }

    private static Session browser() {
        return new Session(tenant, browsers().getFirst());
    }

    private static Map<String, String> variables() {
        return Map.of("PORTHOLE_MCP_URL", agent.url("/mcp"), "PORTHOLE_AGENT_TOKEN", agent.token(), "SITE", SITE);
    }

    private static String python(String environment, String script, Map<String, String> variables) {
        Map<String, String> all = new HashMap<>(variables);
        // browser-use would report its use, and look for a newer version.
        all.putAll(Map.of(
                "ANONYMIZED_TELEMETRY",
                "false",
                "BROWSER_USE_VERSION_CHECK",
                "false",
                "BROWSER_USE_DISABLE_EXTENSIONS",
                "1",
                "NO_PROXY",
                "*",
                "no_proxy",
                "*"));
        return Command.run(
                        all,
                        "",
                        List.of(
                                System.getenv("PORTHOLE_CLIENTS") + "/" + environment + "/bin/python",
                                "-B",
                                "src/test/python/" + script))
                .succeeded();
    }
}
