package dev.porthole.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The fan-out sample, with only its URLs and its image changed. */
class FanOutIT {
    private static final JsonMapper JSON = new JsonMapper();
    private static final String IMAGE = System.getenv("PORTHOLE_CLIENT_IMAGE");
    private static final int PAGES = 16;

    @Test
    void killedHalfWayItEndsWithEachUrlDoneOnce(@TempDir Path sample) throws Exception {
        try (Tenant tenant = Tenant.create()) {
            Cluster.install();
            String site = "http://site." + tenant.namespace() + ".svc:8080";
            List<String> urls = IntStream.range(0, PAGES)
                    .mapToObj(page -> site + "/page/" + page)
                    .toList();
            copySample(sample, site, urls);
            tenant.context("acme", "{}");
            Session holder = tenant.session("acme", "{context: {name: acme, mode: ReadWrite}}");
            startSite(tenant, sample);
            var login = CompletableFuture.supplyAsync(
                    () -> tenant.shell(Cluster.REPOSITORY
                            .resolve("samples/fan-out/wait-for-login")
                            .toString()),
                    Thread::startVirtualThread);
            holder.awaitReady().post("/navigate", Map.of("url", site + "/"));
            tenant.kubectl("wait", "bctx/acme", "--for=condition=LoginStateSaved", "--timeout=120s");
            assertThat(login).as("a save with no login in it").isNotDone();
            holder.post("/navigate", Map.of("url", site + "/sign-in"));
            assertThat(login.join()).contains("The login is stored.");

            tenant.kubectl("apply", "-k", sample.toString());
            List<JsonNode> before = Cluster.eventually().until(() -> results(tenant), done -> done.size() == PAGES / 2);
            tenant.kubectl("delete", "job", "fan-out", "--cascade=foreground");
            ask(tenant, "/open");
            tenant.kubectl("apply", "-k", sample.toString());
            tenant.kubectl("wait", "job/fan-out", "--for=condition=Complete", "--timeout=180s");

            List<JsonNode> after = results(tenant);
            assertThat(after).containsAll(before);
            assertThat(after.stream().map(result -> result.get("url").asText()))
                    .containsExactlyInAnyOrderElementsOf(urls);
            assertThat(after)
                    .allSatisfy(
                            result -> assertThat(result.get("title").asText()).isEqualTo("user=ada"));
            assertThat(JSON.readTree(ask(tenant, "/visits")).valueStream().map(JsonNode::asInt))
                    .hasSize(PAGES)
                    .containsOnly(1);
        }
    }

    private static void copySample(Path copy, String site, List<String> urls) throws IOException {
        try (var files = Files.list(Cluster.REPOSITORY.resolve("samples/fan-out"))) {
            for (Path file : files.toList()) {
                Files.writeString(
                        copy.resolve(file.getFileName()),
                        Files.readString(file)
                                .replace("node:22-slim", IMAGE)
                                .replace("http://sample-site.default.svc", site));
            }
        }
        Files.write(copy.resolve("urls.txt"), urls);
    }

    /** Its pod also mounts the results, so that the test can read them. */
    private static void startSite(Tenant tenant, Path sample) throws IOException {
        tenant.kubectl("create", "configmap", "site", "--from-file=src/test/js/gated-site.mjs");
        tenant.apply(Files.readString(sample.resolve("job.yaml")).split("---")[0] + """
                ---
                apiVersion: v1
                kind: Service
                metadata: {name: site}
                spec: {selector: {app: site}, ports: [{port: 8080}]}
                ---
                apiVersion: v1
                kind: Pod
                metadata: {name: site, labels: {app: site}}
                spec:
                  securityContext: {runAsNonRoot: true, fsGroup: 1000, seccompProfile: {type: RuntimeDefault}}
                  volumes:
                    - {name: site, configMap: {name: site}}
                    - {name: results, persistentVolumeClaim: {claimName: fan-out-results}}
                  containers:
                    - name: site
                      image: "%s"
                      command: [node, /site/gated-site.mjs, "%d"]
                      resources: {requests: {cpu: 100m}}
                      readinessProbe: {tcpSocket: {port: 8080}, periodSeconds: 1}
                      volumeMounts: [{name: site, mountPath: /site}, {name: results, mountPath: /results}]
                      securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
                """.formatted(IMAGE, PAGES / 2));
        tenant.kubectl("wait", "pod/site", "--for=condition=Ready", "--timeout=120s");
        Cluster.eventually().ignoreExceptions().untilAsserted(() -> ask(tenant, "/visits"));
    }

    private static String ask(Tenant tenant, String path) {
        return tenant.kubectl(
                "exec",
                "site",
                "--",
                "node",
                "-e",
                "fetch('http://site:8080%s').then((answer) => answer.text()).then(console.log)".formatted(path));
    }

    private static List<JsonNode> results(Tenant tenant) throws IOException {
        String lines =
                tenant.kubectl("exec", "site", "--", "find", "/results", "-name", "*.json", "-exec", "cat", "{}", "+");
        return JSON.readerFor(JsonNode.class).<JsonNode>readValues(lines).readAll();
    }
}
