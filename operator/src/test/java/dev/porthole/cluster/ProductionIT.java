package dev.porthole.cluster;

import static dev.porthole.cluster.Cluster.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.porthole.operator.api.Condition;
import io.fabric8.kubernetes.api.model.Pod;
import java.net.ConnectException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** One release as a shared cluster would have it, from its install to its removal. */
@Isolated("changes the chart's values, and removes the release")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ProductionIT {
    private static final JsonMapper JSON = new JsonMapper();
    private static final String POLICY = "networkpolicy/porthole-browsers";

    @TempDir
    static Path folder;

    private static Tenant shop;
    private static Tenant lab;
    private static Tenant unwatched;
    private static Session sandboxed;
    private static Session pooled;

    @BeforeAll
    static void start() throws Exception {
        shop = Tenant.create();
        lab = Tenant.create();
        unwatched = Tenant.create();
        TlsSite site = TlsSite.issue(folder, "tls.example");
        site.serveIn(lab);
        // Before the operator starts, so that its first list of one namespace could hide the other's.
        shop.context("acme", "{reclaimPolicy: Delete}");
        lab.context("acme", "{}");
        Cluster.install(
                "watchNamespaces={%s,%s}".formatted(shop.namespace(), lab.namespace()),
                "limits.maxTtl=2h",
                "sandbox.installer.enabled=false",
                // No earlier run has left this one on the node.
                "sandbox.seccompProfile=porthole/%s.json".formatted(shop.namespace()),
                "extraCaBundle=" + Files.readString(site.authority()));
        sandboxed = shop.session("sandboxed", "{browser: {sandbox: Required}, context: {name: acme, mode: ReadWrite}}");
        lab.apply(Tenant.manifest("BrowserPool", "warm", "{size: 0}"));
        pooled = lab.session("pooled", "{pool: warm}");
        unwatched.session("ignored", "{}");
    }

    @AfterAll
    static void stop() {
        Cluster.install();
        Stream.of(shop, lab, unwatched).forEach(Tenant::close);
    }

    @Test
    @Order(1)
    void aRequiredSandboxNamesTheMissingProfile() {
        assertThat(sandboxed.awaitReason("SandboxUnavailable").message())
                .contains("seccomp profile porthole/" + shop.namespace(), "sandbox.installer.enabled");
    }

    @Test
    @Order(2)
    void anUpgradeChangesTheCrdsAndKeepsTheBrowser() throws Exception {
        pooled.awaitReady().execute("window.mark = 'same page'");
        Path next = folder.resolve("next");
        Command.run(
                        Map.of(),
                        "",
                        List.of(
                                "cp",
                                "-r",
                                Cluster.REPOSITORY.resolve("helm/porthole").toString(),
                                next.toString()))
                .succeeded();
        Path crd = next.resolve("templates/crds/browsersessions.porthole.dev.yaml");
        Files.writeString(crd, Files.readString(crd).replace("Runs Chromium with no", "A later release has no"));

        Cluster.helm(
                        "upgrade",
                        "porthole",
                        next.toString(),
                        "--reuse-values",
                        "--set",
                        "sandbox.installer.enabled=true")
                .succeeded();
        Cluster.awaitOperator(1);

        assertThat(shop.kubectl("get", "crd", "browsersessions.porthole.dev", "-o", "json"))
                .contains("A later release");
        assertThat(pooled.execute("window.mark").asText()).isEqualTo("same page");
    }

    @Test
    @Order(3)
    void onlyTheWatchedNamespacesAreServedOrOpenToTheAccounts() throws Exception {
        Account robot = Account.with(unwatched, "robot", "porthole-editor", "porthole-connect");
        Account.Answer refusal = robot.call("POST", "/sessions", "{}");

        assertThat(refusal.status()).isEqualTo(404);
        assertThat(refusal.json().get("detail").asText()).contains("watchNamespaces");
        assertThat(unwatched.children()).isEmpty();
        for (String account : List.of("porthole-operator", "porthole-gateway")) {
            String as = "--as=system:serviceaccount:" + Cluster.SYSTEM + ":" + account;
            assertThat(Cluster.kubectl("-n", unwatched.namespace(), "get", "secrets", as)
                            .output())
                    .contains("Forbidden");
        }
        for (Tenant tenant : List.of(shop, lab)) {
            tenant.kubectl("wait", "--for=condition=Ready", "bctx/acme", "--timeout=120s");
        }
    }

    @Test
    @Order(3)
    void theNetworkPolicySelectsTheBrowserAndComesBack() {
        lab.kubectl("delete", POLICY, "--wait=false");

        lab.kubectl("wait", "--for=create", POLICY, "--timeout=120s");
        assertThat(pooled.pod().getMetadata().getLabels())
                .containsAllEntriesOf(Cluster.CLIENT
                        .network()
                        .v1()
                        .networkPolicies()
                        .inNamespace(lab.namespace())
                        .withName("porthole-browsers")
                        .require()
                        .getSpec()
                        .getPodSelector()
                        .getMatchLabels());
    }

    @Test
    @Order(3)
    void escalationsAreRefusedInASessionAndInAPool() {
        lab.apply(Tenant.manifest(
                "BrowserPool", "greedy", "{size: 1, template: {pod: {priorityClassName: system-node-critical}}}"));

        assertThat(lab.session("long", "{ttl: 3h}").awaitReason("NotAllowed").message())
                .contains("limits.maxTtl");
        assertThat(lab.session("heir", "{pool: greedy}")
                        .awaitReason("NotAllowed")
                        .message())
                .contains("limits.priorityClassNames");
        assertThat(lab.children()).filteredOn(Pod.class::isInstance).hasSize(1);
        assertThat(pooled.resource().status().expiresAt()).isNotNull();
    }

    @Test
    @Order(4)
    void theBrowserTrustsTheExtraAuthorityForItsNamesAlone() throws Exception {
        String token = pooled.secret().get("PORTHOLE_TOKEN");
        eventually()
                .untilAsserted(() -> assertThat(pooled.post("/navigate", Map.of("url", "https://tls/"), token)
                                .body())
                        .contains("\"loaded\""));

        assertThat(pooled.execute("document.body.innerText").asText()).isEqualTo("over TLS");
        assertThat(pooled.post("/navigate", Map.of("url", "https://tls." + lab.namespace()), token)
                        .body())
                .contains("ERR_CERT_COMMON_NAME_INVALID");
    }

    @Test
    @Order(5)
    void withTheProfileInstalledChromiumIsSandboxedAndWorks() throws Exception {
        assertThat(sandboxed.awaitReady().resource().status().sandboxed()).isTrue();
        assertThat(sandboxed.drive()).isEqualTo(Session.DRIVEN);
        sandboxed.post("/navigate", Map.of("url", "chrome://sandbox"));
        assertThat(sandboxed.execute("document.body.innerText").asText()).contains("You are adequately sandboxed");
        sandboxed.post("/navigate", Map.of("url", "http://sample-site.default/"));
    }

    @Test
    @Order(6)
    void everyQueryOfTheDashboardAndTheAlertsFindsItsSeries() throws Exception {
        Session second = lab.session("second", "{pool: warm, suspend: true}");
        lab.kubectl("scale", "bpool/warm", "--replicas=1");
        lab.kubectl("wait", "--for=jsonpath={.status.ready}=1", "bpool/warm", "--timeout=120s");
        lab.session(second.name(), "{pool: warm}").awaitReady();
        lab.kubectl("scale", "bpool/warm", "--replicas=0");
        List<Pod> pods = List.of(Cluster.operatorPods().getFirst(), gateways().getFirst(), pooled.pod());

        try (Prometheus prometheus = new Prometheus(folder, pods)) {
            eventually()
                    .ignoreException(ConnectException.class)
                    .untilAsserted(() -> assertThat(prometheus.get("rules").findValues("query"))
                            .isNotEmpty());
            List<String> queries = new ArrayList<>();
            // Without its threshold and its choice of reasons, an alert that is quiet still gives its series.
            prometheus
                    .get("rules")
                    .findValuesAsText("query")
                    .forEach(it -> queries.add(
                            it.replaceFirst(" [<>] [\\d.]+$", "").replaceFirst("_troubled\\{.*?}", "_troubled")));
            JSON.readTree(Cluster.REPOSITORY
                            .resolve("helm/porthole/files/dashboard.json")
                            .toFile())
                    .findValuesAsText("expr")
                    .forEach(it -> queries.add(it.replace("$__rate_interval", "5m")));

            assertThat(queries).hasSizeGreaterThan(20);
            eventually()
                    .untilAsserted(() -> assertThat(queries).allSatisfy(query -> {
                        JsonNode series = prometheus.query(query);
                        assertThat(series).as(query).isNotEmpty();
                        Pattern.compile("by \\((.*?)\\)")
                                .matcher(query)
                                .results()
                                .limit(1)
                                .flatMap(by -> Stream.of(by.group(1).split(", ")))
                                .filter(label -> !label.equals("le"))
                                .forEach(label -> assertThat(series.findValues(label))
                                        .as("%s of %s", label, query)
                                        .isNotEmpty());
                    }));
            assertThat(prometheus.query("porthole_session_refusals_total{reason='NotAllowed'} == 2"))
                    .hasSize(1);
        }
        String manual = Files.readString(Cluster.REPOSITORY.resolve("docs/platform/operations.md"));
        pods.subList(0, 2)
                .forEach(pod -> Pattern.compile("# TYPE (porthole_\\w+?)(_max)? ")
                        .matcher(Cluster.metrics(pod))
                        .results()
                        .forEach(metric -> assertThat(manual).contains("`" + metric.group(1))));
    }

    @Test
    @Order(7)
    void logsAreJsonAndNoCredentialIsInALogAnEventOrAStatus() throws Exception {
        Account robot = Account.with(lab, "robot", "porthole-viewer", "porthole-connect");
        Map<String, String> secret = pooled.secret();
        String root = secret.get("PORTHOLE_TOKEN");
        String control = secret.get("PORTHOLE_VIEW_URL").replaceFirst(".*token=", "");
        String wrong = "ph_" + "w".repeat(43);
        String own =
                robot.call("GET", "/sessions/pooled", "").json().get("token").asText();
        assertThat(pooled.post("/execute", Map.of("expression", "1"), wrong).statusCode())
                .isEqualTo(401);
        // An agent may well paste the link into what it asks of a person.
        pooled.post("/handoffs", Map.of("instruction", "Use " + control), root);
        assertThat(pooled.awaitCondition(Condition.HUMAN_NEEDED, "HandoffPending")
                        .message())
                .contains("Use ***");

        List<String> lines = Stream.of(Cluster.operatorPods(), gateways(), List.of(pooled.pod(), sandboxed.pod()))
                .flatMap(List::stream)
                .flatMap(pod -> Cluster.CLIENT.pods().resource(pod).getLog().lines())
                .toList();
        String objects = Cluster.kubectl("get", "porthole,pods,events", "-A", "-o", "json")
                .succeeded();
        String key = Cluster.CLIENT
                .secrets()
                .inNamespace(Cluster.SYSTEM)
                .withName("porthole-signing-key")
                .require()
                .getData()
                .get("private");

        assertThat(lines)
                .allSatisfy(line ->
                        assertThat(JSON.readTree(line).has("level")).as(line).isTrue());
        assertThat(lines).anyMatch(line -> line.contains("\"audit\",\"message\":\"get\""));
        assertThat(lines).anyMatch(line -> line.contains("\"reason\":\"NotAllowed\""));
        String all = String.join("\n", lines) + objects;
        assertThat(Stream.of(
                        root,
                        own,
                        control,
                        wrong,
                        robot.token(),
                        sandboxed.secret().get("PORTHOLE_TOKEN"),
                        new String(Base64.getDecoder().decode(key), UTF_8),
                        "open-sesame-42"))
                .noneMatch(all::contains);
    }

    @Test
    @Order(8)
    void anUninstallKeepsContextsAndBrowsersForTheNextRelease() throws Exception {
        sandboxed.execute("window.mark = 'same page'");
        String[] kept = {"get", "bs,bctx,pvc", "-o", "jsonpath={..uid}{..deletionTimestamp}"};
        String before = shop.kubectl(kept);

        Cluster.helm("uninstall", "porthole").succeeded();

        assertThat(shop.kubectl(kept)).isEqualTo(before);
        shop.kubectl("get", "secret/acme-context", POLICY);
        Cluster.install();
        eventually()
                .untilAsserted(() ->
                        assertThat(sandboxed.execute("window.mark").asText()).isEqualTo("same page"));
        assertThat(shop.kubectl(kept)).isEqualTo(before);
    }

    private static List<Pod> gateways() {
        return Cluster.pods("porthole-gateway").stream()
                .filter(pod -> !pod.isMarkedForDeletion())
                .toList();
    }
}
