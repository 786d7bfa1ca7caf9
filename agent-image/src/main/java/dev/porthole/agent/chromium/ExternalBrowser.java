package dev.porthole.agent.chromium;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.porthole.agent.chromium.cdp.CdpConnection;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.agent.support.socket.SocketClient;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Set;

/** A browser that somebody else started. The agent connects to it and disconnects, and never ends it. */
public record ExternalBrowser(URI address, Launch defaults, SocketClient sockets) implements BrowserSource {
    private static final int MAX_DISCOVERY_BYTES = 1 << 16;

    /** The text may hold a token, so a refusal does not repeat it. */
    public static URI address(String text) {
        try {
            URI uri = new URI(text);
            if (uri.getHost() != null
                    && Set.of("http", "https", "ws", "wss").contains(String.valueOf(uri.getScheme()))) {
                return uri;
            }
        } catch (URISyntaxException e) {
            // Refused below.
        }
        throw ProblemKind.INVALID_REQUEST.because(
                "--cdp-url must be an http, https, ws or wss URL, such as http://127.0.0.1:9222.");
    }

    @Override
    public List<String> missing() {
        return List.of();
    }

    @Override
    public void check(Launch launch) {
        if (!launch.equals(defaults)) {
            throw ProblemKind.INVALID_REQUEST.because(
                    "With --cdp-url the browser is already running, so width, height, dpi, headless, streaming and contextId cannot be set. Leave them out.");
        }
    }

    @Override
    public Browser open(Launch launch, Deadline deadline) {
        URI endpoint = address.getScheme().startsWith("ws") ? address : discover(deadline);
        try {
            return new Connected(CdpConnection.open(sockets, endpoint, deadline), endpoint);
        } catch (Problem e) {
            throw unreachable(e.detail());
        }
    }

    /** Asked at each start, since the socket's path changes when the browser restarts. */
    private URI discover(Deadline deadline) {
        String path = address.getRawPath().replaceFirst("(/json/version)?/*$", "") + "/json/version";
        String query = address.getRawQuery() == null ? "" : "?" + address.getRawQuery();
        try {
            HttpURLConnection http =
                    (HttpURLConnection) address.resolve(path + query).toURL().openConnection(Proxy.NO_PROXY);
            http.setConnectTimeout((int) deadline.remainingMillis() + 1);
            http.setReadTimeout((int) deadline.remainingMillis() + 1);
            if (http.getResponseCode() != 200) {
                throw unreachable("/json/version gave status " + http.getResponseCode() + ".");
            }
            try (InputStream body = http.getInputStream()) {
                return URI.create(Json.MAPPER
                        .readTree(body.readNBytes(MAX_DISCOVERY_BYTES))
                        .required("webSocketDebuggerUrl")
                        .asText());
            }
        } catch (JsonProcessingException | IllegalArgumentException e) {
            throw unreachable("/json/version did not name a CDP socket.");
        } catch (IOException e) {
            throw unreachable(e.getMessage() + ".");
        }
    }

    private Problem unreachable(String why) {
        return ProblemKind.START_FAILED.because("No browser answers at " + place(address) + ": " + why
                + " Start one with --remote-debugging-port and its own --user-data-dir, or correct --cdp-url.");
    }

    private static String place(URI uri) {
        return uri.getHost() + (uri.getPort() < 0 ? "" : ":" + uri.getPort());
    }

    private record Connected(CdpConnection cdp, URI endpoint) implements Browser.OfSomebodyElse {
        @Override
        public String lossReport() {
            return "The browser at " + place(endpoint) + " ended the connection.";
        }
    }
}
