package dev.porthole.operator.gateway.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;

/** The web pages, from the gateway's own jar: no pod may supply what is rendered on an origin that sessions share. */
public final class Pages {
    private static final String CONNECT = "connect-src 'self'";

    private Pages() {}

    /** Serves a page as {@code agent-image/web/build.js} made it. */
    public static void serve(Exchange exchange, String name) throws IOException {
        serve(exchange, name, List.of());
    }

    /** @param others the origins beside its own that the page may send requests to */
    public static void serve(Exchange exchange, String name, List<String> others) throws IOException {
        byte[] page = resource(exchange, name + ".html.gz");
        HttpFields.Mutable headers = exchange.response().getHeaders();
        String policy = new String(resource(exchange, name + ".csp"), UTF_8);
        headers.put(Exchange.POLICY, policy.replace(CONNECT, (CONNECT + " " + String.join(" ", others)).strip()));
        if (exchange.request().getHeaders().contains(HttpHeader.ACCEPT_ENCODING, "gzip")) {
            headers.put(HttpHeader.CONTENT_ENCODING, "gzip");
        } else {
            page = new GZIPInputStream(new ByteArrayInputStream(page)).readAllBytes();
        }
        exchange.answer(200, "text/html; charset=utf-8", page);
    }

    private static byte[] resource(Exchange exchange, String file) throws IOException {
        try (InputStream bytes = Pages.class.getResourceAsStream("/pages/" + file)) {
            if (bytes == null) {
                throw exchange.noSuchRoute();
            }
            return bytes.readAllBytes();
        }
    }
}
