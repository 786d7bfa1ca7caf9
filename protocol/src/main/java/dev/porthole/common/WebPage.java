package dev.porthole.common;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;

/** A page for people, as {@code agent-image/web/build.js} put it into this program's jar. */
@SuppressWarnings("ArrayRecordComponent")
public record WebPage(Map<String, String> headers, byte[] body) {
    public static final String TYPE = "text/html; charset=utf-8";

    private static final String POLICY = "Content-Security-Policy";
    private static final String CONNECT = "connect-src 'self'";

    /** For every answer. All sessions share one origin, so nothing that a site supplied may ever be rendered on it. */
    public static final Map<String, String> INERT_HEADERS = Map.of(
            POLICY,
            "sandbox",
            "X-Content-Type-Options",
            "nosniff",
            "Referrer-Policy",
            "no-referrer",
            "Cache-Control",
            "no-store");

    /** @param origins those beside its own that the page may send requests to */
    public static WebPage named(String name, boolean acceptsGzip, List<String> origins) throws IOException {
        byte[] zipped = resource(name + ".html.gz");
        String policy = new String(resource(name + ".csp"), UTF_8)
                .replace(CONNECT, (CONNECT + " " + String.join(" ", origins)).strip());
        return acceptsGzip
                ? new WebPage(Map.of(POLICY, policy, "Content-Encoding", "gzip"), zipped)
                : new WebPage(
                        Map.of(POLICY, policy), new GZIPInputStream(new ByteArrayInputStream(zipped)).readAllBytes());
    }

    private static byte[] resource(String file) throws IOException {
        try (InputStream bytes = requireNonNull(WebPage.class.getResourceAsStream("/pages/" + file), file)) {
            return bytes.readAllBytes();
        }
    }
}
