package dev.porthole.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The platform team's recipes, taken from the docs as they stand. */
class RecipesIT {
    @BeforeAll
    static void start() {
        Cluster.install();
    }

    @Test
    void aNewTeamRunsBrowsersInItsOwnNamespaceAndWithinItsQuota() throws IOException {
        try (Tenant tenant = new Tenant("team-" + UUID.randomUUID().toString().substring(0, 8))) {
            tenant.apply(Files.readString(Cluster.REPOSITORY.resolve("samples/team/team.yaml"))
                    .replace("shop", tenant.namespace()));
            String member = "kubectl --as ada --as-group %s-developers".formatted(tenant.namespace());

            Cluster.eventually()
                    .untilAsserted(() ->
                            tenant.shell(member + " apply -f " + Cluster.REPOSITORY.resolve("samples/session.yaml")));
            new Session(tenant, "demo").awaitReady();

            assertThat(tenant.shell("""
                            %1$s auth can-i create browsersessions --subresource connect
                            %1$s auth can-i get secrets || true
                            %1$s auth can-i list browsersessions -n default || true""".formatted(member)).lines()).containsExactly("yes", "no", "no");
            assertThat(tenant.session("large", "{pod: {resources: {requests: {memory: 1Gi}, limits: {memory: 19Gi}}}}")
                            .awaitReason("QuotaExceeded")
                            .message())
                    .contains("limits.memory");
        }
    }

    @Test
    void aBackupOfAContextSignsInAnotherNamespacesForks(@TempDir Path folder) throws Exception {
        try (Tenant from = Tenant.create();
                Tenant to = Tenant.create()) {
            from.context("acme", "{}");
            Session holder = from.session("holder", App.spec("context: {name: acme, mode: ReadWrite}"));
            App.signIn(holder.awaitReady(), "ada");
            Cluster.eventually().until(() -> App.copyIn(from, "acme-context").contains("indexedDB"));

            from.shell("cd " + folder + "\n" + block("teams.md", "Backing up a context"));
            holder.delete();
            to.context("acme", "{}");
            to.shell("cd " + folder + "\n" + block("teams.md", "Restoring a context"));

            App.assertSignedIn(
                    to.session("fork", App.spec("context: {name: acme, mode: Fork}"))
                            .awaitReady(),
                    "ada");
        }
    }

    /** The API server's answer to a dry run is what a GitOps tool compares with. */
    @ParameterizedTest
    @ValueSource(strings = {"ingress-nginx", "Envoy Gateway", "EKS", "GKE", "OpenShift"})
    void aPlatformsValuesGiveRoutesThatTheApiServerTakesAsTheyAre(String platform) throws IOException {
        if (platform.contains("Gateway")) {
            Cluster.assumeGatewayApi();
        }
        String route = Command.run(
                        Map.of(),
                        block("platforms.md", platform),
                        List.of(
                                "helm",
                                "template",
                                "porthole",
                                "../helm/porthole",
                                "--namespace=default",
                                "--values=-",
                                "--show-only=templates/gateway-route.yaml"))
                .succeeded();

        String stored = Cluster.kubectl(
                        route, List.of("create", "--dry-run=server", "--warnings-as-errors", "-o", "yaml", "-f", "-"))
                .succeeded();

        YAMLMapper yaml = new YAMLMapper();
        ObjectNode spec = (ObjectNode) yaml.readTree(route).get("spec");
        if (!spec.has("parentRefs")) {
            // The cluster's default.
            spec.putIfAbsent("ingressClassName", spec.textNode("traefik"));
        }
        assertThat(yaml.readTree(stored).get("spec")).isEqualTo(spec);
    }

    /** The first block of code under that heading. */
    private static String block(String page, String heading) throws IOException {
        Matcher block = Pattern.compile("(?s)\n## " + heading + "\n.*?```\\w+\n(.*?)```")
                .matcher(Files.readString(
                        Cluster.REPOSITORY.resolve("docs/platform").resolve(page)));
        assertThat(block.find()).as("%s in %s", heading, page).isTrue();
        return block.group(1);
    }
}
