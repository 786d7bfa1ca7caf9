package dev.porthole.agent.human.neko;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.agent.support.socket.MessagePeer;
import dev.porthole.agent.support.socket.Peer;
import dev.porthole.agent.support.socket.SocketClient;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.websocket.core.CloseStatus;
import org.jspecify.annotations.Nullable;

/**
 * One viewer's socket to Neko. Each message is rebuilt or dropped, so a viewer can set up its video and, with the right
 * scope, point and click. It learns nothing of Neko's sessions, and reaches none of Neko's other features.
 */
public final class Signalling extends MessagePeer {
    private static final int MAX_MESSAGE_BYTES = 64 << 10;

    /** Neko sends a few messages for each connection, so a viewer that has this many unread is not reading. */
    private static final int MAX_UNSENT = 64;

    private static final Set<String> TO_VIEWER = Set.of("signal/provide", "signal/offer", "signal/candidate");

    /** Neko would ask the network who has such a name. It learns the viewer's address from the first packet anyway. */
    private static final Pattern MULTICAST_NAME = Pattern.compile("(?im)^(a=)?candidate:.*\\.local\\b.*\\R?");

    private static final int LEFT_BUTTON = 1;

    private final Session watcher;
    private final @Nullable Session pointer;

    private Signalling(NekoServer server, boolean mayPoint) {
        super(MAX_MESSAGE_BYTES);
        watcher = new Session(server, NekoRole.WATCHER);
        pointer = mayPoint ? new Session(server, NekoRole.POINTER) : null;
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    public static Peer open(Neko neko, SocketClient sockets, boolean mayPoint, Deadline deadline) {
        Signalling viewer = new Signalling(neko.running(), mayPoint);
        try {
            viewer.watcher.connect(sockets, deadline);
            if (viewer.pointer != null) {
                viewer.pointer.connect(sockets, deadline);
            }
        } catch (Problem problem) {
            viewer.closed().complete(CloseStatus.NO_CLOSE_STATUS);
            throw ProblemKind.UNAVAILABLE.because(problem.detail());
        }
        // There is no sound server, and Neko fails the whole request when it cannot capture sound.
        viewer.opened().thenRun(() -> viewer.watcher.tell("signal/request", Map.of("audio", Map.of("disabled", true))));
        return viewer;
    }

    @Override
    protected void onMessage(byte[] bytes) {
        JsonNode message;
        try {
            message = Json.parse(bytes);
        } catch (Problem malformed) {
            close(CloseStatus.BAD_PAYLOAD, "A message must be JSON, with an event and a payload.");
            return;
        }
        String event = message.path("event").asText();
        JsonNode payload = message.path("payload");
        switch (event) {
            case "signal/answer" -> watcher.tell(event, Map.of("sdp", withoutMulticastNames(payload.path("sdp"))));
            case "signal/candidate" -> {
                String candidate = withoutMulticastNames(payload.path("candidate"));
                if (!candidate.isEmpty()) {
                    watcher.tell(event, Map.of("candidate", candidate, "sdpMLineIndex", 0));
                }
            }
            case "control/move", "control/buttondown", "control/buttonup", "control/buttonpress" ->
                point(
                        event,
                        Map.of(
                                "x",
                                payload.path("x").asInt(),
                                "y",
                                payload.path("y").asInt(),
                                "code",
                                LEFT_BUTTON));
            default ->
                close(
                        CloseStatus.POLICY_VIOLATION,
                        "This socket takes only signalling and the pointer. Send other input to /stream.");
        }
    }

    private void point(String event, Map<String, Integer> payload) {
        if (pointer == null) {
            close(CloseStatus.POLICY_VIOLATION, "This token may only watch.");
        } else {
            pointer.tell(event, payload);
        }
    }

    private static String withoutMulticastNames(JsonNode text) {
        return MULTICAST_NAME.matcher(text.asText()).replaceAll("");
    }

    /** A socket queues what it is sent without limit, so a side that does not keep up ends the connection. */
    private void sendBounded(Peer to, AtomicInteger unsent, byte[] message) {
        if (unsent.incrementAndGet() > MAX_UNSENT) {
            close(CloseStatus.TRY_AGAIN_LATER, "Messages came faster than they were read.");
        } else {
            to.sendText(message, Callback.from(unsent::decrementAndGet));
        }
    }

    /** A Neko session, which ends with the viewer's socket. */
    private final class Session extends MessagePeer {
        private final NekoServer server;
        private final NekoRole role;
        private final AtomicInteger unsentToNeko = new AtomicInteger();
        private final AtomicInteger unsentToViewer = new AtomicInteger();

        Session(NekoServer server, NekoRole role) {
            super(1 << 20);
            this.server = server;
            this.role = role;
        }

        void connect(SocketClient sockets, Deadline deadline) {
            String token = server.logIn(role, deadline);
            Signalling.this.whenClosed(
                    status -> Thread.ofVirtual().name("neko-logout").start(() -> end(token)));
            whenClosed(status -> Signalling.this.close(CloseStatus.SERVICE_RESTART, "Neko ended the connection."));
            sockets.connect(this, server.socket(token), deadline);
        }

        void tell(String event, Map<String, ?> payload) {
            sendBounded(this, unsentToNeko, Json.write(Map.of("event", event, "payload", payload)));
        }

        @Override
        protected void onMessage(byte[] message) {
            if (TO_VIEWER.contains(Json.parse(message).path("event").asText())) {
                sendBounded(Signalling.this, unsentToViewer, message);
            }
        }

        private void end(String token) {
            // Logging out ends only a connection that is up. One that comes up later must have no video to carry.
            if (role == NekoRole.WATCHER) {
                sendText(
                        Json.write(Map.of("event", "signal/video", "payload", Map.of("disabled", true))),
                        Callback.NOOP);
            }
            close(CloseStatus.NORMAL, "");
            closed().copy()
                    .completeOnTimeout(CloseStatus.NO_CLOSE_STATUS, 1, TimeUnit.SECONDS)
                    .join();
            server.logOut(token);
        }
    }
}
