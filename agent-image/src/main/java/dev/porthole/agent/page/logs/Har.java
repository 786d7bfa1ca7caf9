package dev.porthole.agent.page.logs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.agent.security.mask.Mask;
import dev.porthole.agent.security.mask.UrlSecrets;
import dev.porthole.agent.support.schema.Json;
import java.net.URLEncoder;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes the network log as HAR 1.2. */
public final class Har {
    /** A list of those that are kept, since a site may put a credential in a header of any name. */
    private static final Set<String> HEADERS = Set.of(
            "accept", "content-type", "content-length", "content-encoding", "cache-control", "location", "retry-after");

    private static final int MAX_VALUE_CHARS = 200;
    private static final String SCRUBBED = URLEncoder.encode(Mask.TEXT, UTF_8);

    /** @param sent the request's headers, a line for each */
    public record Exchange(NetworkLog.BrowserNetworkRequest request, String protocol, String sent, String received) {}

    private Har() {}

    /** The headers of a CDP request or response, as lines. One that is too long is left out, since the mask could not find half a secret. */
    static String headersOf(JsonNode message) {
        return message.path("headers")
                .propertyStream()
                .filter(header -> HEADERS.contains(header.getKey().toLowerCase(Locale.ROOT))
                        && header.getValue().asText().length() <= MAX_VALUE_CHARS)
                .map(header ->
                        header.getKey() + ":" + header.getValue().asText().replace('\n', ','))
                .collect(Collectors.joining("\n"));
    }

    public static JsonNode of(List<Exchange> exchanges, Mask mask, String version) {
        ObjectNode log = Json.object().put("version", "1.2");
        log.putObject("creator").put("name", "Porthole").put("version", version);
        ArrayNode entries = log.putArray("entries");
        exchanges.forEach(exchange -> write(
                exchange,
                text -> UrlSecrets.masked(mask.apply(text, exchange.request.timestamp())),
                entries.addObject()));
        return log;
    }

    private static void write(Exchange exchange, UnaryOperator<String> masked, ObjectNode entry) {
        NetworkLog.BrowserNetworkRequest seen = exchange.request;
        long millis = requireNonNullElse(seen.duration(), 0L);
        String url = masked.apply(seen.url()).split("#", 2)[0].replace(Mask.TEXT, SCRUBBED);
        entry.put("startedDateTime", seen.timestamp().toString())
                .put("time", millis)
                .putObject("cache");
        entry.putObject("timings").put("send", 0).put("wait", millis).put("receive", 0);

        ArrayNode query = message(entry.putObject("request"), exchange.protocol, masked.apply(exchange.sent))
                .put("method", seen.method())
                .put("url", url)
                .putArray("queryString");
        if (url.contains("?")) {
            addPairs(Stream.of(url.substring(url.indexOf('?') + 1).split("&")), "=", query);
        }

        ObjectNode response = message(entry.putObject("response"), exchange.protocol, masked.apply(exchange.received));
        response.put("status", requireNonNullElse(seen.status(), 0))
                .put("statusText", "")
                .put(
                        "redirectURL",
                        response.path("headers")
                                .valueStream()
                                .filter(it -> it.path("name").asText().equalsIgnoreCase("location"))
                                .map(it -> it.path("value").asText())
                                .findFirst()
                                .orElse(""))
                .put("_transferSize", requireNonNullElse(seen.responseSize(), -1L))
                .putObject("content")
                .put("size", requireNonNullElse(seen.responseSize(), 0L))
                .put("mimeType", requireNonNullElse(seen.mimeType(), "x-unknown"));
        if (seen.error() != null) {
            response.put("_error", masked.apply(seen.error()));
        }
    }

    private static ObjectNode message(ObjectNode message, String protocol, String headers) {
        message.put("httpVersion", protocol)
                .put("headersSize", -1)
                .put("bodySize", -1)
                .putArray("cookies");
        addPairs(headers.lines(), ":", message.putArray("headers"));
        return message;
    }

    private static void addPairs(Stream<String> pairs, String separator, ArrayNode list) {
        pairs.map(pair -> pair.split(separator, 2))
                .forEach(pair -> list.addObject().put("name", pair[0]).put("value", pair.length > 1 ? pair[1] : ""));
    }
}
