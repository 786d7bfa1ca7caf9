package dev.porthole.agent.api.http;

import io.javalin.config.RoutesConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;

/** Probes and metrics, which need no token. A stopped browser is still ready, so that it can be started again. */
public record ProbeRoutes(PrometheusMeterRegistry meters) implements Routes {
    @Override
    public void addTo(RoutesConfig routes) {
        routes.get("/healthz", context -> context.result("ok\n"));
        routes.get("/readyz", context -> context.result("ok\n"));
        routes.get(
                "/metrics",
                context -> context.contentType("text/plain; version=0.0.4; charset=utf-8")
                        .result(meters.scrape()));
    }
}
