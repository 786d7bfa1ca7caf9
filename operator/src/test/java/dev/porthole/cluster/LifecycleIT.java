package dev.porthole.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.porthole.operator.api.SessionStatus;
import dev.porthole.operator.kube.Labels;
import dev.porthole.operator.kube.Names;
import dev.porthole.protocol.Ending;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** A session with no context, from its first suspension to its expiry. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class LifecycleIT {
    private static Tenant tenant;
    private static Session session;

    @BeforeAll
    static void start() {
        Cluster.install();
        tenant = Tenant.create();
        session = tenant.session("shop", App.spec("")).awaitReady();
    }

    @AfterAll
    static void stop() {
        tenant.close();
    }

    @Test
    @Order(1)
    void suspendingKeepsLoginsTabsAndUrls() throws Exception {
        Map<String, String> urls = session.secret();
        CompletableFuture<String> closed = session.connect();
        App.signIn(session, "annika");

        session.patch("{suspend: true}");
        assertClosed(closed, Ending.Reason.SUSPENDED);
        session.awaitNoPod();
        assertThat(session.resource().status().phase()).isEqualTo(SessionStatus.Phase.SUSPENDED);
        session.patch("{suspend: false}");

        App.assertSignedIn(session.awaitReady(), "annika");
        assertThat(session.execute("location.search").asText()).isEqualTo("?annika");
        assertThat(session.secret()).isEqualTo(urls);
        assertThat(session.resource().status().restarts()).isZero();
    }

    @Test
    @Order(2)
    void aSilentSocketIsNoActivityAndWakeAtBringsTheSessionBack() throws Exception {
        CompletableFuture<String> closed = session.connect();
        session.patch("{idleTimeout: 2s}");

        assertClosed(closed, Ending.Reason.IDLE);
        session.awaitReason("Idle");
        session.awaitNoPod();
        session.patch("{idleTimeout: 1h}");
        session.annotate(Labels.WAKE_AT, Instant.now().toString());

        App.assertSignedIn(session.awaitReady(), "annika");
    }

    @Test
    @Order(3)
    void aForceDeletedPodComesBackSignedIn() {
        session.losePod();

        App.assertSignedIn(session, "annika");
    }

    @Test
    @Order(4)
    void rotatingRevokesTheTokenAndClosesItsSockets() throws Exception {
        String old = session.secret().get("PORTHOLE_TOKEN");
        CompletableFuture<String> closed = session.connect();

        session.annotate(Labels.ROTATE, "1");

        assertThat(closed).succeedsWithin(Cluster.PATIENCE);
        App.assertSignedIn(session, "annika");
        assertThat(session.post("/execute", Map.of("expression", "1"), old).statusCode())
                .isEqualTo(401);
    }

    @Test
    @Order(5)
    void anExpiredSessionsManifestStartsNothing() throws Exception {
        CompletableFuture<String> closed = session.connect();
        App.signIn(session, "bertil");
        tenant.session("shop", App.spec("ttl: 1s"));
        assertClosed(closed, Ending.Reason.EXPIRED);
        session.awaitNoPod();
        assertThat(App.copyIn(tenant, Names.logins(session.resource()))).contains("\"bertil\"");

        tenant.session("shop", App.spec("ttl: 1s"));
        tenant.session("shop", App.spec("ttl: 100h"));
        Cluster.eventually()
                .until(
                        session::resource,
                        it -> it.getMetadata()
                                .getGeneration()
                                .equals(it.status().observedGeneration()));

        assertThat(session.resource().status().phase()).isEqualTo(SessionStatus.Phase.EXPIRED);
        assertThat(tenant.children()).noneMatch(Pod.class::isInstance);
    }

    @Test
    @Order(6)
    void deleteAfterExpiryLeavesNothingBehind() {
        session.patch("{deleteAfterExpiry: true}");

        Cluster.eventually()
                .untilAsserted(() -> assertThat(tenant.kubectl("get", "bs,secrets,services", "-o", "name"))
                        .isEmpty());
    }

    private static void assertClosed(CompletableFuture<String> closed, Ending.Reason reason) {
        assertThat(closed).succeedsWithin(Cluster.PATIENCE).isEqualTo("1001 " + reason.words());
    }
}
