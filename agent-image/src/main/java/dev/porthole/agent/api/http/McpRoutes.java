package dev.porthole.agent.api.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.agent.api.TabChoice;
import dev.porthole.agent.api.mcp.Mcp;
import dev.porthole.agent.api.mcp.McpClient;
import dev.porthole.agent.human.timeline.EventRecorder;
import dev.porthole.agent.security.Caller;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.common.Audit;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import dev.porthole.mcp.McpHttp;
import dev.porthole.protocol.Scope;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** MCP's streamable HTTP. A quick answer is JSON. A slow one is an event stream, with beats that keep it open. */
public final class McpRoutes implements Routes {

    private static final Pattern THIS_MACHINE =
            Pattern.compile("(?i)(https?://)?(localhost|127(\\.\\d{1,3}){3}|\\[::1])(:\\d+)?");

    private final Supplier<Mcp> maker;
    private final CallerResolver callers;
    private final EventRecorder eventRecorder;
    private final Duration beat;
    private final boolean onLoopback;
    private @Nullable Mcp mcp;

    public McpRoutes(
            Supplier<Mcp> maker,
            CallerResolver callers,
            EventRecorder eventRecorder,
            Duration beat,
            boolean onLoopback) {
        this.onLoopback = onLoopback;
        this.maker = maker;
        this.callers = callers;
        this.eventRecorder = eventRecorder;
        this.beat = beat;
    }

    @Override
    public void addTo(RoutesConfig routes) {
        routes.post("/mcp", this::post);
        routes.delete("/mcp", context -> {
            McpClient client = client(context);
            mcp().end(client, context.header(McpHttp.SESSION));
            context.status(204);
        });
        // Clients take 405, and only 405, to mean that the server never speaks first.
        routes.get("/mcp", context -> {
            client(context);
            ProblemKind kind = ProblemKind.INVALID_REQUEST;
            context.status(405)
                    .header("Allow", "POST, DELETE")
                    .contentType(Server.PROBLEM_TYPE)
                    .result(Json.write(new Problem.Body(kind.type(), kind.slug(), 405, "Send MCP messages by POST.")));
        });
    }

    private synchronized Mcp mcp() {
        if (mcp == null) {
            mcp = maker.get();
        }
        return mcp;
    }

    private McpClient client(Context context) {
        refuseOtherSites(context);
        String patience = context.header(McpHttp.PATIENCE);
        Caller caller = callers.of(context)
                .asModel(
                        patience != null && patience.matches("[1-9]\\d{0,4}")
                                ? Integer.parseInt(patience)
                                : McpHttp.PATIENCE_MILLIS);
        caller.require(Set.of(Scope.FULL, Scope.AGENT), "MCP");
        Optional<String> lane = Optional.ofNullable(context.queryParam("lane")).filter(name -> !name.isEmpty());
        lane.ifPresent(TabChoice::checkLane);
        return new McpClient(caller, caller.laneFor(lane.orElse(null)), patience != null);
    }

    /** A web page can reach a port on this machine, also under a name of its own that it points here. */
    private void refuseOtherSites(Context context) {
        for (String header : List.of("Host", "Origin")) {
            String given = context.header(header);
            if (onLoopback && given != null && !THIS_MACHINE.matcher(given).matches()) {
                throw ProblemKind.FORBIDDEN.because(
                        "On a loopback address, MCP takes only requests whose " + header
                                + " header names this machine. Have a proxy rewrite it, or listen on another address with --host.");
            }
        }
    }

    private void post(Context context) throws InterruptedException, ExecutionException {
        McpClient client = client(context);
        ObjectNode message = Json.parseObject(Server.body(context));
        switch (mcp().receive(client, context::header, message)) {
            case Mcp.Reply.Now now -> answer(context, client.caller(), now);
            case Mcp.Reply.Later later -> await(context, later);
        }
    }

    private void answer(Context context, Caller caller, Mcp.Reply.Now reply) {
        if (reply.opened() != null) {
            Audit.log(
                    "connect",
                    line -> line.with("route", "/mcp")
                            .token(caller.token(), caller.grant())
                            .with("from", context.ip()));
            eventRecorder.connected(caller, "/mcp");
            context.header(McpHttp.SESSION, reply.opened());
        }
        context.status(reply.status());
        if (reply.response() != null) {
            Server.json(context, reply.response());
        }
    }

    private void await(Context context, Mcp.Reply.Later reply) throws InterruptedException, ExecutionException {
        FutureTask<Object> answer = new FutureTask<>(reply.response()::get);
        Thread.startVirtualThread(answer);
        // No answer is kept for a client that comes back, so work that nobody waits for is ended.
        Runnable stopWatching = Hangups.watch(context, reply.cancel());
        try {
            if (isDoneWithinABeat(answer)) {
                Server.json(context, answer.get());
            } else {
                stream(context, answer, reply.progressToken());
            }
        } catch (IOException callerLeft) {
            reply.cancel().run();
        } finally {
            stopWatching.run();
        }
    }

    private void stream(Context context, Future<Object> answer, JsonNode progressToken)
            throws InterruptedException, ExecutionException, IOException {
        context.contentType("text/event-stream").header("X-Accel-Buffering", "no");
        OutputStream out = context.res().getOutputStream();
        int beats = 0;
        do {
            if (progressToken.isMissingNode()) {
                out.write(": working\n\n".getBytes(UTF_8));
            } else {
                writeEvent(out, progress(progressToken, ++beats));
            }
            out.flush();
        } while (!isDoneWithinABeat(answer));
        writeEvent(out, answer.get());
    }

    private boolean isDoneWithinABeat(Future<Object> answer) throws InterruptedException, ExecutionException {
        try {
            answer.get(beat.toMillis(), TimeUnit.MILLISECONDS);
            return true;
        } catch (TimeoutException notYet) {
            return false;
        }
    }

    private static ObjectNode progress(JsonNode token, int beats) {
        ObjectNode notification = Json.object().put("jsonrpc", "2.0").put("method", "notifications/progress");
        notification.putObject("params").put("progress", beats).set("progressToken", token);
        return notification;
    }

    private static void writeEvent(OutputStream out, Object message) throws IOException {
        out.write("event: message\ndata: ".getBytes(UTF_8));
        out.write(Json.write(message));
        out.write("\n\n".getBytes(UTF_8));
    }
}
