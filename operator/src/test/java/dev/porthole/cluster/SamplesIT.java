package dev.porthole.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The samples that need a cluster, run as their README says. */
class SamplesIT {
    @BeforeAll
    static void start() {
        Cluster.install();
    }

    @Test
    void thePlaywrightJobSignsIn() {
        try (Tenant tenant = Tenant.create()) {
            tenant.apply(tenant.kubectl("kustomize", sample("playwright-job"))
                    .replace("your-playwright-client", System.getenv("PORTHOLE_CLIENT_IMAGE")));
            tenant.kubectl("wait", "--for=condition=Complete", "job/sign-in", "--timeout=3m");

            assertThat(tenant.kubectl("logs", "-l", "batch.kubernetes.io/job-name=sign-in"))
                    .contains("Signed in as job.");
        }
    }

    @Test
    void theConnectUrlGivesABrowserOfThePool() {
        try (Tenant tenant = Tenant.create()) {
            tenant.kubectl("apply", "-f", sample("connect/pool.yaml"));
            tenant.kubectl("wait", "--for=condition=Ready", "bpool/ci", "--timeout=3m");
            assertThat(health(tenant, "bpool/ci")).containsExactly("BrowserPool ci: Healthy");
            String token = tenant.kubectl("create", "token", "ci", "--audience", "porthole")
                    .strip();

            assertThat(Command.run(
                                    Map.of("NAMESPACE", tenant.namespace(), "TOKEN", token),
                                    "",
                                    List.of("node", sample("connect/connect.mjs")))
                            .succeeded())
                    .isEqualTo("Porthole sample site\n");
        }
    }

    @Test
    void theGitOpsFolderBecomesHealthyAndStaysInSync() throws IOException {
        try (Tenant tenant = Tenant.create()) {
            tenant.kubectl("apply", "--server-side", "-k", sample("gitops/app"));
            tenant.session("off", "{suspend: true}").awaitReason("Suspended");
            tenant.session("early", "{context: {name: absent, mode: ReadWrite}}")
                    .awaitReason("ContextNotFound");
            tenant.session("refused", "{browser: {args: [--not-allowed]}}").awaitReason("NotAllowed");
            new Session(tenant, "support").awaitReady();

            assertThat(health(tenant, "bctx/support", "bs/support", "bs/off", "bs/early", "bs/refused"))
                    .containsExactly(
                            "BrowserContext support: Healthy",
                            "BrowserSession support: Healthy",
                            "BrowserSession off: Suspended",
                            "BrowserSession early: Progressing",
                            "BrowserSession refused: Degraded");
            assertThat(tenant.kubectl("diff", "--server-side", "-k", sample("gitops/app")))
                    .isEmpty();

            Session support = new Session(tenant, "support");
            support.patch("{idleTimeout: 1s}");
            support.awaitReason("Idle");
            JsonNode rules = new YAMLMapper()
                    .readTree(new File(sample("gitops/flux.yaml")))
                    .at("/spec/healthCheckExprs/0");
            String input =
                    "{\"rules\": %s, \"objects\": %s}".formatted(rules, tenant.kubectl("get", "bs", "-o", "json"));
            assertThat(Command.run(Map.of(), input, List.of("node", "src/test/js/flux-health.mjs"))
                            .succeeded()
                            .lines())
                    .containsExactly("early: inProgress", "off: current", "refused: failed", "support: current");
        }
    }

    private static List<String> health(Tenant tenant, String... objects) {
        tenant.kubectl("create", "configmap", "argocd-cm");
        tenant.kubectl("patch", "configmap", "argocd-cm", "--patch-file", sample("gitops/argocd-health.yaml"));
        String list = tenant.kubectl(("get -o json configmap/argocd-cm " + String.join(" ", objects)).split(" "));
        return Command.run(Map.of(), list, List.of("node", "src/test/js/argo-health.mjs"))
                .succeeded()
                .lines()
                .toList();
    }

    private static String sample(String path) {
        return Cluster.REPOSITORY.resolve("samples").resolve(path).toString();
    }
}
