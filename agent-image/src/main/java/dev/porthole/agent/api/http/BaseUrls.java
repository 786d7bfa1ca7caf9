package dev.porthole.agent.api.http;

import java.net.URI;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Works out the URL at which a caller reached this agent, behind whatever proxies. It is only ever told to that caller. */
final class BaseUrls {
    private BaseUrls() {}

    static String of(Function<String, @Nullable String> headers, String prefix, @Nullable String publicUrl) {
        String host = forwarded(headers, "host")
                .or(() -> first(headers, "X-Forwarded-Host"))
                .or(() -> first(headers, "Host"))
                .orElse("localhost");
        // A load balancer that ends TLS ahead of the ingress often leaves no trace of it in the headers.
        if (publicUrl != null
                && !prefix.isEmpty()
                && host.equalsIgnoreCase(URI.create(publicUrl).getAuthority())
                && publicUrl.startsWith("https:")) {
            return publicUrl;
        }
        String scheme = forwarded(headers, "proto")
                .or(() -> first(headers, "X-Forwarded-Proto"))
                .orElse("http")
                .toLowerCase(Locale.ROOT);
        String stripped = first(headers, "X-Forwarded-Prefix").orElse("").replaceFirst("/+$", "");
        return (scheme.equals("https") || scheme.equals("wss") ? "https://" : "http://") + host + stripped + prefix;
    }

    private static Optional<String> forwarded(Function<String, @Nullable String> headers, String name) {
        return first(headers, "Forwarded").stream()
                .flatMap(hop -> Arrays.stream(hop.split(";")))
                .map(pair -> pair.strip().split("=", 2))
                .filter(pair -> pair.length == 2 && pair[0].equalsIgnoreCase(name))
                .map(pair -> pair[1].replace("\"", ""))
                .findFirst();
    }

    /** The hop nearest to the caller comes first. */
    private static Optional<String> first(Function<String, @Nullable String> headers, String name) {
        return Optional.ofNullable(headers.apply(name))
                .map(value -> value.split(",", 2)[0].strip())
                .filter(value -> !value.isEmpty());
    }
}
