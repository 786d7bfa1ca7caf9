package dev.porthole.cluster;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import java.io.File;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;

/** The one cluster of a test run, with the packaged chart installed under its own RBAC. */
final class Cluster {
    static final Path REPOSITORY = Path.of("..").toAbsolutePath().normalize();
    static final Duration PATIENCE = Duration.ofMinutes(2);
    static final boolean NATIVE = !"k3s".equals(System.getenv("PORTHOLE_CLUSTER"));
    static final String SYSTEM = "porthole-system";
    /** The origin of the gateway's own routes. */
    static final String API = "http://localhost:18080";

    private static final String KUBECONFIG =
            requireNonNull(System.getenv("KUBECONFIG"), "KUBECONFIG is not set: run hack/dev test cluster");
    static final KubernetesClient CLIENT = new KubernetesClientBuilder()
            .withConfig(new ConfigBuilder(Config.fromKubeconfig(new File(KUBECONFIG)))
                    // Browsers that start at once can starve the API server for longer than the default.
                    .withRequestTimeout((int) PATIENCE.toMillis())
                    .build())
            .build();

    private static List<String> installed;

    static {
        // A cluster that outlives the run gets its everyday values back.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> helmUpgrade(List.of())));
    }

    private Cluster() {}

    /** For a test that needs an operator, and does not care about its values. */
    static synchronized void installAny() {
        if (installed == null || installed.contains("operator.replicas=0")) {
            install();
        }
    }

    /** Installs the chart with the tests' values and these on top, unless it is so already. */
    static synchronized void install(String... values) {
        if (List.of(values).equals(installed)) {
            return;
        }
        installed = null;
        List<String> options = new ArrayList<>(
                List.of("--values", "src/test/resources/cluster-values.yaml", "--wait", "--timeout=180s"));
        Stream.of(values).forEach(value -> options.addAll(List.of("--set", value)));
        helmUpgrade(options).succeeded();
        awaitOperator(replicas(values));
        awaitGateway(List.of(values));
        installed = List.of(values);
    }

    static void awaitOperator(int replicas) {
        kubectl("-n", SYSTEM, "rollout", "status", "deployment/porthole-operator", "--timeout=180s")
                .succeeded();
        // Until it is gone, the old operator may still lead, with the old values.
        eventually()
                .untilAsserted(() -> assertThat(operatorPods())
                        .noneMatch(Pod::isMarkedForDeletion)
                        .hasSize(replicas));
    }

    /** The ingress learns of the gateway's route and replicas a moment after they are there. */
    private static void awaitGateway(List<String> values) {
        if (values.stream().anyMatch(it -> it.startsWith("gateway.api.publicUrl="))) {
            return;
        }
        kubectl("-n", SYSTEM, "rollout", "status", "deployment/porthole-gateway", "--timeout=180s")
                .succeeded();
        HttpRequest anonymous = HttpRequest.newBuilder(URI.create(API + "/v1/namespaces/default/sessions"))
                .timeout(Duration.ofSeconds(5))
                .build();
        eventually()
                .ignoreExceptions()
                .until(() -> Session.HTTP
                                .send(anonymous, HttpResponse.BodyHandlers.discarding())
                                .statusCode()
                        == 401);
    }

    private static int replicas(String... values) {
        return Stream.of(values)
                .filter(value -> value.startsWith("operator.replicas="))
                .mapToInt(value -> Integer.parseInt(value.split("=")[1]))
                .findFirst()
                .orElse(1);
    }

    static String metrics(Pod pod) {
        String namespace = pod.getMetadata().getNamespace();
        return CLIENT.raw("/api/v1/namespaces/%s/pods/%s:%s/proxy/metrics"
                .formatted(namespace, pod.getMetadata().getName(), namespace.equals(SYSTEM) ? 8080 : 2468));
    }

    static List<Pod> operatorPods() {
        return pods("porthole-operator");
    }

    static List<Pod> pods(String deployment) {
        return CLIENT.pods()
                .inNamespace(SYSTEM)
                .withLabel("app.kubernetes.io/name", deployment)
                .list()
                .getItems();
    }

    static Command kubectl(String... arguments) {
        return kubectl("", List.of(arguments));
    }

    static Command kubectl(String input, List<String> arguments) {
        return Command.run(
                Map.of("KUBECONFIG", KUBECONFIG),
                input,
                Stream.concat(Stream.of("kubectl"), arguments.stream()).toList());
    }

    /** Runs a program that talks to this cluster. */
    static Command run(String... command) {
        return Command.run(Map.of("KUBECONFIG", KUBECONFIG), "", List.of(command));
    }

    /** No registry has the Gateway API's CRDs, so not even CI can count on them. */
    static void assumeGatewayApi() {
        assumeTrue(
                kubectl("-n", "default", "get", "gateways.gateway.networking.k8s.io", "web")
                                .exitCode()
                        == 0,
                "this cluster has no Gateway default/web: see GATEWAY_API_CRDS in docs/project/developing.md");
    }

    static void needsNativeNode(String because) {
        Command.need(NATIVE, because);
    }

    /** A file of the native node's, such as its authority's certificate. */
    static String nodeFile(String name) {
        return Path.of(KUBECONFIG).resolveSibling(name).toString();
    }

    /** One of the native node's own commands. */
    static void node(String... arguments) {
        run(Stream.concat(Stream.of(REPOSITORY.resolve("hack/cluster/native").toString()), Stream.of(arguments))
                        .toArray(String[]::new))
                .succeeded();
    }

    static ConditionFactory eventually() {
        return await().atMost(PATIENCE).pollDelay(Duration.ZERO).pollInterval(Duration.ofMillis(200));
    }

    /** For a test that upgrades or removes the release itself. The next install starts afresh. */
    static synchronized Command helm(String... arguments) {
        installed = null;
        return Command.run(
                Map.of("KUBECONFIG", KUBECONFIG),
                "",
                Stream.concat(Stream.of("helm", "--namespace", SYSTEM), Stream.of(arguments))
                        .toList());
    }

    private static Command helmUpgrade(List<String> options) {
        File[] charts = REPOSITORY.resolve("target/chart").toFile().listFiles();
        assertThat(charts)
                .as("the packaged chart, which hack/dev test cluster makes")
                .hasSize(1);
        List<String> command = new ArrayList<>(List.of(
                "helm",
                "upgrade",
                "--install",
                "porthole",
                charts[0].toString(),
                "--namespace",
                SYSTEM,
                "--create-namespace",
                "--history-max",
                "3",
                "--values",
                REPOSITORY.resolve("target/dev-values.yaml").toString()));
        command.addAll(options);
        return Command.run(Map.of("KUBECONFIG", KUBECONFIG), "", command);
    }
}
