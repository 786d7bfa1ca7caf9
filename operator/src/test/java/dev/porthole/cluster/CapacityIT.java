package dev.porthole.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.porthole.operator.api.Reason;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Callers of the gateway under a full quota. */
class CapacityIT {
    private static final String CALL =
            "{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"tools/call\", \"params\": {\"name\": \"browser_tabs\"}}";

    @Test
    void callersGetRoomInTheOrderOfTheirComingAndTheImpatientGet429() {
        Cluster.install();
        try (Tenant tenant = Tenant.create()) {
            Account robot = Account.with(tenant, "robot", "porthole-editor", "porthole-connect", "porthole-agent");
            setQuota(tenant, "pods", 0);
            List<CompletableFuture<HttpResponse<String>>> line = new ArrayList<>();
            // Against the order of their names.
            for (String name : List.of("c", "b", "a")) {
                line.add(post(
                        robot,
                        "/sessions",
                        "{\"name\": \"%s\", \"wait\": 200, \"spec\": {\"browser\": {\"headless\": true}}}"
                                .formatted(name)));
                Cluster.eventually()
                        .ignoreExceptions()
                        .until(() ->
                                new Session(tenant, name).resource().status().because(Reason.QUOTA_EXCEEDED));
            }

            assertNoRoom(post(robot, "/sessions?wait=1", "{}").join(), "pods=0");
            assertNoRoom(post(robot, "/mcp?wait=0", CALL).join(), "pods=0");
            assertThat(Cluster.run(
                                    "curl",
                                    "-si",
                                    "--noproxy",
                                    "*",
                                    "-H",
                                    "Authorization: Bearer " + robot.token(),
                                    "-H",
                                    "Connection: Upgrade",
                                    "-H",
                                    "Upgrade: websocket",
                                    "-H",
                                    "Sec-WebSocket-Version: 13",
                                    "-H",
                                    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==",
                                    robot.url("/connect?wait=0"))
                            .succeeded())
                    .contains("429", "no-capacity");
            Cluster.eventually()
                    .until(() ->
                            tenant.kubectl("get", "bs", "-o", "name").lines().count() == 3);

            setQuota(tenant, "pods", 1);
            assertThat(line.get(0).join().statusCode()).isEqualTo(201);
            assertThat(line.subList(1, 3)).noneMatch(CompletableFuture::isDone);
            new Session(tenant, "c").delete();
            assertThat(line.get(1).join().statusCode()).isEqualTo(201);
            assertThat(line.get(2)).isNotDone();
        }
    }

    @Test
    void aQuotaOnSessionsThemselvesIsWaitedForToo() {
        Cluster.install();
        try (Tenant tenant = Tenant.create()) {
            Account robot = Account.with(tenant, "robot", "porthole-editor", "porthole-connect");
            setQuota(tenant, "count/browsersessions.porthole.dev", 0);
            var patient = post(robot, "/sessions", "{\"wait\": 100, \"spec\": {\"suspend\": true}}");

            assertNoRoom(post(robot, "/sessions?wait=2", "{}").join(), "count/browsersessions");
            assertThat(patient).isNotDone();
            setQuota(tenant, "count/browsersessions.porthole.dev", 1);

            assertThat(patient.join().statusCode()).isEqualTo(201);
        }
    }

    private static void assertNoRoom(HttpResponse<String> answer, String cause) {
        assertThat(answer.body()).contains("no-capacity", "exceeded quota", cause);
        assertThat(answer.statusCode()).isEqualTo(429);
        assertThat(answer.headers().firstValue("Retry-After")).isPresent();
    }

    private static void setQuota(Tenant tenant, String resource, int most) {
        tenant.apply("apiVersion: v1\nkind: ResourceQuota\nmetadata: {name: room}\nspec: {hard: {%s: \"%d\"}}"
                .formatted(resource, most));
        Cluster.eventually()
                .until(() -> tenant.kubectl("get", "quota", "room", "-o", "jsonpath={.status.hard} {.status.used}")
                        .matches("\\{.*:\"" + most + "\"} \\{.+}"));
    }

    private static CompletableFuture<HttpResponse<String>> post(Account caller, String route, String body) {
        return Session.HTTP.sendAsync(
                HttpRequest.newBuilder(URI.create(caller.url(route)))
                        .timeout(Cluster.PATIENCE.multipliedBy(2))
                        .header("Authorization", "Bearer " + caller.token())
                        .POST(HttpRequest.BodyPublishers.ofString(body))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }
}
