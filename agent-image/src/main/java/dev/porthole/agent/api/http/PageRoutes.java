package dev.porthole.agent.api.http;

import static java.util.Objects.requireNonNullElse;

import dev.porthole.common.WebPage;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.io.IOException;
import java.util.List;

/** The live view and the inspector, from {@code web/build.js}. They need no token: they read it from the fragment. */
public record PageRoutes() implements Routes {
    @Override
    public void addTo(RoutesConfig routes) {
        routes.get("/view", context -> serve(context, "view"));
        routes.get("/ui", context -> serve(context, "inspector"));
    }

    private static void serve(Context context, String name) throws IOException {
        WebPage page = WebPage.named(
                name, requireNonNullElse(context.header("Accept-Encoding"), "").contains("gzip"), List.of());
        page.headers().forEach(context::header);
        context.contentType(WebPage.TYPE).result(page.body());
    }
}
