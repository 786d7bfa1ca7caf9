package dev.porthole.agent.api.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.chromium.Supervisor;
import dev.porthole.agent.chromium.cdp.CdpSession;
import dev.porthole.agent.security.Caller;
import dev.porthole.agent.support.Deadline;
import dev.porthole.protocol.Scope;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.Set;
import java.util.function.BiFunction;

/** CDP discovery as Chromium offers it, with URLs that work from where the caller is. */
public record DiscoveryRoutes(Supervisor supervisor, CallerResolver callers) implements Routes {
    @Override
    public void addTo(RoutesConfig routes) {
        routes.get("/json/version", context -> answer(context, "Browser.getVersion", DiscoveryRoutes::version));
        routes.get("/json/list", context -> answer(context, "Target.getTargets", DiscoveryRoutes::list));
        routes.get("/json", context -> answer(context, "Target.getTargets", DiscoveryRoutes::list));
    }

    private void answer(Context context, String method, BiFunction<JsonNode, Caller, Object> shape) {
        Caller caller = callers.ofHeaderOrQuery(context);
        caller.require(Set.of(Scope.FULL), "CDP discovery");
        Deadline deadline = Deadline.inMillis(30_000);
        Server.json(
                context,
                shape.apply(
                        supervisor.active(deadline).browser().cdp().browser().call(deadline, method), caller));
    }

    private static Object version(JsonNode version, Caller caller) {
        return CdpSession.params(
                "Browser", version.path("product"),
                "Protocol-Version", version.path("protocolVersion"),
                "User-Agent", version.path("userAgent"),
                "V8-Version", version.path("jsVersion"),
                "WebKit-Version", "537.36 (" + version.path("revision").asText() + ")",
                "webSocketDebuggerUrl", caller.cdpUrl());
    }

    private static Object list(JsonNode targets, Caller caller) {
        return targets.path("targetInfos")
                .valueStream()
                .map(target -> CdpSession.params(
                        "id", target.path("targetId"),
                        "type", target.path("type"),
                        "title", target.path("title"),
                        "url", target.path("url"),
                        "description", "",
                        "webSocketDebuggerUrl",
                                caller.cdpUrl() + "&target="
                                        + target.path("targetId").asText()))
                .toList();
    }
}
