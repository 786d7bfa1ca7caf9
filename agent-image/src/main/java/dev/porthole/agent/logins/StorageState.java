package dev.porthole.agent.logins;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.logins.cookies.BrowserCookie;
import dev.porthole.agent.logins.cookies.BrowserCookieInput;
import dev.porthole.agent.logins.cookies.CookieBasics;
import dev.porthole.agent.support.schema.Doc;
import dev.porthole.agent.support.schema.SchemaName;
import dev.porthole.protocol.Passkey;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Logins, in the JSON of Playwright's {@code storageState}. */
@SchemaName("BrowserStorageState")
public record StorageState(
        List<Cookie> cookies,
        List<Origin> origins,

        @Doc("Passkeys, as Playwright writes them.") @Nullable
        List<Passkey> credentials) {
    @SchemaName("BrowserStorageCookie")
    public record Cookie(
            @JsonUnwrapped CookieBasics basics,
            BrowserCookie.@Nullable SameSite sameSite,

            @Doc("The top-level site of a partitioned cookie.") @Nullable
            String partitionKey,

            @JsonProperty("_crHasCrossSiteAncestor") @Nullable
            Boolean hasCrossSiteAncestor) {

        /** From CDP's. A cookie of an opaque partition ends with its page, and cannot be set again. */
        static Stream<Cookie> restorable(Stream<JsonNode> cdp) {
            return cdp.filter(it -> !it.path("partitionKeyOpaque").asBoolean()).map(Cookie::of);
        }

        /** A cookie with no SameSite keeps none: unlike a Lax one, it goes with a sign-in's cross-site POST. */
        static Cookie of(JsonNode cdp) {
            BrowserCookie cookie = BrowserCookie.of(cdp);
            return new Cookie(
                    cookie.basics(),
                    cdp.has("sameSite") ? cookie.sameSite() : null,
                    cookie.partitionKey(),
                    cookie.partitionKey() == null
                            ? null
                            : cdp.at("/partitionKey/hasCrossSiteAncestor").asBoolean());
        }

        BrowserCookieInput toInput() {
            return new BrowserCookieInput(
                    basics.name(),
                    basics.value(),
                    null,
                    basics.domain(),
                    basics.path(),
                    basics.expires(),
                    basics.httpOnly(),
                    basics.secure(),
                    sameSite,
                    partitionKey,
                    hasCrossSiteAncestor);
        }

        /** Playwright's types have no cookie without a SameSite. */
        Cookie exported() {
            return new Cookie(
                    basics,
                    requireNonNullElse(sameSite, BrowserCookie.SameSite.LAX),
                    partitionKey,
                    hasCrossSiteAncestor);
        }
    }

    @SchemaName("BrowserStorageOrigin")
    public record Origin(
            String origin,
            List<Item> localStorage,

            @Doc("Databases, as Playwright writes them.") @Nullable
            List<JsonNode> indexedDB) {

        /** Playwright leaves the field out for an origin that has no database. */
        static Origin of(String origin, List<Item> items, List<JsonNode> databases) {
            return new Origin(origin, items, databases.isEmpty() ? null : databases);
        }

        static Origin empty(String origin) {
            return new Origin(origin, List.of(), null);
        }

        List<JsonNode> databases() {
            return requireNonNullElse(indexedDB, List.of());
        }

        boolean holdsNothing() {
            return localStorage.isEmpty() && databases().isEmpty();
        }
    }

    @SchemaName("BrowserStorageItem")
    public record Item(String name, String value) {}
}
