package dev.porthole.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.api.Reason;
import dev.porthole.operator.kube.Labels;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.client.dsl.Resource;
import java.io.ByteArrayInputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** Many sessions at once at a pool of simulated pods, and a few at a pool of real ones, while the operator is killed twice. */
@Isolated("kills the operator")
class ClaimsIT {
    private static final int CLAIMS = 200;
    private static final int AT_ONCE = 20;

    @Test
    void everySessionGetsOnePodOfItsOwnAndNothingIsLeftOver() throws Exception {
        Cluster.install();
        try (Tenant many = Tenant.create();
                Tenant few = Tenant.create();
                Census ofMany = new Census(many);
                Census ofFew = new Census(few)) {
            Cluster.run(
                            Cluster.REPOSITORY
                                    .resolve("hack/bench/simulator/install")
                                    .toString(),
                            many.namespace(),
                            "2")
                    .succeeded();
            many.pool("ci", """
            {size: 5, template: {pod: {nodeSelector: {porthole.dev/simulated: %s},
              tolerations: [{key: porthole.dev/simulated, operator: Exists}]}}}""".formatted(many.namespace()));
            few.pool("ci", "{size: 1, template: {browser: {headless: true, width: 640, height: 480}}}");
            many.awaitWarm("ci", 5);
            few.awaitWarm("ci", 1);

            claimWhileKilling(many, few, ofMany);

            assertOneEach(many, ofMany, CLAIMS, 5);
            assertOneEach(few, ofFew, 3, 1);
            assertThat(many.pods(Labels.SESSION_UID))
                    .as("warm starts")
                    .filteredOn(pod -> Labels.annotation(pod, Labels.POOL).isPresent())
                    .hasSizeGreaterThan(5);
            String offered = many.kubectl(
                    "get",
                    "--raw",
                    "/api/v1/namespaces/%s/pods/simulator:2468/proxy/offered".formatted(many.namespace()));
            assertThat(new JsonMapper().readValue(offered, new TypeReference<Map<String, Set<String>>>() {}))
                    .isEqualTo(ofMany.sessionsOfPod);
            for (int i = 0; i < 3; i++) {
                assertThat(new Session(few, "s" + i)
                                .execute("window.visits = (window.visits ?? 0) + 1")
                                .asInt())
                        .isOne();
            }

            for (Tenant tenant : List.of(few, many)) {
                Cluster.CLIENT
                        .resources(BrowserSession.class)
                        .inNamespace(tenant.namespace())
                        .delete();
                tenant.kubectl("delete", "bpool/ci");
            }
            Cluster.eventually()
                    .pollInterval(Duration.ofSeconds(1))
                    .until(() -> many.children().isEmpty() && few.children().isEmpty());
        }
    }

    private static void claimWhileKilling(Tenant many, Tenant few, Census census) throws Exception {
        try (ExecutorService clients = Executors.newFixedThreadPool(AT_ONCE)) {
            List<Future<?>> claims = new ArrayList<>();
            for (List<String> real : List.of(List.of("s0", "s1"), List.of("s2"))) {
                int from = claims.size();
                IntStream.range(from, from + CLAIMS / 2)
                        .forEach(i -> claims.add(clients.submit(() -> create(many, "s" + i)
                                .waitUntilCondition(
                                        it -> it != null && it.status().because(Reason.BROWSER_READY),
                                        5,
                                        TimeUnit.MINUTES))));
                killOperator(() -> {
                    Cluster.eventually().until(() -> census.podsOfSession.size() >= from + CLAIMS / 5);
                    real.forEach(name -> create(few, name));
                });
            }
            for (Future<?> claim : claims) {
                claim.get();
            }
        }
    }

    private static Resource<BrowserSession> create(Tenant tenant, String name) {
        Resource<BrowserSession> session = Cluster.CLIENT
                .resources(BrowserSession.class)
                .inNamespace(tenant.namespace())
                .load(new ByteArrayInputStream(
                        Tenant.manifest("BrowserSession", name, "{pool: ci}").getBytes(UTF_8)));
        session.create();
        return session;
    }

    /** SIGKILL, which a pod's deletion never sends first. The lease goes too, or the next operator would wait it out. */
    private static void killOperator(Runnable justBefore) {
        String pod = Cluster.operatorPods().getFirst().getMetadata().getName();
        justBefore.run();
        int restarts = restarts();
        // The shell may die with its container, so its exit code says nothing.
        Cluster.kubectl(
                "-n",
                Cluster.SYSTEM,
                "exec",
                pod,
                "--",
                "sh",
                "-c",
                "kill -KILL $(grep -lx java /proc/[0-9]*/comm | tr -dc 0-9)");
        Cluster.CLIENT
                .leases()
                .inNamespace(Cluster.SYSTEM)
                .withName("porthole-operator")
                .delete();
        Cluster.eventually().until(() -> restarts() > restarts);
    }

    private static int restarts() {
        return Cluster.operatorPods()
                .getFirst()
                .getStatus()
                .getContainerStatuses()
                .getFirst()
                .getRestartCount();
    }

    private static void assertOneEach(Tenant tenant, Census census, int sessions, int poolSize) {
        tenant.awaitWarm("ci", poolSize);
        Cluster.eventually().untilAsserted(() -> {
            assertThat(Cluster.CLIENT
                            .resources(BrowserSession.class)
                            .inNamespace(tenant.namespace())
                            .list()
                            .getItems())
                    .hasSize(sessions)
                    .allMatch(it -> it.status().because(Reason.BROWSER_READY)
                            && it.status().restarts() == 0);
            assertThat(tenant.children()).filteredOn(Service.class::isInstance).hasSize(sessions);
        });
        for (Map<String, Set<String>> each :
                List.of(census.podsOfSession, census.sessionsOfPod, census.tokensOfSession)) {
            assertThat(each.values()).hasSize(sessions).allMatch(it -> it.size() == 1);
        }
        assertThat(census.largestPool).hasValue(poolSize);
        assertThat(census.gaps).isEmpty();
    }
}
