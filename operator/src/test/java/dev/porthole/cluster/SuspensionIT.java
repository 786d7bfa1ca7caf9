package dev.porthole.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.porthole.operator.api.Condition;
import io.fabric8.kubernetes.api.model.Pod;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A suspension that would lose something waits. */
class SuspensionIT {
    @BeforeAll
    static void start() {
        Cluster.install();
    }

    @Test
    void anIdleSessionStaysUpUntilItsDownloadIsFetched() throws Exception {
        try (Tenant tenant = Tenant.create()) {
            Session session = tenant.session("idle", App.spec("")).awaitReady();
            Map<String, String> secret = session.secret();
            session.execute(
                    "Object.assign(document.createElement('a'), {href: 'data:,receipt', download: 'a.txt'}).click()");
            Cluster.eventually()
                    .untilAsserted(() -> assertThat(get(secret, "/files")).contains("\"files\":[{"));
            session.patch("{idleTimeout: 1s}");

            Cluster.eventually()
                    .untilAsserted(
                            () -> assertThat(session.awaitReason("BrowserReady").message())
                                    .contains("nobody has fetched"));
            assertThat(get(secret, "/files/a.txt")).isEqualTo("receipt");
            session.awaitReason("Idle");
        }
    }

    @Test
    void aPodStaysUntilAQuotaHasRoomForItsLogins() throws Exception {
        try (Tenant tenant = Tenant.create()) {
            tenant.kubectl("create", "quota", "secrets", "--hard=secrets=1");
            Session session = tenant.session("squeezed", App.spec("")).awaitReady();
            App.signIn(session, "annika");
            Pod pod = session.pod();
            session.patch("{suspend: true}");
            session.awaitReason("Suspended");

            assertThat(session.awaitCondition(Condition.LOGIN_STATE_SAVED, Condition.SAVE_FAILED)
                            .message())
                    .contains("exceeded quota");
            // Longer than the three tries that a pod's own failure gets.
            Cluster.eventually()
                    .during(Duration.ofSeconds(8))
                    .until(() -> !Cluster.CLIENT.resource(pod).get().isMarkedForDeletion());

            tenant.kubectl("delete", "quota", "secrets");
            session.awaitNoPod();
            session.patch("{suspend: false}");
            App.assertSignedIn(session.awaitReady(), "annika");
        }
    }

    private static String get(Map<String, String> secret, String route) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(URI.create(secret.get("PORTHOLE_API_URL") + "/v1/browser" + route))
                .header("Authorization", "Bearer " + secret.get("PORTHOLE_TOKEN"))
                .timeout(Cluster.PATIENCE)
                .build();
        return Session.HTTP.send(request, HttpResponse.BodyHandlers.ofString()).body();
    }
}
