package dev.porthole.agent.support;

import static java.util.Objects.requireNonNullElse;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The parts of an http, https, ws or wss URL. {@code java.net.URI} refuses some that a browser takes, such as a host
 * with an underscore or a path with a bracket.
 *
 * @param host in lower case; an IPv6 address keeps its brackets
 */
public record WebUrl(boolean secure, String host, int port, String path) {
    private static final Pattern PARTS = Pattern.compile(
            "(?i)(?:http|ws)(s?)://(?:[^/?#]*@)?([^\\s/?#:@\\[]+|\\[[^]]+])(?::(\\d{1,5})?)?(/[^?#]*)?(?:[?#]|$)");

    public static Optional<WebUrl> parse(String url) {
        Matcher parts = PARTS.matcher(url);
        if (!parts.lookingAt()) {
            return Optional.empty();
        }
        boolean secure = !parts.group(1).isEmpty();
        return Optional.of(new WebUrl(
                secure,
                parts.group(2).toLowerCase(Locale.ROOT),
                Integer.parseInt(requireNonNullElse(parts.group(3), secure ? "443" : "80")),
                requireNonNullElse(parts.group(4), "/")));
    }

    /** As a browser writes it; "null" for a URL that is not of the web. */
    public static String originOf(String url) {
        return parse(url)
                .map(it -> (it.secure ? "https://" : "http://")
                        + it.host
                        + (it.port == (it.secure ? 443 : 80) ? "" : ":" + it.port))
                .orElse("null");
    }
}
