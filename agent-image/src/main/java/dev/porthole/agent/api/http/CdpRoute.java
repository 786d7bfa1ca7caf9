package dev.porthole.agent.api.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.agent.api.Operation;
import dev.porthole.agent.chromium.Supervisor;
import dev.porthole.agent.chromium.cdp.CdpSession;
import dev.porthole.agent.security.Caller;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.agent.support.socket.Peer;
import dev.porthole.agent.support.socket.Relay;
import dev.porthole.agent.support.socket.SocketClient;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.BrowserState;
import dev.porthole.protocol.Scope;
import java.net.URI;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.eclipse.jetty.websocket.core.CloseStatus;
import org.jspecify.annotations.Nullable;

/**
 * The browser's CDP, for any number of clients. Each gets a socket of its own to the browser, opened on loopback, so
 * that the caller's Host and Origin never reach Chromium, which would refuse them.
 *
 * @param restricted whether egress rules name domains or a proxy
 */
public record CdpRoute(
        Supervisor supervisor,
        SocketClient sockets,
        Runnable onClientLeft,
        Consumer<String> onClearing,
        BooleanSupplier restricted)
        implements SocketRoute {
    static final String PATH = Operation.BASE_PATH + "/cdp";

    private static final String CLEAR = "Storage.clearDataFor";

    @Override
    public String path() {
        return PATH;
    }

    @Override
    public Set<Scope> scopes() {
        return Set.of(Scope.FULL);
    }

    @Override
    public Peer accept(Caller caller, Map<String, String> query) {
        Deadline deadline = Deadline.inMillis(30_000);
        URI endpoint = supervisor.active(deadline).browser().endpoint();
        String target = query.get("target");
        if (target != null && !target.matches("[\\w-]+")) {
            throw ProblemKind.INVALID_REQUEST.because("Parameter 'target' must be an id from /json/list.");
        }
        Relay relay = new Relay(this::filter, this::whyGone);
        relay.upstream().whenClosed(status -> onClientLeft.run());
        sockets.connect(
                relay.upstream(), target == null ? endpoint : endpoint.resolve("/devtools/page/" + target), deadline);
        return relay.client();
    }

    /** The browser is shared, so a client that closes it only leaves. One that clears storage may be logging out. */
    private byte @Nullable [] filter(byte[] message, Relay relay) {
        String text = new String(message, UTF_8);
        if (!text.contains("Browser.close") && !text.contains(CLEAR) && !text.contains("proxyServer")) {
            return message;
        }
        try {
            JsonNode command = Json.parse(message);
            if (command.path("method").asText().startsWith(CLEAR)) {
                onClearing.accept(command.at("/params/origin")
                        .asText(command.at("/params/storageKey").asText()));
            }
            if (command.path("method").asText().equals("Target.createBrowserContext")
                    && !command.at("/params/proxyServer").asText().isEmpty()
                    && restricted.getAsBoolean()) {
                Map<String, Object> error = Map.of(
                        "code",
                        -32000,
                        "message",
                        "A context cannot have a proxy of its own, which would take its pages past the session's egress rules.");
                relay.answer(Json.write(CdpSession.params(
                        "id", command.get("id"), "sessionId", command.get("sessionId"), "error", error)));
                return null;
            }
            if (!command.path("method").asText().equals("Browser.close")) {
                return message;
            }
            ObjectNode answer = CdpSession.params(
                    "id", command.get("id"), "sessionId", command.get("sessionId"), "result", Map.of());
            relay.answerAndClose(Json.write(answer), "Disconnected. The browser keeps running.");
            return null;
        } catch (Problem malformed) {
            return message;
        }
    }

    private CloseStatus whyGone() {
        BrowserState state = supervisor.status().state();
        return state == BrowserState.STOPPING || state == BrowserState.INACTIVE
                ? new CloseStatus(CloseStatus.SHUTDOWN, "The browser was stopped.")
                : new CloseStatus(
                        CloseStatus.SERVICE_RESTART,
                        "The browser ended the connection. Connect again at the same URL.");
    }
}
