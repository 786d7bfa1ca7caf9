package dev.porthole.agent.human.timeline;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.porthole.agent.security.mask.Mask;
import dev.porthole.agent.security.mask.UrlSecrets;
import dev.porthole.agent.support.WebUrl;
import dev.porthole.agent.support.schema.Json;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the timeline keeps of a request's fields. The mask knows only what has reached a secret field, and a password is
 * also in a request that failed, a cookie or a script. So text is kept only where it is known to be no secret.
 */
public final class KeptArguments {
    private static final Set<String> PLAIN = Set.of(
            "action",
            "type",
            "url",
            "urlPattern",
            "selector",
            "selectors",
            "ref",
            "name",
            "id",
            "tabId",
            "credential",
            "instruction",
            "query",
            "button",
            "modifiers",
            "format",
            "state",
            "waitUntil",
            "scope",
            "files",
            "path",
            "contextId",
            "signedInText",
            "signedInSelector",
            "scroll_direction",
            "values");

    /** Of a key that types no character: it has a name, or goes with Control, Alt or Meta. */
    private static final Pattern COMMAND_KEY = Pattern.compile(
            "(?i).*(control|ctrl|alt|meta|cmd|super)\\+.+|(shift\\+)?(enter|return|tab|escape|backspace|delete|home|end|page_?(up|down)|(arrow)?(up|down|left|right)|f\\d{1,2})");

    /** The entry has the lane, and the others say nothing of what was done. */
    private static final Set<String> LEFT_OUT = Set.of("lane", "observe", "timeout");

    private static final int MAX_VALUES = 250;
    private static final int MAX_DEPTH = 5;
    private static final int MAX_TEXT_CHARS = 2_048;
    private static final int MAX_CHARS = 8_192;

    private int values;
    private int chars;

    private KeptArguments() {}

    /** @param shown the objects, among the fields, whose {@code text} has gone into a field that is not secret */
    public static @Nullable JsonNode of(ObjectNode fields, Predicate<JsonNode> shown) {
        JsonNode kept = new KeptArguments().keep("", fields, false, shown, 0);
        return kept.isEmpty() ? null : kept;
    }

    private JsonNode keep(String name, JsonNode value, boolean typedOpenly, Predicate<JsonNode> shown, int depth) {
        values++;
        if (value instanceof ObjectNode object && depth < MAX_DEPTH) {
            ObjectNode kept = Json.object();
            boolean open = shown.test(object);
            for (Map.Entry<String, JsonNode> field : object.properties()) {
                if (values < MAX_VALUES
                        && field.getKey().length() <= 40
                        && !(depth == 0 && LEFT_OUT.contains(field.getKey()))) {
                    kept.set(field.getKey(), keep(field.getKey(), field.getValue(), open, shown, depth + 1));
                }
            }
            return kept;
        }
        if (value instanceof ArrayNode array && depth < MAX_DEPTH) {
            ArrayNode kept = Json.MAPPER.createArrayNode();
            while (kept.size() < array.size() && values < MAX_VALUES) {
                kept.add(keep(name, array.get(kept.size()), false, shown, depth + 1));
            }
            return kept.size() < array.size() ? kept.add("(" + (array.size() - kept.size()) + " more)") : kept;
        }
        if (value.isTextual() || (value.isNumber() && name.matches("text|key|value"))) {
            return text(name, value.asText(), typedOpenly);
        }
        return value.isNumber() || value.isBoolean() || value.isNull() ? value : TextNode.valueOf("(not kept)");
    }

    /** A text is kept whole or not at all, since the mask could not find half a secret. */
    private JsonNode text(String name, String text, boolean typedOpenly) {
        boolean fits = text.length() <= MAX_TEXT_CHARS && chars + text.length() <= MAX_CHARS;
        // Nothing says where the password ends in a URL that does not parse.
        boolean unclear =
                name.equals("url") && text.contains("@") && WebUrl.parse(text).isEmpty();
        if (fits
                && !unclear
                && (PLAIN.contains(name)
                        || (name.equals("text") && typedOpenly)
                        || (name.equals("key") && COMMAND_KEY.matcher(text).matches()))) {
            chars += text.length();
            return TextNode.valueOf(UrlSecrets.masked(text));
        }
        // Even the length of what was typed tells of a password.
        return TextNode.valueOf(name.matches("text|keys?") ? Mask.TEXT : "(" + text.length() + " characters)");
    }
}
