package dev.porthole.agent.api.http;

import dev.porthole.agent.api.Operation;
import dev.porthole.agent.security.Caller;
import dev.porthole.agent.support.socket.Peer;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.Scope;
import io.javalin.config.RoutesConfig;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What an agent does not serve in a person's own Chrome, each with its reason. */
public record OwnChromeRefusals(CallerResolver callers) implements Routes, SocketRoute {
    private static final String NO_CDP =
            "Raw CDP is not served in the person's own Chrome, since it would reach all of their tabs and logins. Use the page operations or MCP.";

    private static final Map<String, String> BY_ROUTE = Map.of(
            "\\w+ /(cookies|storage-state)",
            "Cookies and storage are not read or set in the person's own Chrome. They can lend a site's login with 'porthole logins push'.",
            "POST /(start|stop)|\\w+ /contexts.*",
            "The person starts and stops their own Chrome. GET /profiles shows which profiles are connected.",
            "POST /recordings",
            "The person's own screen is not recorded. Start the agent with --timeline-screenshots for a picture of each action.");

    public static Operation<?, ?> apply(Operation<?, ?> operation) {
        return BY_ROUTE.entrySet().stream()
                .filter(it -> operation.route().matches(it.getKey()))
                .findFirst()
                .<Operation<?, ?>>map(it -> operation.refused(it.getValue()))
                .orElse(operation);
    }

    @Override
    public void addTo(RoutesConfig routes) {
        for (String path : List.of("/json", "/json/version", "/json/list")) {
            routes.get(path, context -> accept(callers.ofHeaderOrQuery(context), Map.of()));
        }
    }

    @Override
    public String path() {
        return CdpRoute.PATH;
    }

    @Override
    public Set<Scope> scopes() {
        return Set.of(Scope.FULL);
    }

    @Override
    public Peer accept(Caller caller, Map<String, String> query) {
        throw ProblemKind.FORBIDDEN.because(NO_CDP);
    }
}
