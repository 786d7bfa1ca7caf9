package dev.porthole.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.porthole.operator.api.Condition;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** One session's life, with a real store and two webhooks. */
@Isolated("changes the chart's values, and restarts the operator")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ArchiveIT {
    private static final String SIGNING_KEY = "whsec_dGhlLXNpZ25pbmcta2V5LW9mLXRoZS10ZXN0cw==";
    private static final String PASSWORD = "open-sesame-42";
    private static final String FILE = "Übersicht 1.csv";

    /** It refuses the first post to /own, and prints each that it takes. */
    private static final String RECEIVER =
            "let refused; https.createServer(process.env, async (it, out) => { const body = await require('stream/consumers').text(it);"
                    + " if (it.url == '/own' && !refused) return refused = out.writeHead(503).end();"
                    + " console.log(JSON.stringify([it.url, it.headers, body, Date.now()])); out.end() }).listen(8443)";

    private static Tenant tenant;
    private static Store store;
    private static Session shop;
    private static Account owner;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        Cluster.installAny();
        tenant = Tenant.create();
        store = Store.startIn(tenant);
        String host = "tls." + tenant.namespace() + ".svc";
        TlsSite receiver = TlsSite.issue(folder, host);
        receiver.serveIn(tenant, 443, 8443, RECEIVER);
        Cluster.kubectl(
                        """
                apiVersion: v1
                kind: Secret
                metadata: {name: outside}
                stringData: {AWS_ACCESS_KEY_ID: %s, AWS_SECRET_ACCESS_KEY: %s, url: "https://%s/chart", signingKey: "%s"}
                """.formatted(Store.KEY_ID, Store.KEY, host, SIGNING_KEY),
                        List.of("-n", Cluster.SYSTEM, "apply", "-f", "-"))
                .succeeded();
        tenant.kubectl(
                "create",
                "secret",
                "generic",
                "chat",
                "--from-literal=url=https://" + host + "/own",
                "--from-literal=signingKey=" + SIGNING_KEY);
        tenant.kubectl("label", "secret", "chat", "porthole.dev/notifications=true");
        Cluster.install(
                "archive.endpoint=" + store.endpoint(),
                "archive.bucket=" + Store.BUCKET,
                "archive.prefix=porthole/",
                "archive.credentialsSecret=outside",
                "notifications.webhookSecret=outside",
                "extraCaBundle=" + Files.readString(receiver.authority()));
        shop = tenant.session(
                "shop",
                "{url: 'http://sample-site.default.svc/login', timeline: {screenshots: true}, browser: {width: 800, height: 600}}");
        owner = Account.with(tenant, "owner", "porthole-editor", "porthole-connect");
        store.makeBucket();
        tenant.kubectl("wait", "--for=condition=Ready", "pod/tls", "--timeout=120s");
        shop.awaitReady();
    }

    @AfterAll
    static void stop() {
        tenant.close();
    }

    @Test
    @Order(1)
    void aStoreThatIsDownDelaysNoActionAndShowsUntilItIsBack() throws Exception {

        String recording = call("POST", "/recordings", "{}").get("id").asText();
        download(shop, FILE, "a,b");
        download(shop, "deleted.txt", "gone");
        call("DELETE", "/files/deleted.txt", "");
        call("POST", "/recordings/" + recording + "/stop", "{}");

        assertThat(shop.awaitCondition("Archived", "ArchiveFailed").message()).contains("store does not answer");
        assertThat(Cluster.metrics(Cluster.operatorPods().getFirst()))
                .containsPattern("porthole_archive_failures_total [1-9]");
        store.open();
        Cluster.eventually()
                .until(() -> Condition.find(shop.resource().status().conditions(), "Archived")
                        .isEmpty());
    }

    @Test
    @Order(2)
    void aHandoffReachesEachWebhookOnceSignedThoughTheOperatorRestarts() throws Exception {
        shop.execute("user.focus()");
        JsonNode handoff = call("POST", "/handoffs", "{\"instruction\": \"Sign in <b>now</b>\"}");
        Cluster.eventually().until(() -> posts().size() == 2);
        long delay = new JsonMapper().readTree(posts().getFirst()).get(3).asLong()
                - Instant.parse(handoff.get("createdAt").asText()).toEpochMilli();
        System.out.println("The hand-off reached the chart's webhook after " + delay + " ms.");
        Cluster.kubectl("-n", Cluster.SYSTEM, "delete", "pod", "-l", "app.kubernetes.io/name=porthole-operator")
                .succeeded();
        Cluster.awaitOperator(1);

        String link = new JsonMapper()
                .readTree(new JsonMapper().readTree(posts().getFirst()).get(2).asText())
                .get("url")
                .asText();
        Session.script(
                "named-person.mjs",
                Map.of(
                        "LINK",
                        link,
                        "TOKEN",
                        Account.with(tenant, "hal", "porthole-helper").token(),
                        "PASSWORD",
                        PASSWORD));
        tenant.context("acme", "{signIn: {credential: absent, url: 'https://acme.example', signedInText: Hello}}");
        Cluster.eventually()
                .until(() -> posts().size() >= 6
                        && tenant.kubectl("get", "browsercontext", "acme", "-o", "yaml")
                                .contains("reason: Posted"));

        String person = "system:serviceaccount:" + tenant.namespace() + ":hal";
        assertThat(link).isEqualTo("%s/takeover/%s/shop?lane=default".formatted(Cluster.API, tenant.namespace()));
        assertThat(Session.script(
                        "webhook-posts.mjs", Map.of("POSTS", String.join("\n", posts()), "SIGNING_KEY", SIGNING_KEY)))
                .containsExactlyInAnyOrderElementsOf(Stream.of("/chart ", "/own ")
                        .flatMap(path -> Stream.of(
                                path + "handoff.started",
                                path + "handoff.ended done " + person,
                                path + "context.signed-out"))
                        .toList());
    }

    @Test
    @Order(3)
    void anIdleSessionWakesWithItsFilesAndItsTimeline() throws Exception {
        download(shop, "leak.txt", "The password is " + PASSWORD);
        assertThat(text("/files/leak.txt")).endsWith(PASSWORD);
        shop.patch("{idleTimeout: 1s}");
        shop.awaitReason("Idle");
        shop.patch("{idleTimeout: 1h}");
        shop.awaitNoPod();

        assertThat(call("GET", "/files", "").findValuesAsText("name")).containsExactly(FILE);
        assertThat(text("/files/%C3%9Cbersicht%201.csv")).isEqualTo("a,b");
        assertThat(call("GET", "/recordings", "").findValuesAsText("state")).containsExactly("finished");
        assertThat(call("GET", "/timeline", "").findValuesAsText("kind")).contains("handoff", "download");
    }

    @Test
    @Order(4)
    void theOverviewShowsAnEndedSessionsTimelineFileAndVideoAndNoPasswordIsInTheBucket() throws Exception {
        String uid = shop.resource().getMetadata().getUid();
        assertThat(owner.call("GET", "/archive", "").json().get("sessions")).isEmpty();
        shop.post("/press", Map.of("key", "Escape"));
        shop.patch("{ttl: 1s, deleteAfterExpiry: true}");
        Cluster.eventually().until(() -> tenant.kubectl("get", "bs").contains("No resources"));

        Map<String, String> reader = Map.of(
                "GATEWAY",
                Cluster.API,
                "NAMESPACE",
                tenant.namespace(),
                "TOKEN",
                owner.token(),
                "FILE",
                FILE,
                "MODULE",
                "test_archive");
        assertThat(Session.script("gateway-python.mjs", reader)).contains("passed: 1");
        assertThat(Session.script("archive.mjs", reader))
                .containsExactly(
                        "finished by: " + tenant.namespace() + ":hal",
                        "the last action: Escape",
                        "file: a,b",
                        "video: 1a45dfa3",
                        "faults: []");
        assertThat(Account.with(tenant, "viewer", "porthole-viewer", "porthole-helper")
                        .call("GET", "/archive/" + uid + "/timeline", "")
                        .status())
                .isEqualTo(403);
        assertThat(owner.call("GET", "/archive/" + uid + "/files/absent", "").status())
                .isEqualTo(404);
        HttpResponse<String> file = Session.HTTP.send(
                HttpRequest.newBuilder(URI.create(owner.url("/archive/" + uid + "/files/deleted.txt")))
                        .header("Authorization", "Bearer " + owner.token())
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        assertThat(file.body()).isEqualTo("gone");
        assertThat(file.headers().map().toString()).contains("attachment", "sandbox");

        Map<String, String> objects = store.objects();
        assertThat(objects.keySet())
                .allMatch(key -> key.startsWith("porthole/" + tenant.namespace() + "/"))
                .anyMatch(key -> key.endsWith("leak.txt"));
        assertThat(objects)
                .allSatisfy((key, bytes) ->
                        assertThat(bytes.contains(PASSWORD)).as(key).isFalse());
    }

    @Test
    @Order(5)
    void aSessionThatIsDeletedAtOnceStillLeavesItsLastStep() throws Exception {
        Session brief = tenant.session("brief", "{browser: {headless: true}}").awaitReady();
        String uid = brief.resource().getMetadata().getUid();
        brief.post("/press", Map.of("key", "End"));
        brief.delete();

        Cluster.eventually()
                .untilAsserted(() -> assertThat(owner.call("GET", "/archive/" + uid + "/timeline", "")
                                .json()
                                .findValuesAsText("key"))
                        .containsExactly("End"));
    }

    @Test
    @Order(6)
    void anEarlierNamespaceOfThisNameLeavesItsArchiveOnlyByAnAnnotation() throws Exception {
        String uid = "0b0e4d0c-5a39-4a53-9d3f-2f7f0c6e8a11";
        String folder = "porthole/" + tenant.namespace() + "/";
        store.put(folder + "index/8999999999_" + uid + "_earlier", "");
        store.put(
                folder + uid + "/session.json",
                "{\"version\": 1, \"name\": \"earlier\", \"createdAt\": \"2001-09-09T01:46:40Z\", \"present\": []}");
        assertThat(owner.call("GET", "/archive", "").json().findValuesAsText("name"))
                .contains("shop")
                .doesNotContain("earlier");
        assertThat(owner.call("GET", "/archive/" + uid, "").status()).isEqualTo(404);

        tenant.kubectl("annotate", "namespace", tenant.namespace(), "porthole.dev/inherit-archive=true");
        assertThat(owner.call("GET", "/archive", "").json().findValuesAsText("name"))
                .endsWith("earlier");
        assertThat(owner.call("GET", "/archive/" + uid, "").status()).isEqualTo(200);
    }

    private static void download(Session session, String name, String content) throws Exception {
        session.execute(
                "Object.assign(document.createElement('a'), {href: 'data:text/plain,%s', download: '%s'}).click()"
                        .formatted(content, name));
        Cluster.eventually()
                .until(() -> call("GET", "/files", "")
                        .get("files")
                        .findValuesAsText("name")
                        .contains(name));
    }

    private static List<String> posts() {
        return tenant.kubectl("logs", "tls").lines().toList();
    }

    private static JsonNode call(String method, String route, String body) throws Exception {
        Account.Answer answer = Account.send(
                method,
                shop.secret().get("PORTHOLE_API_URL") + "/v1/browser" + route,
                shop.secret().get("PORTHOLE_TOKEN"),
                body);
        assertThat(answer.status()).as("%s", answer.json()).isLessThan(300);
        return answer.json();
    }

    private static String text(String route) throws Exception {
        return Session.HTTP
                .send(
                        HttpRequest.newBuilder(
                                        URI.create(shop.secret().get("PORTHOLE_API_URL") + "/v1/browser" + route))
                                .header(
                                        "Authorization",
                                        "Bearer " + shop.secret().get("PORTHOLE_TOKEN"))
                                .build(),
                        HttpResponse.BodyHandlers.ofString())
                .body();
    }
}
