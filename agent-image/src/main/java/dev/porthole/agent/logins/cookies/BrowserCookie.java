package dev.porthole.agent.logins.cookies;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.support.schema.Doc;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A cookie as the browser holds it. */
public record BrowserCookie(
        @JsonUnwrapped CookieBasics basics,
        SameSite sameSite,

        @Doc("The top-level site of a partitioned cookie.") @Nullable
        String partitionKey) {

    public enum SameSite {
        @JsonProperty("Strict")
        STRICT,
        @JsonProperty("Lax")
        LAX,
        @JsonProperty("None")
        NONE
    }

    public static BrowserCookie of(JsonNode cookie) {
        return new BrowserCookie(
                CookieBasics.of(cookie),
                SameSite.valueOf(cookie.path("sameSite").asText("Lax").toUpperCase(Locale.ROOT)),
                cookie.at("/partitionKey/topLevelSite").textValue());
    }
}
