package dev.porthole.agent.logins.cookies;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.agent.chromium.cdp.CdpSession;
import dev.porthole.agent.support.schema.Doc;
import dev.porthole.agent.support.schema.Json;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A cookie to set. It needs a {@code url} or a {@code domain}. */
public record BrowserCookieInput(
        String name,
        String value,

        @Doc("A page that the cookie is for, in place of domain.") @Nullable
        String url,

        @Doc("Start it with a dot to include subdomains.") @Nullable
        String domain,

        @Doc("Default: /.") @Nullable String path,

        @Doc("Seconds since 1970. Without it, or with -1, it is a session cookie.") @Nullable
        Double expires,

        @Nullable Boolean httpOnly,
        @Nullable Boolean secure,
        BrowserCookie.@Nullable SameSite sameSite,

        @Doc("The top-level site of a partitioned cookie.") @Nullable
        String partitionKey,

        @Doc("False for a partitioned cookie that the top-level site set for itself. Default: true.") @Nullable
        Boolean hasCrossSiteAncestor) {

    ObjectNode toCdp() {
        return CdpSession.params(
                "name", name,
                "value", value,
                "url", url,
                "domain", domain,
                "path", requireNonNullElse(path, "/"),
                "expires", expires == null || expires < 0 ? null : Math.max(1, expires),
                "httpOnly", httpOnly,
                "secure", secure,
                "sameSite", sameSite == null ? null : Json.nameOf(sameSite),
                "partitionKey",
                        partitionKey == null
                                ? null
                                : Map.of(
                                        "topLevelSite",
                                        partitionKey,
                                        "hasCrossSiteAncestor",
                                        requireNonNullElse(hasCrossSiteAncestor, true)));
    }

    boolean hasExpired() {
        return expires != null
                && expires >= 0
                && expires * 1_000 <= Instant.now().toEpochMilli();
    }
}
