package dev.porthole.cluster;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.porthole.operator.api.Condition;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** An upgrade from the first release, whose images and chart hack/dev builds from its commit. */
@Isolated("installs another release")
class ReleaseUpgradeIT {
    @Test
    void aRunningSessionASuspendedOneAndAContextKeepTheirTokensAndLoginsThereAndBack() throws Exception {
        Cluster.needsNativeNode("only the native node is given the released images");
        Path released = Path.of(
                requireNonNull(System.getenv("PORTHOLE_RELEASED"), "run hack/dev test cluster ReleaseUpgradeIT"));
        Cluster.helm("uninstall", "porthole", "--ignore-not-found", "--wait").succeeded();
        Cluster.helm(
                        "install",
                        "porthole",
                        released.resolve("helm/porthole").toString(),
                        "--wait",
                        "--values",
                        released.resolve("target/dev-values.yaml").toString(),
                        "--values",
                        "src/test/resources/cluster-values.yaml")
                .succeeded();
        try (Tenant tenant = Tenant.create()) {
            tenant.context("acme", "{reclaimPolicy: Delete}");
            Map<String, Session> sessions = Map.of(
                    "running", tenant.session("running", App.spec("")),
                    "resting", tenant.session("resting", App.spec("")),
                    "holder", tenant.session("holder", App.spec("context: {name: acme, mode: ReadWrite}")));
            Map<String, List<String>> tokens = new HashMap<>();
            for (Session session : sessions.values()) {
                Cluster.eventually()
                        .ignoreExceptions()
                        .untilAsserted(() -> session.awaitReady().execute("1"));
                assertThat(session.secret()).doesNotContainKey("PORTHOLE_AGENT_TOKEN");
                App.signIn(session, session.name());
                tokens.put(
                        session.name(),
                        List.of(
                                session.secret().get("PORTHOLE_TOKEN"),
                                session.post("/tokens", Map.of("scope", "agent", "ttlSeconds", 3600))
                                        .get("token")
                                        .asText()));
            }
            Session running = sessions.get("running");
            List<Session> resting = List.of(sessions.get("resting"), sessions.get("holder"));
            running.execute("window.mark = 'same page'");
            resting.forEach(it -> it.patch("{suspend: true}"));
            resting.forEach(Session::awaitNoPod);
            String oldImage = imageOf(running);

            Cluster.install();

            running.awaitCondition(Condition.UP_TO_DATE, "AwaitingNextPod");
            assertThat(running.execute("window.mark").asText()).isEqualTo("same page");
            App.assertSignedIn(
                    tenant.session("fork", App.spec("context: {name: acme, mode: Fork}"))
                            .awaitReady(),
                    "holder");
            resting.forEach(it -> it.patch("{suspend: false}"));
            for (Session session : sessions.values()) {
                App.assertSignedIn(session.awaitReady(), session.name());
                assertThat(session.execute("location.search").asText())
                        .as("its tab")
                        .isEqualTo("?" + session.name());
                for (String token : List.of(
                        tokens.get(session.name()).getFirst(),
                        tokens.get(session.name()).getLast(),
                        session.secret().get("PORTHOLE_AGENT_TOKEN"))) {
                    assertThat(session.post("/wait", Map.of("selector", "body"), token)
                                    .statusCode())
                            .isEqualTo(200);
                }
            }

            // The new operator copies from the old agent, for a new one.
            App.signIn(running, "later");
            running.patch("{suspend: true}");
            running.awaitNoPod();
            running.patch("{suspend: false}");
            App.assertSignedIn(running.awaitReady(), "later");
            assertThat(imageOf(running)).isNotEqualTo(oldImage);
            assertThat(running.resource().status().sandboxed()).isTrue();

            // Back again, as the docs say.
            sessions.values().forEach(it -> it.patch("{suspend: true}"));
            sessions.values().forEach(Session::awaitNoPod);
            Cluster.helm("rollback", "porthole", "--wait").succeeded();
            Cluster.awaitOperator(1);
            sessions.values().forEach(it -> it.patch("{suspend: false}"));
            for (Session session : sessions.values()) {
                App.assertSignedIn(session.awaitReady(), session.equals(running) ? "later" : session.name());
                assertThat(imageOf(session)).isEqualTo(oldImage);
            }
        }
    }

    private static String imageOf(Session session) {
        return session.pod().getSpec().getContainers().getFirst().getImage();
    }
}
