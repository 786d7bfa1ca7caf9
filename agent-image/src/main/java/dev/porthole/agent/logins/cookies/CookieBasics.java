package dev.porthole.agent.logins.cookies;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.support.WebUrl;
import dev.porthole.agent.support.schema.Doc;
import java.net.IDN;
import java.util.Locale;

/** The fields that a stored cookie has in every form in which it is written. */
public record CookieBasics(
        String name,
        String value,

        @Doc("With a leading dot when subdomains get it too.")
        String domain,

        String path,

        @Doc("Seconds since 1970, or -1 for a session cookie.")
        double expires,

        boolean httpOnly,
        boolean secure) {

    static CookieBasics of(JsonNode cookie) {
        return new CookieBasics(
                cookie.path("name").asText(),
                cookie.path("value").asText(),
                cookie.path("domain").asText(),
                cookie.path("path").asText(),
                cookie.path("expires").asDouble(-1),
                cookie.path("httpOnly").asBoolean(),
                cookie.path("secure").asBoolean());
    }

    /** As the browser spells it, and without a leading dot. */
    static String hostOf(String domain) {
        String host = domain.replaceFirst("^\\.", "").toLowerCase(Locale.ROOT);
        try {
            return IDN.toASCII(host);
        } catch (IllegalArgumentException malformed) {
            return host;
        }
    }

    boolean isSentTo(WebUrl url) {
        String host = hostOf(url.host());
        boolean trusted = url.secure() || host.matches("(.+\\.)?localhost|127(\\.\\d+){3}|\\[::1]");
        return (host.equals(hostOf(domain)) || (domain.startsWith(".") && host.endsWith(domain)))
                && (url.path().equals(path) || url.path().startsWith(path.endsWith("/") ? path : path + "/"))
                && (trusted || !secure);
    }
}
