package dev.porthole.agent.logins;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.agent.logins.StorageState.Cookie;
import dev.porthole.agent.logins.StorageState.Origin;
import dev.porthole.agent.logins.cookies.BrowserCookie.SameSite;
import dev.porthole.agent.logins.cookies.CookieBasics;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class LoginImportTest {
    private static final Map<SameSite, List<String>> SPELLINGS = Map.of(
            SameSite.STRICT, List.of("Strict", "strict", "STRICT"),
            SameSite.LAX, List.of("Lax", "lax"),
            SameSite.NONE, List.of("None", "none", "no_restriction", "No-Restriction"));

    private static final List<Consumer<ObjectNode>> DAMAGE = List.of(
            entry -> entry.remove("domain"),
            entry -> entry.putNull("name"),
            entry -> entry.putObject("value"),
            entry -> entry.put("sameSite", "secret"),
            entry -> entry.put("secure", "secret"),
            entry -> entry.put("session", false).put("expires", "secret"));

    @Property(tries = 300, seed = "1")
    void eachCookieIsReadAsMeantOrNamedHoweverItIsSaved(@ForAll long seed) {
        Random random = new Random(seed);
        ArrayNode list = Json.MAPPER.createArrayNode();
        List<Cookie> good = new ArrayList<>();
        List<String> bad = new ArrayList<>();
        for (int i = 0, count = random.nextInt(8); i < count; i++) {
            Cookie cookie = anyCookie(random);
            ObjectNode entry = spelled(cookie, random);
            if (random.nextInt(4) == 0) {
                pick(DAMAGE, random).accept(entry);
                bad.add("cookies[" + i + "]");
            } else {
                good.add(cookie);
            }
            list.add(entry);
        }
        JsonNode root = random.nextBoolean() ? list : Json.object().set("cookies", list);
        String text = root.toPrettyString().replace("\n", pick(List.of("\n", "\r\n"), random));

        LoginImport read = LoginImport.read(
                pick(List.of(text.getBytes(UTF_8), ("\uFEFF" + text).getBytes(UTF_8), text.getBytes(UTF_16)), random));

        assertThat(requireNonNull(read.cookies()).values()).containsExactlyElementsOf(good);
        assertThat(read.refused()).map(it -> it.substring(0, it.indexOf(' '))).isEqualTo(bad);
        assertThat(read.refused()).noneMatch(it -> it.contains("secret"));
        assertThat(read.whole()).isEqualTo(root.isObject());
    }

    @Property(tries = 500, seed = "2")
    void anyValueInAnyPlaceIsTakenOrRefusedInWords(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        JsonNode state = Json.parse(
                        Files.readAllBytes(Path.of("src/test/resources/formats/v1/browser-contexts/work/logins.json")))
                .path("state");
        List<JsonNode> holders = new ArrayList<>(List.of(state));
        Stream.of("name", "origin").forEach(field -> collect(state, field, holders));
        ObjectNode holder = (ObjectNode) pick(holders, random);
        String junk = pick(List.of("null", "[]", "[null]", "{}", "{\"a\":1}", "\"\"", "-1", "1e999", "true"), random);
        holder.set(pick(List.copyOf(holder.properties()), random).getKey(), Json.parse(junk.getBytes(UTF_8)));

        try {
            LoginImport read = LoginImport.read(Json.write(state));
            assertThat(read.refused()).allMatch(it -> it.matches("(cookies|origins)\\[\\d].* \\(.+\\)"));
        } catch (Problem e) {
            assertThat(e.kind()).isEqualTo(ProblemKind.INVALID_REQUEST);
        }
    }

    @Test
    void anOriginIsSpelledAsTheBrowserSpellsIt() {
        LoginImport read = LoginImport.read("""
                {"origins": [{"origin": "HTTPS://Shop.test:443/"}, {"origin": "http://[::1]:8080"}, {"origin": "file:///etc"}]}""".getBytes(UTF_8));

        assertThat(read.origins()).map(Origin::origin).containsExactly("https://shop.test", "http://[::1]:8080");
        assertThat(read.refused()).singleElement().asString().startsWith("origins[2] 'file:///etc'");
    }

    @Test
    void anInsecureCookieThatAnotherBrowserCallsNoneHasNoSameSite() {
        LoginImport read = LoginImport.read("""
                [{"name": "a", "value": "1", "url": "http://shop.test/a", "sameSite": "None"}]""".getBytes(UTF_8));

        assertThat(requireNonNull(read.cookies()).values())
                .containsExactly(
                        new Cookie(new CookieBasics("a", "1", "shop.test", "/", -1, false, false), null, null, null));
    }

    private static void collect(JsonNode node, String field, List<JsonNode> holders) {
        if (node.has(field)) {
            holders.add(node);
        }
        node.forEach(child -> collect(child, field, holders));
    }

    private static Cookie anyCookie(Random random) {
        SameSite sameSite = pick(List.of(SameSite.values()), random);
        return new Cookie(
                new CookieBasics(
                        pick(List.of("id", "", "__Host-x", "名前"), random),
                        pick(List.of("secret", "", "a\"b\\c", "😀"), random),
                        pick(List.of("shop.test", ".shop.test"), random),
                        pick(List.of("/", "/a"), random),
                        random.nextBoolean() ? -1 : 1_800_000_000 + random.nextInt(1_000_000),
                        random.nextBoolean(),
                        sameSite == SameSite.NONE || random.nextBoolean()),
                sameSite,
                null,
                null);
    }

    private static ObjectNode spelled(Cookie cookie, Random random) {
        ObjectNode entry = Json.MAPPER.valueToTree(cookie);
        entry.put("sameSite", pick(requireNonNull(SPELLINGS.get(requireNonNull(cookie.sameSite()))), random));
        boolean session = cookie.basics().expires() < 0;
        switch (random.nextInt(4)) {
            case 0 ->
                entry.put("hostOnly", !cookie.basics().domain().startsWith("."))
                        .put("domain", "shop.test")
                        .put("session", session)
                        .put("storeId", "0")
                        .set("expirationDate", entry.remove("expires"));
            case 1 -> entry.put("expires", session ? 0 : cookie.basics().expires() * 1_000);
            case 2 ->
                entry.put(
                        "expires",
                        session
                                ? null
                                : Instant.ofEpochSecond((long) cookie.basics().expires())
                                        .toString());
            default -> entry.put("secure", cookie.basics().secure() ? "TRUE" : "FALSE");
        }
        return entry;
    }

    private static <T> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
