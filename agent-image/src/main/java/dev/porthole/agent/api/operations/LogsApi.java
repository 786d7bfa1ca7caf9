package dev.porthole.agent.api.operations;

import static java.util.Objects.requireNonNullElse;

import dev.porthole.agent.api.Operation;
import dev.porthole.agent.page.logs.ConsoleLog;
import dev.porthole.agent.page.logs.LaneLog;
import dev.porthole.agent.page.logs.NetworkLog;
import dev.porthole.agent.support.schema.Doc;
import dev.porthole.agent.support.schema.Range;
import dev.porthole.protocol.Scope;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The console and the network. Neither waits for a page, so both can say why one is stuck. */
public record LogsApi(ConsoleLog console, NetworkLog network) {
    private static final int DEFAULT_LIMIT = 100;

    record BrowserConsoleQuery(
            @Doc(value = "Only messages of this level.", obvious = true)
            ConsoleLog.@Nullable Level level,

            @Doc("How many of the newest to give. Default: 100.") @Range(min = 1, max = LaneLog.MAX_ENTRIES) @Nullable
            Integer limit) {}

    record BrowserConsoleResponse(@Doc("Oldest first.") List<ConsoleLog.BrowserConsoleMessage> messages) {}

    record BrowserNetworkQuery(
            @Doc("How many of the newest to give. Default: 100.") @Range(min = 1, max = LaneLog.MAX_ENTRIES) @Nullable
            Integer limit,

            @Doc("Only URLs that contain this text. A * stands for any text.") @Nullable
            String urlPattern) {}

    record BrowserNetworkResponse(@Doc("Oldest first.") List<NetworkLog.BrowserNetworkRequest> requests) {}

    public List<Operation<?, ?>> operations() {
        return List.of(
                Operation.get("/console", BrowserConsoleQuery.class, BrowserConsoleResponse.class)
                        .named(
                                "getBrowserConsole",
                                "Read the pages' console: their messages, uncaught errors and failed loads.")
                        .asTool("browser_console")
                        .alsoFor(Scope.AGENT)
                        .onLane((call, query) -> new BrowserConsoleResponse(
                                console.last(limit(query.limit), call.seenLanes(), query.level))),
                Operation.delete("/console", Operation.Nothing.class, Operation.Ok.class)
                        .named("clearBrowserConsole", "Forget the console's messages.")
                        .alsoFor(Scope.AGENT)
                        .onLane((call, nothing) -> {
                            console.clear(call.seenLanes());
                            return Operation.Ok.OK;
                        }),
                Operation.get("/network", BrowserNetworkQuery.class, BrowserNetworkResponse.class)
                        .named(
                                "getBrowserNetwork",
                                "List the pages' recent requests with their statuses, without bodies. It shows whether a form was sent.")
                        .asTool("browser_network")
                        .alsoFor(Scope.AGENT)
                        .onLane((call, query) -> new BrowserNetworkResponse(
                                network.last(limit(query.limit), call.seenLanes(), query.urlPattern))));
    }

    private static int limit(@Nullable Integer given) {
        return requireNonNullElse(given, DEFAULT_LIMIT);
    }
}
