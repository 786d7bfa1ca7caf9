package dev.porthole.agent.chromium.cdp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.agent.support.Deadline;
import dev.porthole.common.Problem;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The browser, a tab or an out-of-process frame. Parameters are given as names and values in turn; a null value leaves
 * its name out. Listeners run on the connection's reader, in order with the answers, so they must never block.
 */
public final class CdpSession {
    private static final Logger LOG = LoggerFactory.getLogger(CdpSession.class);
    private static final String ENDED = "ended";

    private final CdpConnection connection;
    private final String id;
    private final Map<String, List<Consumer<JsonNode>>> listeners = new ConcurrentHashMap<>();

    CdpSession(CdpConnection connection, String id) {
        this.connection = connection;
        this.id = id;
    }

    public static ObjectNode params(@Nullable Object... namesAndValues) {
        ObjectNode params = CdpConnection.MAPPER.createObjectNode();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            Object value = namesAndValues[i + 1];
            if (value != null) {
                params.putPOJO(String.valueOf(namesAndValues[i]), value);
            }
        }
        return params;
    }

    /** The session that a {@code Target.attachedToTarget} event or an attach command's answer names. */
    public CdpSession child(JsonNode attached) {
        return connection.session(attached.path("sessionId").asText());
    }

    public CompletableFuture<JsonNode> send(String method, @Nullable Object... params) {
        return connection.send(id, method, params(params));
    }

    public JsonNode call(Deadline deadline, String method, @Nullable Object... params) {
        return deadline.await(send(method, params), "the browser to answer " + method);
    }

    /**
     * The value of a script in the main world, once its promise has settled.
     *
     * @param failure gets the first line of what the script threw
     */
    public JsonNode evaluate(Deadline deadline, String script, Function<String, Problem> failure) {
        JsonNode answer =
                call(deadline, "Runtime.evaluate", "expression", script, "awaitPromise", true, "returnByValue", true);
        if (answer.has("exceptionDetails")) {
            throw failure.apply(answer.at("/exceptionDetails/exception/description")
                    .asText()
                    .lines()
                    .findFirst()
                    .orElse("it was ended"));
        }
        return answer.at("/result/value");
    }

    /** For a command whose failure means only that its target has gone. */
    @SuppressWarnings("FutureReturnValueIgnored")
    public void tell(String method, @Nullable Object... params) {
        send(method, params);
    }

    public boolean isOpen() {
        return !connection.closed().isDone();
    }

    /** Running the result removes the listener. */
    public Runnable on(String event, Consumer<JsonNode> listener) {
        List<Consumer<JsonNode>> list = listeners.computeIfAbsent(event, key -> new CopyOnWriteArrayList<>());
        list.add(listener);
        return () -> list.remove(listener);
    }

    /** Runs when the target is detached, or the connection lost. */
    public void whenEnded(Runnable listener) {
        on(ENDED, nothing -> listener.run());
    }

    void dispatch(String event, JsonNode params) {
        for (Consumer<JsonNode> listener : listeners.getOrDefault(event, List.of())) {
            try {
                listener.accept(params);
            } catch (RuntimeException e) {
                LOG.warn("A listener of {} failed", event, e);
            }
        }
    }

    void ended() {
        dispatch(ENDED, NullNode.getInstance());
    }
}
