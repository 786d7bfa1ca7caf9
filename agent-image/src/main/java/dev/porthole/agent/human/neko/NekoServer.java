package dev.porthole.agent.human.neko;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.porthole.agent.chromium.Launch;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.process.ChildProcess;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.Tokens;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.DatagramSocket;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One Neko process, and its API on loopback. */
record NekoServer(ChildProcess process, int port, Map<NekoRole, String> passwords) {
    private static final Logger LOG = LoggerFactory.getLogger(NekoServer.class);

    /** Gives a server that answers, or cleans up and throws. */
    static NekoServer start(Path program, Launch launch, String display, NekoSettings settings, Deadline deadline) {
        Map<NekoRole, String> passwords =
                Map.of(NekoRole.WATCHER, Tokens.newRootToken(), NekoRole.POINTER, Tokens.newRootToken());
        try {
            int port = freeTcpPort();
            NekoSettings chosen =
                    settings.mediaPort() == 0 ? new NekoSettings(freeUdpPort(), settings.iceServers()) : settings;
            // A file that only its owner reads keeps the passwords out of the argument list.
            Path config = Files.createTempFile("porthole-neko", ".json");
            try {
                Files.write(config, Json.write(NekoConfig.of(launch, display, chosen, port, passwords)));
                List<String> command = List.of(program.toString(), "serve", "--config", config.toString());
                ChildProcess process =
                        ChildProcess.start("Neko", command, Map.of("DISPLAY", display), ChildProcess.NO_READY_LINE);
                NekoServer server = new NekoServer(process, port, passwords);
                server.awaitHealth(deadline);
                return server;
            } finally {
                Files.delete(config);
            }
        } catch (IOException e) {
            throw ProblemKind.START_FAILED.because("Neko could not be set up: " + e);
        }
    }

    /** Gives the token of a new session. */
    String logIn(NekoRole role, Deadline deadline) {
        try {
            Map<String, String> login = Map.of("username", "viewer", "password", requireNonNull(passwords.get(role)));
            return Json.parse(request("/api/login", "", login, deadline))
                    .path("token")
                    .asText();
        } catch (IOException e) {
            throw ProblemKind.UNAVAILABLE.because(
                    "Neko does not answer (" + e.getMessage() + "). Try again in a moment.");
        }
    }

    /** Neko keeps sending video after a session's socket has closed, until the session ends. */
    void logOut(String token) {
        try {
            request("/api/logout", token, Map.of(), Deadline.inMillis(15_000));
        } catch (IOException e) {
            if (!process.awaitExit(Duration.ofSeconds(1))) {
                LOG.warn("Neko did not end a viewer's session, so it is started again: {}", e.toString());
                stop();
            }
        }
    }

    URI socket(String token) {
        return URI.create("ws://127.0.0.1:" + port + "/api/ws?token=" + URLEncoder.encode(token, UTF_8));
    }

    void stop() {
        process.stop(Duration.ofSeconds(1));
    }

    @Override
    public String toString() {
        return "NekoServer[" + port + "]";
    }

    private void awaitHealth(Deadline deadline) {
        while (!process.awaitExit(Duration.ofMillis(50)) && !deadline.passed()) {
            try {
                request("/health", "", null, deadline);
                return;
            } catch (IOException notYet) {
                // Asked again, until it answers or exits.
            }
        }
        String report = process.exitReport();
        stop();
        throw ProblemKind.START_FAILED.because(report);
    }

    private byte[] request(String path, String token, @Nullable Object body, Deadline deadline) throws IOException {
        HttpURLConnection http = (HttpURLConnection)
                URI.create("http://127.0.0.1:" + port + path).toURL().openConnection(Proxy.NO_PROXY);
        http.setConnectTimeout((int) deadline.remainingMillis() + 1);
        http.setReadTimeout((int) deadline.remainingMillis() + 1);
        if (!token.isEmpty()) {
            http.setRequestProperty("Authorization", "Bearer " + token);
        }
        if (body != null) {
            http.setDoOutput(true);
            try (OutputStream out = http.getOutputStream()) {
                out.write(Json.write(body));
            }
        }
        try (InputStream answer = http.getInputStream()) {
            return answer.readAllBytes();
        }
    }

    private static int freeTcpPort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    private static int freeUdpPort() throws IOException {
        try (DatagramSocket socket = new DatagramSocket(0)) {
            return socket.getLocalPort();
        }
    }
}
