package dev.porthole.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.operator.api.BrowserContext;
import dev.porthole.operator.api.Condition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Signing in with no person, from the sample's own files. Each test has a user of its own at the one sample site. */
class SignInIT {
    private static final Path SAMPLE = Cluster.REPOSITORY.resolve("samples/sign-in");
    private static final String PASSWORD = "open-sesame-42";

    @BeforeAll
    static void start() {
        Cluster.install();
    }

    @Test
    void aWarmForkArrivesSignedInAndTheContextSignsInAgainWhenTheSiteEndsItsLogin() throws Exception {
        try (Tenant tenant = Tenant.create()) {
            tenant.apply(sample(tenant));
            Session early = tenant.session("early", "{context: {name: shop, mode: Fork}, browser: {headless: true}}");
            assertThat(early.awaitReason("ContextNotSignedIn").message()).contains("BrowserContext shop");

            assertThat(connect(tenant)).isEqualTo("Signed in as " + user(tenant) + ".");
            Cluster.eventually()
                    .until(() -> !tenant.kubectl("get", "bs", "-o", "name").contains("shop-sign-in"));

            early.awaitReady().post("/navigate", Map.of("url", App.URL));
            early.execute("fetch('/logout-everywhere', {method: 'POST'}).then((it) => it.status)");
            early.delete();
            assertThat(connect(tenant)).isEqualTo("You are not signed in.");

            String before = context(tenant).status().signedInAt();
            tenant.kubectl("patch", "bctx", "shop", "--type=merge", "-p", "spec: {signIn: {every: 20s}}");
            Cluster.eventually()
                    .until(() -> !before.equals(context(tenant).status().signedInAt()));
            assertThat(connect(tenant)).isEqualTo("Signed in as " + user(tenant) + ".");

            assertThat(tenant.kubectl("get", "bs,bctx,bpool,pods,events", "-o", "yaml")
                            + Cluster.kubectl("-n", Cluster.SYSTEM, "logs", "deployment/porthole-operator")
                                    .succeeded())
                    .doesNotContain(PASSWORD)
                    .doesNotContainIgnoringCase("obxx");
        }
    }

    @Test
    void aWrongPasswordIsTriedTwiceByAllSessionsTogetherAndACorrectedSecretMendsIt() throws Exception {
        try (Tenant tenant = Tenant.create()) {
            String[] objects = sample(tenant)
                    .replace(PASSWORD, "not-the-one")
                    .replace("every: 1h", "every: 1s")
                    .split("---");
            tenant.apply(objects[0] + "---" + objects[1]);
            Session holder =
                    tenant.session("holder", "{context: {name: shop, mode: ReadWrite}, browser: {headless: true}}");
            Session other = tenant.session("other", "{credentials: [shop-robot], browser: {headless: true}}");

            Cluster.eventually()
                    .untilAsserted(() -> assertThat(signedIn(tenant)).matches("False Rejected .*not tried again.*"));
            assertThat(tenant.kubectl("describe", "bctx", "shop"))
                    .containsPattern("Warning +Rejected .*That password is wrong");
            holder.losePod();
            assertThat(signIn(other.awaitReady()).get("outcome").asText()).isEqualTo("rejected");
            assertThat(Cluster.kubectl("-n", "default", "logs", "deployment/sample-site")
                            .succeeded()
                            .lines())
                    .filteredOn(it -> it.contains(user(tenant)))
                    .hasSize(2);

            tenant.kubectl("patch", "secret", "shop-robot", "-p", "stringData: {password: %s}".formatted(PASSWORD));

            Cluster.eventually()
                    .untilAsserted(() -> assertThat(signedIn(tenant)).startsWith("True SignedIn"));
            // The site takes no code twice, so this session has to wait for the next.
            assertThat(signIn(other).get("outcome").asText()).isEqualTo("signed-in");
            assertThat(tenant.kubectl(
                            "logs", holder.awaitReady().resource().status().podName()))
                    .doesNotContain(PASSWORD);
        }
    }

    @Test
    void whatTheOperatorCannotDoBecomesAHandOff() throws Exception {
        try (Tenant tenant = Tenant.create()) {
            String[] objects = sample(tenant).replaceFirst("  totp: .*\n", "").split("---");
            tenant.apply(objects[0] + "---" + objects[1]);
            Cluster.eventually()
                    .untilAsserted(() -> assertThat(signedIn(tenant))
                            .matches("False NeedsPerson .*no totp.*Session shop-sign-in waits.*"));
            Session checker = new Session(tenant, "shop-sign-in");
            checker.awaitCondition(Condition.HUMAN_NEEDED, "HandoffPending");

            checker.post(
                    "/execute",
                    Map.of(
                            "lane",
                            "sign-in",
                            "expression",
                            "fetch('/login', {method: 'POST', body: 'user=ada&password=%s'}).then((it) => it.status)"
                                    .formatted(PASSWORD)));
            Map<String, String> secret = checker.secret();
            String id = Account.send(
                            "GET",
                            secret.get("PORTHOLE_API_URL") + "/v1/browser/handoffs",
                            secret.get("PORTHOLE_TOKEN"),
                            "")
                    .json()
                    .at("/handoffs/0/id")
                    .asText();
            checker.post("/handoffs/" + id + "/finish", Map.of());

            Cluster.eventually()
                    .untilAsserted(() -> assertThat(signedIn(tenant)).startsWith("True SignedIn A person"));
            assertThat(App.copyIn(tenant, "shop-context")).contains("\"session\"");
        }
    }

    private static String user(Tenant tenant) {
        return "robot-" + tenant.namespace();
    }

    private static String sample(Tenant tenant) throws IOException {
        return Files.readString(SAMPLE.resolve("robot.yaml")).replace("username: robot", "username: " + user(tenant));
    }

    private static String connect(Tenant tenant) {
        String token = tenant.kubectl("create", "token", "shopper", "--audience", "porthole")
                .strip();
        return Command.run(
                        Map.of("NAMESPACE", tenant.namespace(), "TOKEN", token),
                        "",
                        List.of("node", SAMPLE.resolve("account.mjs").toString()))
                .succeeded()
                .strip();
    }

    private static JsonNode signIn(Session session) throws Exception {
        return session.post(
                "/sign-in", Map.of("url", "http://sample-site.default.svc/account", "signedInText", "Sign out"));
    }

    private static BrowserContext context(Tenant tenant) {
        return Cluster.CLIENT
                .resources(BrowserContext.class)
                .inNamespace(tenant.namespace())
                .withName("shop")
                .require();
    }

    private static String signedIn(Tenant tenant) {
        return Condition.find(context(tenant).status().conditions(), Condition.SIGNED_IN)
                .map(it -> String.join(" ", it.status(), it.reason(), it.message()))
                .orElse("");
    }
}
