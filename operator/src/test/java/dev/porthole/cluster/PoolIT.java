package dev.porthole.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.porthole.operator.api.Condition;
import dev.porthole.operator.kube.Labels;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** One pool of real browsers, through its life. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class PoolIT {
    private static Tenant tenant;

    @BeforeAll
    static void start() {
        Cluster.install();
        tenant = Tenant.create();
    }

    @AfterAll
    static void stop() {
        tenant.close();
    }

    @Test
    @Order(1)
    void aSessionWaitsForItsPoolAndStartsColdFromAnEmptyOnesTemplate() throws Exception {
        tenant.context("acme", "{}");
        Session cold = tenant.session("cold", "{pool: ci}");
        assertThat(cold.awaitReason("PoolNotFound").message()).contains("BrowserPool ci");

        tenant.pool("ci", template(0, 640));

        assertThat(cold.awaitReady().execute("innerWidth").asInt()).isEqualTo(640);
        cold.delete();
    }

    @Test
    @Order(2)
    void aForkTakesAWarmPodAndArrivesSignedIn() throws Exception {
        tenant.kubectl("scale", "bpool/ci", "--replicas=1");
        Session holder = tenant.session("holder", App.spec("context: {name: acme, mode: ReadWrite}"));
        App.signIn(holder.awaitReady(), "ada");
        holder.patch("{suspend: true}");
        holder.awaitReason("Suspended");
        holder.awaitNoPod();
        tenant.awaitWarm("ci", 1);
        Pod spare = spare();

        Session fork = tenant.session(
                        "fork", "{pool: ci, url: '%s', context: {name: acme, mode: Fork}}".formatted(App.URL))
                .awaitReady();

        App.assertSignedIn(fork, "ada");
        assertThat(fork.pod().getMetadata().getUid())
                .isEqualTo(spare.getMetadata().getUid());
        assertThat(fork.pod().getMetadata().getLabels()).doesNotContainKey(Labels.POOL_UID);
        fork.awaitCondition(Condition.UP_TO_DATE, "PodCurrent");
        Cluster.eventually()
                .until(() -> tenant.kubectl("get", "endpointslices")
                        .contains(spare.getStatus().getPodIP()));
        assertThat(Cluster.metrics(Cluster.operatorPods().getFirst()))
                .contains(Stream.of("hit", "miss")
                        .map(result ->
                                "porthole_pool_claims_seconds_count{namespace=\"%s\",pool=\"ci\",result=\"%s\"} 1"
                                        .formatted(tenant.namespace(), result))
                        .toList());
    }

    @Test
    @Order(3)
    void aNewTemplateReplacesThePoolsPodsAndALostPodIsReplacedWarm() throws Exception {
        Session fork = new Session(tenant, "fork");
        tenant.pool("ci", template(1, 800));
        fork.awaitCondition(Condition.UP_TO_DATE, "AwaitingNextPod");
        assertThat(fork.execute("innerWidth").asInt()).isEqualTo(640);
        tenant.awaitWarm("ci", 1);
        String spare = spare().getMetadata().getName();

        fork.losePod();

        assertThat(fork.resource().status().podName()).isEqualTo(spare);
        assertThat(fork.execute("innerWidth").asInt()).isEqualTo(800);
        App.assertSignedIn(fork, "ada");
    }

    @Test
    @Order(4)
    void deletingThePoolLeavesItsSessionsRunning() throws Exception {
        Session fork = new Session(tenant, "fork");

        tenant.kubectl("delete", "bpool/ci");

        Cluster.eventually().until(() -> tenant.pods(Labels.POOL_UID).isEmpty());
        fork.awaitCondition(Condition.UP_TO_DATE, "PoolNotFound");
        assertThat(fork.execute("innerWidth").asInt()).isEqualTo(800);
    }

    private static String template(int size, int width) {
        return "{size: %s, template: {browser: {headless: true, width: %s, height: 480}}}".formatted(size, width);
    }

    private static Pod spare() {
        List<Pod> spares = tenant.pods(Labels.POOL_UID);
        assertThat(spares).hasSize(1);
        return spares.getFirst();
    }
}
