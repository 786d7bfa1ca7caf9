package dev.porthole.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.porthole.operator.kube.Labels;
import dev.porthole.operator.kube.Names;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Sessions on a second node, which is drained, and then cut off. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class NodesIT {
    private static final String SECOND = "porthole-2";
    private static final String ON_SECOND = """
            pod: {tolerations: [{key: porthole.dev/second, operator: Exists}], affinity: {nodeAffinity: {
              preferredDuringSchedulingIgnoredDuringExecution: [{weight: 100, preference: {
                matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [porthole-2]}]}}]}}}""";

    @BeforeAll
    static void start() {
        Cluster.needsNativeNode("only the native cluster has a second node");
        Cluster.install();
        Cluster.node("second", "add");
    }

    @AfterAll
    static void stop() {
        Cluster.node("second", "remove");
    }

    @Test
    @Order(1)
    void aDrainMovesSessionsToTheOtherNodeWithTheirLatestLogins() throws Exception {
        try (Tenant tenant = Tenant.create()) {
            List<Session> sessions = signedInOnSecond(tenant);

            Cluster.kubectl("drain", SECOND, "--ignore-daemonsets", "--delete-emptydir-data", "--timeout=120s")
                    .succeeded();

            sessions.forEach(NodesIT::assertMoved);
        } finally {
            Cluster.kubectl("uncordon", SECOND).succeeded();
        }
    }

    @Test
    @Order(2)
    void aLostNodesSessionServesFromTheOtherNodeAndAHolderWaitsForItsNode() throws Exception {
        try (Tenant tenant = Tenant.create()) {
            List<Session> sessions = signedInOnSecond(tenant);
            Session plain = sessions.getFirst();
            Session holder = sessions.getLast();
            String logins = Names.logins(plain.resource());
            Cluster.eventually()
                    .ignoreExceptions()
                    .until(() -> App.copyIn(tenant, logins).contains("indexedDB"));
            String heldBy = holder.pod().getMetadata().getUid();
            var sockets = List.of(plain.connect(), holder.connect());
            FutureTask<HttpResponse<String>> call = new FutureTask<>(() -> plain.post(
                    "/wait",
                    Map.of("ms", 500_000, "timeout", 600_000),
                    plain.secret().get("PORTHOLE_TOKEN"),
                    Duration.ofMinutes(5)));
            Thread.startVirtualThread(call);

            Cluster.node("second", "cut");
            try {
                Cluster.kubectl("wait", "node/" + SECOND, "--for=condition=Ready=Unknown", "--timeout=120s")
                        .succeeded();
                Instant notReady = Instant.now();
                assertMoved(plain);
                System.out.println("Signed in on the other node "
                        + Duration.between(notReady, Instant.now()).toSeconds() + " s after the second went NotReady.");

                assertThat(sockets)
                        .allSatisfy(it -> assertThat(it)
                                .succeedsWithin(Cluster.PATIENCE)
                                .asString()
                                .startsWith("1012"));
                assertThat(call.get().statusCode()).isEqualTo(503);
                Cluster.eventually()
                        .untilAsserted(
                                () -> assertThat(holder.awaitReason("PodLost").message())
                                        .contains("Node " + SECOND + " does not answer", "out-of-service"));
                assertThat(tenant.pods(Labels.CONTEXT))
                        .extracting(it -> it.getMetadata().getUid())
                        .containsExactly(heldBy);
            } finally {
                Cluster.node("second", "mend");
            }

            App.assertSignedIn(holder.awaitReady(), "holder");
            assertThat(holder.pod().getMetadata().getUid()).isEqualTo(heldBy);
            Cluster.kubectl("wait", "node/" + SECOND, "--for=condition=Ready", "--timeout=120s")
                    .succeeded();
        }
    }

    @Test
    @Order(3)
    void aHolderMovesOnceItsNodeIsDeclaredOutOfService() throws Exception {
        try (Tenant tenant = Tenant.create()) {
            Session holder = signedInOnSecond(tenant).getLast();
            Cluster.eventually().until(() -> App.copyIn(tenant, "acme-context").contains("indexedDB"));
            Cluster.node("second", "stop");

            String advice = holder.awaitReason("PodLost").message();
            tenant.shell(advice.substring(advice.indexOf("kubectl taint")));

            assertMoved(holder);
        }
    }

    private static List<Session> signedInOnSecond(Tenant tenant) throws Exception {
        Cluster.eventually()
                .untilAsserted(() -> assertThat(Cluster.CLIENT
                                .nodes()
                                .withName(SECOND)
                                .require()
                                .getSpec()
                                .getTaints())
                        .hasSize(1));
        tenant.context("acme", "{}");
        List<Session> sessions = List.of(
                tenant.session("plain", App.spec(ON_SECOND)),
                tenant.session("holder", App.spec("context: {name: acme, mode: ReadWrite}, " + ON_SECOND)));
        for (Session session : sessions) {
            App.signIn(session.awaitReady(), session.name());
            assertThat(session.pod().getSpec().getNodeName()).isEqualTo(SECOND);
        }
        return sessions;
    }

    private static void assertMoved(Session session) {
        Cluster.eventually()
                .ignoreExceptions()
                .untilAsserted(
                        () -> assertThat(session.pod().getSpec().getNodeName()).isEqualTo("porthole"));
        App.assertSignedIn(session.awaitReady(), session.name());
    }
}
