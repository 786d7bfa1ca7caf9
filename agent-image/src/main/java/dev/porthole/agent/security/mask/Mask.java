package dev.porthole.agent.security.mask;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes typed secrets out of text. It always uses the newest ones, so apply it after the text has been read. */
public final class Mask {
    public static final String TEXT = "••••••••";
    public static final Mask NONE = new Mask(List::of, List::of);

    private static final ScopedValue<Mask> CURRENT = ScopedValue.newInstance();

    /** The agent's own words, which a caller must be able to use again. */
    private static final Set<String> OWN_FIELDS = Set.of(
            "id",
            "ref",
            "tabId",
            "openedTab",
            "lane",
            "state",
            "outcome",
            "level",
            "viewUrl",
            "timestamp",
            "createdAt",
            "expiresAt",
            "startedAt",
            "lastUsedAt");

    private final Supplier<List<SecretValue>> ofOthers;
    private final Supplier<List<SecretValue>> ofModels;

    Mask(Supplier<List<SecretValue>> ofOthers, Supplier<List<SecretValue>> ofModels) {
        this.ofOthers = ofOthers;
        this.ofModels = ofModels;
    }

    /** The mask of the request that this thread serves, for code that cuts or searches text before it is answered. */
    public static Mask current() {
        return CURRENT.orElse(NONE);
    }

    public <T> T asCurrent(Supplier<T> request) {
        return ScopedValue.where(CURRENT, this).call(request::get);
    }

    public boolean isEmpty() {
        return !hidesFromModels() && ofModels.get().isEmpty();
    }

    /** Whether it has a value that no model typed, and that one could therefore try to guess. */
    public boolean hidesFromModels() {
        return !ofOthers.get().isEmpty();
    }

    public String apply(String text) {
        return apply(text, null);
    }

    /** @param writtenAt when the text is an entry of a log */
    public String apply(String text, @Nullable Instant writtenAt) {
        BitSet secret = find(text, writtenAt);
        return secret.isEmpty() ? text : replace(text, secret, TEXT);
    }

    /** Whether the phrase is in what is left of the text, whatever its case and spacing. */
    public boolean leaves(String text, String phrase) {
        return loose(apply(text)).contains(loose(phrase));
    }

    /** For JSON that a page or a caller has shaped. No field of it is the agent's own, and a key or a number may be secret too. */
    public JsonNode applyToData(JsonNode json) {
        if (isEmpty()) {
            return json;
        }
        if (json instanceof ObjectNode object) {
            ObjectNode masked = object.objectNode();
            object.forEachEntry((key, value) -> masked.set(apply(key), applyToData(value)));
            return masked;
        }
        if (json instanceof ArrayNode array) {
            return array.arrayNode()
                    .addAll(array.valueStream().map(this::applyToData).toList());
        }
        if (!json.isTextual() && !json.isNumber()) {
            return json;
        }
        String masked = apply(json.asText());
        // A number that only has a secret's digits among its own is another number.
        boolean secret = json.isNumber() ? masked.equals(TEXT) : !masked.equals(json.asText());
        return secret ? TextNode.valueOf(masked) : json;
    }

    /** For an answer that the agent has shaped. Changes the tree in place. */
    public JsonNode apply(JsonNode json) {
        return apply(json, null);
    }

    private JsonNode apply(JsonNode json, @Nullable Instant writtenAt) {
        if (json instanceof ObjectNode object) {
            Instant stamp = timestampOf(object);
            for (Map.Entry<String, JsonNode> field : object.properties()) {
                if (!field.getValue().isTextual() || !OWN_FIELDS.contains(field.getKey())) {
                    field.setValue(apply(field.getValue(), stamp));
                }
            }
        } else if (json instanceof ArrayNode array) {
            for (int i = 0; i < array.size(); i++) {
                array.set(i, apply(array.get(i), writtenAt));
            }
        }
        return json.isTextual() ? TextNode.valueOf(apply(json.asText(), writtenAt)) : json;
    }

    /** A kept request or a script's result may have a field of that name too, with anything in it. */
    private static @Nullable Instant timestampOf(ObjectNode object) {
        String text = object.path("timestamp").textValue();
        try {
            return text == null ? null : Instant.parse(text);
        } catch (DateTimeParseException notOfALog) {
            return null;
        }
    }

    /** All are found before any is replaced, since one value may overlap another. */
    BitSet find(CharSequence text, @Nullable Instant writtenAt) {
        BitSet found = new BitSet();
        for (SecretValue secret :
                Stream.concat(ofOthers.get().stream(), ofModels.get().stream()).toList()) {
            for (Pattern pattern : secret.patterns(writtenAt)) {
                pattern.matcher(text).results().forEach(match -> found.set(match.start(), match.end()));
            }
        }
        return found;
    }

    static String replace(CharSequence text, BitSet secret, String mask) {
        StringBuilder masked = new StringBuilder();
        int done = 0;
        for (int start = secret.nextSetBit(0); start >= 0; start = secret.nextSetBit(done)) {
            masked.append(text, done, start).append(mask);
            done = secret.nextClearBit(start);
        }
        return masked.append(text, done, text.length()).toString();
    }

    private static String loose(String text) {
        return text.replaceAll("(?U)\\s+", " ").strip().toLowerCase(Locale.ROOT);
    }
}
