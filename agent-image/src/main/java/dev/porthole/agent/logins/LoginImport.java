package dev.porthole.agent.logins;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.logins.StorageState.Cookie;
import dev.porthole.agent.logins.StorageState.Item;
import dev.porthole.agent.logins.StorageState.Origin;
import dev.porthole.agent.logins.cookies.BrowserCookie;
import dev.porthole.agent.logins.cookies.CookieBasics;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.Passkey;
import dev.porthole.protocol.SiteCredential;
import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A file of logins as people really save it. An entry that cannot be used is named, and the others are kept. No message
 * quotes a value, which may be a secret.
 *
 * @param cookies by the name that messages give them; null when the file says nothing of cookies
 * @param origins null when it says nothing of storage
 * @param whole whether it is a {@code storageState}, and not a cookie-export extension's list of one site's cookies
 */
public record LoginImport(
        @Nullable Map<String, Cookie> cookies,
        @Nullable List<Origin> origins,
        @Nullable List<Passkey> passkeys,
        boolean whole,
        List<String> refused) {
    private static final int MAX_NAME_CHARS = 60;

    /** The end of the year 9999, which some tools write for "never". A later expiry is in milliseconds. */
    private static final double MAX_SECONDS = 253_402_300_800d;

    private static final Pattern ORIGIN =
            Pattern.compile("(https?)://([^\\s/?#@:\\[]+|\\[[0-9a-f:.]+])(?::(\\d{1,5}))?(/.*)?");

    private static final class Unusable extends RuntimeException {
        Unusable(String why) {
            super(why);
        }
    }

    public static LoginImport read(byte[] file) {
        return of(Json.parse(file));
    }

    /** As {@link #read}, or a cookies.txt. */
    public static LoginImport readAnyForm(byte[] file) {
        return CookiesTxt.read(file).map(LoginImport::of).orElseGet(() -> read(file));
    }

    static LoginImport of(JsonNode root) {
        JsonNode cookieList = root.isArray() ? root : root.path("cookies");
        JsonNode originList = root.path("origins");
        if (!(cookieList.isArray() || originList.isArray())
                || Stream.of(cookieList, originList).anyMatch(list -> !list.isArray() && isGiven(list))) {
            throw ProblemKind.INVALID_REQUEST.because(
                    "The body must be Playwright's storageState, whose 'cookies' and 'origins' are lists, a list of cookies, or a cookies.txt.");
        }
        List<String> refused = new ArrayList<>();
        Map<String, Cookie> cookies = each(cookieList, "cookies", "name", refused, (entry, label) -> cookie(entry));
        Map<String, Origin> origins =
                each(originList, "origins", "origin", refused, (entry, label) -> origin(entry, label, refused));
        Map<String, Passkey> passkeys =
                each(root.path("credentials"), "credentials", "rpId", refused, (entry, _) -> passkey(entry));
        return new LoginImport(
                cookieList.isArray() ? cookies : null,
                originList.isArray() ? List.copyOf(origins.values()) : null,
                root.path("credentials").isArray() ? List.copyOf(passkeys.values()) : null,
                !root.isArray(),
                List.copyOf(refused));
    }

    public LoginImport asAddition() {
        return new LoginImport(cookies, origins, passkeys, false, refused);
    }

    /** Whether it has entries, and none that can be used. */
    boolean isUseless() {
        return !refused.isEmpty()
                && (cookies == null || cookies.isEmpty())
                && (origins == null || origins.isEmpty())
                && (passkeys == null || passkeys.isEmpty());
    }

    private static <T> Map<String, T> each(
            JsonNode list,
            String place,
            String nameField,
            List<String> refused,
            BiFunction<JsonNode, String, T> reader) {
        Map<String, T> entries = new LinkedHashMap<>();
        for (int i = 0; i < list.size(); i++) {
            JsonNode entry = list.path(i);
            String name = entry.path(nameField).asText("");
            String label = place + "[" + i + "]"
                    + (name.isEmpty() ? "" : " '" + name.substring(0, Math.min(name.length(), MAX_NAME_CHARS)) + "'");
            try {
                require(entry.isObject(), "it must be an object");
                entries.put(label, reader.apply(entry, label));
            } catch (Unusable e) {
                refused.add(label + " (" + e.getMessage() + ")");
            }
        }
        return entries;
    }

    private static Cookie cookie(JsonNode entry) {
        Matcher url = ORIGIN.matcher(entry.path("url").asText("").toLowerCase(Locale.ROOT));
        boolean byUrl = !entry.hasNonNull("domain") && url.matches();
        String domain = byUrl ? url.group(2) : text(entry, "domain").strip();
        require(!domain.isEmpty(), "'domain' is empty");
        if (entry.hasNonNull("hostOnly")) {
            domain = (flag(entry, "hostOnly") ? "" : ".") + domain.replaceFirst("^\\.", "");
        }
        JsonNode partition = entry.path("partitionKey");
        String site = (partition.isObject() ? partition.path("topLevelSite") : partition).asText("");
        JsonNode ancestor =
                partition.isObject() ? partition.path("hasCrossSiteAncestor") : entry.path("_crHasCrossSiteAncestor");
        boolean secure = flag(entry, "secure") || (byUrl && url.group(1).equals("https"));
        BrowserCookie.SameSite sameSite = sameSite(entry.path("sameSite"));
        CookieBasics basics = new CookieBasics(
                text(entry, "name"),
                text(entry, "value"),
                domain,
                entry.path("path").asText("").isEmpty() ? "/" : text(entry, "path"),
                expiry(entry),
                flag(entry, "httpOnly"),
                secure);
        return new Cookie(
                basics,
                // Other browsers say None of a cookie that has no SameSite. Chromium takes None only with Secure.
                (sameSite == BrowserCookie.SameSite.NONE && !secure) ? null : sameSite,
                site.isEmpty() ? null : site,
                (site.isEmpty() || !ancestor.isBoolean()) ? null : ancestor.asBoolean());
    }

    private static Passkey passkey(JsonNode entry) {
        try {
            return Passkey.of(entry);
        } catch (SiteCredential.Malformed e) {
            throw new Unusable("it " + e.getMessage());
        }
    }

    private static double expiry(JsonNode entry) {
        String field = Stream.of("expires", "expirationDate", "expiry")
                .filter(entry::hasNonNull)
                .findFirst()
                .orElse(null);
        if (field == null || flag(entry, "session")) {
            return -1;
        }
        JsonNode given = entry.path(field);
        double number;
        try {
            number = given.isNumber() || given.asText().matches("-?\\d+(\\.\\d+)?")
                    ? given.asDouble()
                    : OffsetDateTime.parse(given.asText()).toEpochSecond();
        } catch (DateTimeException e) {
            number = Double.NaN;
        }
        require(Double.isFinite(number), "'" + field + "' must be seconds since 1970, or an ISO date and time");
        // Exports of the Netscape tradition write 0 for a session cookie.
        return number <= 0 ? -1 : number > MAX_SECONDS ? Math.min(number / 1_000, MAX_SECONDS) : number;
    }

    private static BrowserCookie.@Nullable SameSite sameSite(JsonNode given) {
        return switch (isGiven(given)
                ? given.toString().toLowerCase(Locale.ROOT).replaceAll("[\" _-]", "")
                : "") {
            case "strict" -> BrowserCookie.SameSite.STRICT;
            case "lax" -> BrowserCookie.SameSite.LAX;
            case "none", "norestriction" -> BrowserCookie.SameSite.NONE;
            case "", "unspecified", "unset", "default" -> null;
            default -> throw new Unusable("'sameSite' must be Strict, Lax or None");
        };
    }

    private static Origin origin(JsonNode entry, String label, List<String> refused) {
        Matcher url = ORIGIN.matcher(text(entry, "origin").strip().toLowerCase(Locale.ROOT));
        require(url.matches(), "'origin' must be like https://example.com");
        String usualPort = url.group(1).equals("https") ? "443" : "80";
        String origin = url.group(1) + "://" + url.group(2)
                + (url.group(3) == null || url.group(3).equals(usualPort) ? "" : ":" + url.group(3));
        Map<String, Item> items = each(
                list(entry, "localStorage"),
                label + " localStorage",
                "name",
                refused,
                (item, itsLabel) -> new Item(text(item, "name"), text(item, "value")));
        Map<String, JsonNode> databases = each(
                list(entry, "indexedDB"),
                label + " indexedDB",
                "name",
                refused,
                (database, itsLabel) -> database(database));
        if (!entry.path("opfs").isEmpty()) {
            refused.add(label + " opfs (files are no part of login state)");
        }
        return Origin.of(origin, List.copyOf(items.values()), List.copyOf(databases.values()));
    }

    private static JsonNode database(JsonNode entry) {
        require(entry.path("name").isTextual(), "'name' must be a string");
        require(entry.path("version").isNumber() && entry.path("version").asLong() > 0, "'version' must be 1 or more");
        require(
                entry.path("stores").isArray()
                        && entry.path("stores")
                                .valueStream()
                                .allMatch(store -> store.path("name").isTextual()),
                "'stores' must be a list of stores with names");
        return entry;
    }

    private static String text(JsonNode entry, String field) {
        JsonNode given = entry.path(field);
        require(isGiven(given) && given.isValueNode(), "'" + field + "' must be a string");
        return given.asText();
    }

    private static boolean flag(JsonNode entry, String field) {
        JsonNode given = entry.path(field);
        require(
                !isGiven(given) || given.asText().matches("(?i)true|false|0|1"),
                "'" + field + "' must be true or false");
        return given.asText().matches("(?i)true|1");
    }

    private static JsonNode list(JsonNode entry, String field) {
        require(!entry.hasNonNull(field) || entry.path(field).isArray(), "'" + field + "' must be a list");
        return entry.path(field);
    }

    private static boolean isGiven(JsonNode node) {
        return !node.isMissingNode() && !node.isNull();
    }

    private static void require(boolean holds, String complaint) {
        if (!holds) {
            throw new Unusable(complaint);
        }
    }
}
