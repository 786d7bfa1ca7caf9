package dev.porthole.agent.chromium.cdp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.agent.support.socket.MessagePeer;
import dev.porthole.agent.support.socket.SocketClient;
import dev.porthole.common.ProblemKind;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jetty.util.Callback;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One socket to the browser, shared by all of the agent's sessions. Calls in flight fail when it closes. */
public final class CdpConnection extends MessagePeer {
    private static final Logger LOG = LoggerFactory.getLogger(CdpConnection.class);
    private static final int MAX_MESSAGE_BYTES = 48 << 20;
    private static final Pattern ANSWER_ID = Pattern.compile("^\\{\"id\":(\\d+)");

    private static final Map<String, ProblemKind> KINDS_OF_EXTENSION = Map.of(
            "forbidden",
            ProblemKind.FORBIDDEN,
            "egress-denied",
            ProblemKind.EGRESS_DENIED,
            "timeout",
            ProblemKind.TIMEOUT);
    static final JsonMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxStringLength(MAX_MESSAGE_BYTES)
                            .maxNameLength(MAX_MESSAGE_BYTES)
                            .build())
                    .build())
            .build();

    private record Pending(String method, String sessionId, CompletableFuture<JsonNode> answer) {}

    private final AtomicInteger ids = new AtomicInteger();
    private final Map<Integer, Pending> pending = new ConcurrentHashMap<>();
    private final Map<String, CdpSession> sessions = new ConcurrentHashMap<>();
    private final CdpSession browser = session("");

    private CdpConnection() {
        super(MAX_MESSAGE_BYTES);
    }

    public static CdpConnection open(SocketClient sockets, URI uri, Deadline deadline) {
        CdpConnection connection = unconnected();
        sockets.connect(connection, uri, deadline);
        return connection;
    }

    /** For a socket that the browser's side opens. */
    public static CdpConnection unconnected() {
        CdpConnection connection = new CdpConnection();
        connection.whenClosed(
                status -> connection.sessions.keySet().forEach(id -> connection.end(id, "the browser is gone")));
        return connection;
    }

    public CdpSession browser() {
        return browser;
    }

    CdpSession session(String id) {
        return sessions.computeIfAbsent(id, key -> new CdpSession(this, key));
    }

    CompletableFuture<JsonNode> send(String sessionId, String method, ObjectNode params) {
        int id = ids.incrementAndGet();
        ObjectNode command = MAPPER.createObjectNode().put("id", id).put("method", method);
        command.set("params", params);
        if (!sessionId.isEmpty()) {
            command.put("sessionId", sessionId);
        }
        LOG.trace("-> {}", command);
        CompletableFuture<JsonNode> answer = new CompletableFuture<>();
        pending.put(id, new Pending(method, sessionId, answer));
        if (sessions.containsKey(sessionId)) {
            sendText(Json.write(command), Callback.from(() -> {}, failure -> fail(id, "the browser is gone")));
        } else {
            fail(id, "its tab or frame is gone");
        }
        return answer;
    }

    @Override
    protected boolean neverBlocks() {
        return true;
    }

    @Override
    protected void onMessage(byte[] bytes) {
        try {
            JsonNode message = MAPPER.readTree(bytes);
            LOG.trace("<- {}", message);
            if (message.has("error")) {
                refused(message.path("id").asInt(), message.path("error"));
            } else if (message.has("id")) {
                Pending call = pending.remove(message.path("id").asInt());
                if (call != null) {
                    call.answer.complete(message.path("result"));
                }
            } else {
                dispatch(message);
            }
        } catch (IOException e) {
            fail(idAtStart(bytes), "its answer could not be read");
        }
    }

    @Override
    protected void onOversized(byte[] start) {
        Pending call = pending.remove(idAtStart(start));
        if (call != null) {
            call.answer.completeExceptionally(ProblemKind.TOO_LARGE.because(
                    "The browser's answer to " + call.method + " is over " + (MAX_MESSAGE_BYTES >> 20)
                            + " MiB. Ask for less, or use the CDP socket, which has no limit."));
        }
    }

    private void dispatch(JsonNode event) {
        String method = event.path("method").asText();
        CdpSession session = sessions.get(event.path("sessionId").asText(""));
        if (session != null) {
            session.dispatch(method, event.path("params"));
        }
        if (method.equals("Target.detachedFromTarget")) {
            end(event.path("params").path("sessionId").asText(), "its tab or frame is gone");
        }
    }

    private void end(String sessionId, String reason) {
        CdpSession session = sessions.remove(sessionId);
        if (session != null) {
            session.ended();
        }
        pending.forEach((id, call) -> {
            if (call.sessionId.equals(sessionId)) {
                fail(id, reason);
            }
        });
    }

    /** The extension names a kind of problem where its words are meant for the agent's caller. */
    private void refused(int id, JsonNode error) {
        String words = error.path("message").asText();
        ProblemKind kind = KINDS_OF_EXTENSION.get(error.path("problem").asText());
        if (kind == null) {
            fail(id, words);
        } else {
            Optional.ofNullable(pending.remove(id))
                    .ifPresent(call -> call.answer.completeExceptionally(kind.because(words)));
        }
    }

    private void fail(int id, String reason) {
        Pending call = pending.remove(id);
        if (call != null) {
            call.answer.completeExceptionally(new CdpException(call.method, reason));
        }
    }

    /** 0, which no call has, for an event. */
    private static int idAtStart(byte[] start) {
        Matcher id = ANSWER_ID.matcher(new String(start, 0, Math.min(32, start.length), UTF_8));
        return id.find() ? Integer.parseInt(id.group(1)) : 0;
    }
}
