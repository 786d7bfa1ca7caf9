package dev.porthole.agent.api.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;

/** The live view and the inspector, from {@code web/build.js}. They need no token: they read it from the fragment. */
public record PageRoutes() implements Routes {
    @Override
    public void addTo(RoutesConfig routes) {
        routes.get("/view", context -> serve(context, "view"));
        routes.get("/ui", context -> serve(context, "inspector"));
    }

    private static void serve(Context context, String name) throws IOException {
        byte[] zipped = resource(name + ".html.gz");
        context.header("Content-Security-Policy", new String(resource(name + ".csp"), UTF_8))
                .contentType("text/html; charset=utf-8");
        if (requireNonNullElse(context.header("Accept-Encoding"), "").contains("gzip")) {
            context.header("Content-Encoding", "gzip").result(zipped);
        } else {
            context.result(new GZIPInputStream(new ByteArrayInputStream(zipped)));
        }
    }

    private static byte[] resource(String file) throws IOException {
        try (InputStream bytes = requireNonNull(PageRoutes.class.getResourceAsStream("/pages/" + file), file)) {
            return bytes.readAllBytes();
        }
    }
}
