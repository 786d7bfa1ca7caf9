package dev.porthole.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Pod;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.parallel.Isolated;

/** Who writes, and when, with two replicas of the operator. */
@Isolated("changes the chart's values, and counts every write")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ReplicasIT {
    private static Tenant tenant;
    private static Session session;

    @BeforeAll
    static void start() {
        Cluster.install("operator.replicas=2");
        tenant = Tenant.create();
        tenant.apply("""
                apiVersion: v1
                kind: LimitRange
                metadata: {name: defaults}
                spec: {limits: [{type: Container, default: {ephemeral-storage: 1Gi}, defaultRequest: {ephemeral-storage: 1Mi}}]}
                """);
        session = tenant.session("shop", "{}").awaitReady();
    }

    @AfterAll
    static void stop() {
        tenant.close();
    }

    @Test
    @Order(1)
    void anAddedContainerAndServerDefaultsCauseNoWrite() {
        Pod pod = session.pod();
        assertThat(pod.getSpec().getContainers().getFirst().getResources().getLimits())
                .containsKey("ephemeral-storage");
        // The Event and the first copy of the login state are the last writes of a start.
        Cluster.eventually().until(() -> tenant.kubectl("events").contains("BrowserReady"));
        Cluster.eventually().until(() -> tenant.kubectl("get", "secrets").contains("-logins"));
        List<String> before = writeCounters(operator(true));

        tenant.kubectl(
                "debug",
                pod.getMetadata().getName(),
                "--profile=restricted",
                "--container=sidecar",
                "--image=" + System.getenv("PORTHOLE_CLIENT_IMAGE"),
                "--",
                "true");
        tenant.kubectl("label", "pod", pod.getMetadata().getName(), "mesh=injected");
        tenant.kubectl("annotate", "bs/shop", "service/shop-browser", "touched=yes");
        Cluster.eventually()
                .until(() -> session.pod().getStatus().getEphemeralContainerStatuses().stream()
                        .anyMatch(it -> it.getState().getTerminated() != null));

        assertThat(writeCounters(operator(true))).isNotEmpty().isEqualTo(before);
        assertThat(session.pod().getMetadata().getUid())
                .isEqualTo(pod.getMetadata().getUid());
    }

    @Test
    @Order(2)
    void theStandbyWritesNothingUntilTheLeaderGoesAndThenKeepsTheBrowser() throws Exception {
        assertThat(writeCounters(operator(false))).isEmpty();
        session.execute("window.mark = 'same page'");

        Cluster.kubectl(
                        "-n",
                        Cluster.SYSTEM,
                        "delete",
                        "pod",
                        operator(true).getMetadata().getName())
                .succeeded();
        tenant.kubectl("delete", "secret", "shop-browser");

        // Only an operator that leads can give the agent the new Secret's token.
        Cluster.eventually()
                .ignoreExceptions()
                .untilAsserted(() ->
                        assertThat(session.execute("window.mark").asText()).isEqualTo("same page"));
        assertThat(session.resource().status().restarts()).isZero();
    }

    private static Pod operator(boolean leading) {
        String holder = Cluster.CLIENT
                .leases()
                .inNamespace(Cluster.SYSTEM)
                .withName("porthole-operator")
                .require()
                .getSpec()
                .getHolderIdentity();
        return Cluster.operatorPods().stream()
                .filter(pod -> holder.startsWith(pod.getMetadata().getName() + "_") == leading)
                .findFirst()
                .orElseThrow();
    }

    private static List<String> writeCounters(Pod operator) {
        return Cluster.metrics(operator)
                .lines()
                .filter(line -> line.startsWith("porthole_api_writes_total"))
                .toList();
    }
}
