package dev.porthole.agent.api.http;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.agent.security.Caller;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.common.Problem;
import io.javalin.config.RoutesConfig;
import org.jspecify.annotations.Nullable;

/** {@code POST /command}. A failure has its problem's status, so that callers who read only that are not misled. */
public record CommandRoutes(Commands commands, CallerResolver callers) implements Routes {
    record Answer(boolean ok, @Nullable Object data, Problem.@Nullable Body error) {}

    @Override
    public void addTo(RoutesConfig routes) {
        routes.post("/command", context -> {
            Caller caller = callers.of(context);
            try {
                ObjectNode body = Json.parseObject(Server.body(context));
                Object data = Hangups.cancelling(context, () -> commands.run(caller, body));
                Server.json(context, new Answer(true, data, null));
            } catch (Problem problem) {
                Server.json(context.status(problem.kind().status()), new Answer(false, null, problem.body()));
            }
        });
    }
}
