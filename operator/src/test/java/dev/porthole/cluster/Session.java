package dev.porthole.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.api.Condition;
import dev.porthole.operator.kube.Labels;
import io.fabric8.kubernetes.api.model.Pod;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.WebSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** A session as its user sees it: through its status and its Secret. */
record Session(Tenant tenant, String name) {
    static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    static final Path DRIVER = Path.of("src/test/js/drive.mjs");
    static final List<String> DRIVEN = List.of(
            "playwright: Signed in as playwright.", "playwright without the token: 401",
            "puppeteer: Signed in as puppeteer.", "puppeteer without the token: 401");
    private static final JsonMapper JSON = new JsonMapper();

    BrowserSession resource() {
        return Cluster.CLIENT
                .resources(BrowserSession.class)
                .inNamespace(tenant.namespace())
                .withName(name)
                .require();
    }

    Session awaitReady() {
        awaitReason("BrowserReady");
        return this;
    }

    Condition awaitReason(String reason) {
        return awaitCondition(Condition.READY, reason);
    }

    Condition awaitCondition(String type, String reason) {
        return Cluster.eventually()
                .until(
                        () -> Condition.find(resource().status().conditions(), type),
                        found -> found.filter(it -> it.reason().equals(reason)).isPresent())
                .orElseThrow();
    }

    Pod pod() {
        return Cluster.CLIENT
                .pods()
                .inNamespace(tenant.namespace())
                .withName(resource().status().podName())
                .require();
    }

    Map<String, String> secret() {
        Map<String, String> data = new TreeMap<>(Cluster.CLIENT
                .secrets()
                .inNamespace(tenant.namespace())
                .withName(resource().status().secretName())
                .require()
                .getData());
        data.replaceAll((_, value) -> new String(Base64.getDecoder().decode(value), UTF_8));
        return data;
    }

    /** Runs Playwright and Puppeteer from outside the cluster. */
    List<String> drive() {
        return drive(secret().get("PORTHOLE_CDP_URL"));
    }

    static List<String> drive(String cdpUrl) {
        return script(DRIVER.getFileName().toString(), Map.of("PORTHOLE_CDP_URL", cdpUrl));
    }

    /** Runs a program of src/test/js that knows only these variables, and gives its lines. */
    static List<String> script(String name, Map<String, String> variables) {
        return Command.run(variables, "", List.of("node", "src/test/js/" + name))
                .succeeded()
                .lines()
                .toList();
    }

    /** What kubectl describe shows, once that has an Event of this reason. */
    String awaitEvent(String reason) {
        return Cluster.eventually()
                .until(
                        () -> tenant.kubectl("describe", "bs", name),
                        text -> text.matches("(?s).*Events:.*Warning +" + reason + " .*"));
    }

    JsonNode execute(String expression) throws Exception {
        return post("/execute", Map.of("expression", expression)).get("result");
    }

    JsonNode post(String route, Map<String, ?> body) throws Exception {
        HttpResponse<String> answer = post(route, body, secret().get("PORTHOLE_TOKEN"));
        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(200);
        return JSON.readTree(answer.body());
    }

    HttpResponse<String> post(String route, Map<String, ?> body, String token) throws Exception {
        return post(route, body, token, Cluster.PATIENCE);
    }

    HttpResponse<String> post(String route, Map<String, ?> body, String token, Duration patience) throws Exception {
        return HTTP.send(
                HttpRequest.newBuilder(URI.create(secret().get("PORTHOLE_API_URL") + "/v1/browser" + route))
                        .timeout(patience)
                        .header("Authorization", "Bearer " + token)
                        .header("Content-Type", "application/json")
                        .POST(HttpRequest.BodyPublishers.ofString(JSON.writeValueAsString(body)))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }

    /** Opens a silent CDP socket, and gives the code and the reason with which it is closed. */
    CompletableFuture<String> connect() throws Exception {
        CompletableFuture<String> closed = new CompletableFuture<>();
        HTTP.newWebSocketBuilder()
                .buildAsync(URI.create(secret().get("PORTHOLE_CDP_URL")), new WebSocket.Listener() {
                    @Override
                    public CompletionStage<?> onClose(WebSocket socket, int code, String reason) {
                        closed.complete(code + " " + reason);
                        return closed;
                    }

                    @Override
                    public void onError(WebSocket socket, Throwable error) {
                        closed.completeExceptionally(error);
                    }
                })
                .get();
        return closed;
    }

    void patch(String spec) {
        tenant.kubectl("patch", "bs", name, "--type=merge", "-p", "spec: " + spec);
    }

    void annotate(String key, String value) {
        tenant.kubectl("annotate", "bs", name, "--overwrite", key + "=" + value);
    }

    void awaitNoPod() {
        var pods = Cluster.CLIENT
                .pods()
                .inNamespace(tenant.namespace())
                .withLabel(Labels.SESSION_UID, resource().getMetadata().getUid());
        Cluster.eventually().until(() -> pods.list().getItems().isEmpty());
    }

    /** Takes the pod away with no time to save, and waits for the next. */
    void losePod() {
        Integer before = resource().status().restarts();
        tenant.kubectl("delete", "pod", resource().status().podName(), "--force", "--grace-period=0", "--wait=false");
        Cluster.eventually().until(() -> resource().status().restarts() > before);
        awaitReady();
    }

    void delete() {
        tenant.kubectl("delete", "bs", name);
    }
}
