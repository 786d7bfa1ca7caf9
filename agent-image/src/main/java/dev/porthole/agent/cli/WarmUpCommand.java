package dev.porthole.agent.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.porthole.agent.chromium.Launch;
import dev.porthole.agent.logins.WarmUpCopy;
import dev.porthole.agent.support.Folders;
import dev.porthole.common.JsonLogs;
import dev.porthole.protocol.Assignment;
import dev.porthole.protocol.BrowserState;
import dev.porthole.protocol.Egress;
import dev.porthole.protocol.LaunchSettings;
import dev.porthole.protocol.PodContract;
import dev.porthole.protocol.SessionId;
import dev.porthole.protocol.Signatures;
import dev.porthole.protocol.Tokens;
import dev.porthole.protocol.Wire;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** Goes once through a pod's life, so that the image's AOT cache holds the classes that it needs. */
@Command(name = "warm-up", hidden = true)
final class WarmUpCommand implements Callable<Integer> {
    private static final String TOKEN = Tokens.newRootToken();

    @Override
    public Integer call() throws IOException, InterruptedException {
        JsonLogs.install();
        KeyPair operator = Signatures.newKeyPair();
        Path stateDir = Files.createTempDirectory("warm-up");
        PodEnvironment pod = new PodEnvironment(
                Signatures.publicKey(Signatures.encode(operator.getPublic())),
                "pod",
                Wire.read("{}".getBytes(UTF_8), LaunchSettings.class));
        Agent agent = new Agent(new Settings(
                stateDir,
                null,
                null,
                false,
                Launch.of(pod.launch(), false),
                Duration.ofSeconds(15),
                pod,
                TOKEN,
                null,
                null));
        agent.supervisor().boot();
        String base = "http://127.0.0.1:" + agent.listen("127.0.0.1", 0);
        byte[] assignment = Wire.write(new Assignment(
                "1",
                0,
                "pod",
                new SessionId("default", "demo", "uid"),
                TOKEN,
                base + "/healthz",
                null,
                null,
                new Assignment.Logins(WarmUpCopy.gzip(), null),
                Egress.PUBLIC,
                List.of(),
                null,
                null,
                null));
        try (HttpClient http =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
            send(
                    http,
                    request(base + PodContract.ASSIGNMENT_PATH)
                            .header(PodContract.SIGNATURE_HEADER, Signatures.sign(operator.getPrivate(), assignment))
                            .PUT(HttpRequest.BodyPublishers.ofByteArray(assignment)));
            send(
                    http,
                    request(base + "/v1/browser/execute")
                            .POST(HttpRequest.BodyPublishers.ofString("{\"expression\": \"[1]\"}")));
            for (String path : List.of(
                    PodContract.STATE_PATH,
                    "/readyz",
                    "/metrics",
                    "/json/version",
                    "/v1/browser/status",
                    "/v1/browser/storage-state",
                    "/v1/browser/screenshot")) {
                send(http, request(base + path));
            }
            if (agent.supervisor().status().state() == BrowserState.ACTIVE) {
                http.newWebSocketBuilder()
                        .buildAsync(
                                URI.create(base.replace("http", "ws") + "/v1/browser/cdp?token=" + TOKEN),
                                new WebSocket.Listener() {})
                        .thenCompose(socket -> socket.sendText("{\"id\": 1, \"method\": \"Browser.close\"}", true))
                        .join();
            }
        } finally {
            agent.stop();
            Folders.delete(stateDir);
        }
        return 0;
    }

    private static HttpRequest.Builder request(String url) {
        return HttpRequest.newBuilder(URI.create(url)).header("Authorization", "Bearer " + TOKEN);
    }

    private static void send(HttpClient http, HttpRequest.Builder request) throws IOException, InterruptedException {
        http.send(request.build(), HttpResponse.BodyHandlers.discarding());
    }
}
