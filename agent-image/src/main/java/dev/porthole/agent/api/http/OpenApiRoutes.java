package dev.porthole.agent.api.http;

import dev.porthole.agent.api.Registry;
import io.javalin.config.RoutesConfig;

/** The API's description, which needs no token. It is made for each request, so it costs no memory in between. */
public record OpenApiRoutes(Registry registry, CallerResolver callers, String version) implements Routes {
    @Override
    public void addTo(RoutesConfig routes) {
        routes.get(
                "/openapi.json",
                context -> Server.json(
                        context, OpenApi.describe(registry.operations(), version, callers.baseUrl(context))));
    }
}
