package dev.porthole.agent.api.http;

import io.javalin.config.RoutesConfig;

/** A group of HTTP routes. */
public interface Routes {
    void addTo(RoutesConfig routes);
}
