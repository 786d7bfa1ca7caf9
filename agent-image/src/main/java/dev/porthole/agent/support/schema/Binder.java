package dev.porthole.agent.support.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.POJONode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.io.InputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes a request record from JSON, strictly. Every refusal names the field and what it takes. */
public final class Binder {
    private Binder() {}

    public static <T> T bind(ObjectNode json, Class<T> type) {
        return type.cast(record(json, type, ""));
    }

    /** A query or path parameter as the JSON value that its field takes. What does not parse stays text. */
    public static JsonNode fromText(String text, Class<?> type) {
        if (isBoolean(type) && Set.of("", "true", "false").contains(text)) {
            return Json.MAPPER.getNodeFactory().booleanNode(!text.equals("false"));
        }
        if ((isWhole(type) || isFractional(type)) && text.matches("-?\\d{1,30}(\\.\\d{1,30})?")) {
            return Json.MAPPER.getNodeFactory().numberNode(new BigDecimal(text));
        }
        return TextNode.valueOf(text);
    }

    static boolean isBoolean(Class<?> type) {
        return type == Boolean.class || type == boolean.class;
    }

    static boolean isWhole(Class<?> type) {
        return type == Integer.class || type == int.class || type == Long.class || type == long.class;
    }

    static boolean isFractional(Class<?> type) {
        return type == Double.class || type == double.class;
    }

    private static Object record(JsonNode json, Class<?> type, String prefix) {
        List<String> known = Field.flattened(type).stream().map(Field::name).toList();
        json.fieldNames().forEachRemaining(name -> {
            if (!known.contains(name) && !Field.takesOthers(type)) {
                throw ProblemKind.INVALID_REQUEST.because("Unknown field '" + prefix + name + "'. "
                        + (known.isEmpty()
                                ? "This takes no fields."
                                : "The fields are: " + String.join(", ", known) + "."));
            }
        });
        return construct(json, type, prefix);
    }

    private static Object construct(JsonNode json, Class<?> type, String prefix) {
        List<Field> fields = Field.declaredBy(type);
        @Nullable Object[] values = new Object[fields.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = fields.get(i).others()
                    ? json.<ObjectNode>deepCopy()
                            .remove(Field.flattened(type).stream()
                                    .map(Field::name)
                                    .toList())
                    : component(json, fields.get(i), prefix);
        }
        try {
            Constructor<?> constructor = type.getDeclaredConstructor(
                    fields.stream().map(Field::rawType).toArray(Class<?>[]::new));
            constructor.setAccessible(true);
            return constructor.newInstance(values);
        } catch (ReflectiveOperationException e) {
            throw Problem.of(e);
        }
    }

    private static @Nullable Object component(JsonNode json, Field field, String prefix) {
        if (field.unwrapped()) {
            boolean given = Field.flattened(field.rawType()).stream().anyMatch(inner -> json.hasNonNull(inner.name()));
            return given || !field.optional() ? construct(json, field.rawType(), prefix) : null;
        }
        String path = prefix + field.name();
        if (!json.hasNonNull(field.name())) {
            if (field.optional()) {
                return null;
            }
            throw invalid(path, "is required");
        }
        JsonNode given = json.get(field.name());
        Object value = value(given, field.type(), path);
        if (field.range() != null) {
            checkRange(given, field.range(), path);
        }
        return value;
    }

    private static Object value(JsonNode json, Type type, String path) {
        Class<?> raw = Field.raw(type);
        if (raw == JsonNode.class) {
            return json;
        }
        if (raw == Strings.class) {
            List<JsonNode> all = json.isArray() ? json.valueStream().toList() : List.of(json);
            expect(all.stream().allMatch(JsonNode::isTextual), json, path, "a string or a list of strings");
            return new Strings(all.stream().map(JsonNode::asText).toList());
        }
        if (raw == InputStream.class) {
            if (json instanceof POJONode body) {
                return body.getPojo();
            }
            throw invalid(path, "must be sent as the raw body of a REST request");
        }
        if (raw == String.class) {
            return expect(json.isTextual(), json, path, "a string").asText();
        }
        if (isBoolean(raw)) {
            return expect(json.isBoolean(), json, path, "true or false").asBoolean();
        }
        if (isFractional(raw)) {
            return expect(json.isNumber() && Double.isFinite(json.asDouble()), json, path, "a number")
                    .asDouble();
        }
        if (raw == Long.class || raw == long.class) {
            return expect(json.canConvertToExactIntegral() && json.canConvertToLong(), json, path, "a whole number")
                    .asLong();
        }
        if (isWhole(raw)) {
            return expect(
                            json.canConvertToExactIntegral() && json.canConvertToInt(),
                            json,
                            path,
                            "a whole number under 2^31")
                    .asInt();
        }
        if (raw.isEnum()) {
            return constant(json, raw, path);
        }
        if (raw == List.class) {
            expect(json.isArray(), json, path, "a list");
            return IntStream.range(0, json.size())
                    .mapToObj(i -> value(json.get(i), Field.elementOf(type), path + "[" + i + "]"))
                    .toList();
        }
        expect(json.isObject(), json, path, "an object");
        if (raw == Map.class) {
            Map<String, Object> map = new LinkedHashMap<>();
            json.forEachEntry((key, entry) -> map.put(key, value(entry, Field.elementOf(type), path + "." + key)));
            return map;
        }
        return record(json, raw, path + ".");
    }

    private static Object constant(JsonNode json, Class<?> type, String path) {
        for (Object constant : type.getEnumConstants()) {
            if (json.isTextual() && Json.nameOf(constant).equals(json.asText())) {
                return constant;
            }
        }
        throw invalid(
                path,
                "must be one of: "
                        + Arrays.stream(type.getEnumConstants())
                                .map(Json::nameOf)
                                .collect(Collectors.joining(", ")));
    }

    private static void checkRange(JsonNode json, Range range, String path) {
        double amount = json.isNumber()
                ? json.asDouble()
                : json.isTextual() ? json.asText().length() : json.size();
        if (amount < range.min() || amount > range.max()) {
            String bounds = plain(range.min()) + " to " + plain(range.max());
            throw invalid(
                    path,
                    json.isNumber()
                            ? "must be from " + bounds
                            : "must have " + bounds + (json.isTextual() ? " characters" : " entries"));
        }
    }

    private static String plain(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }

    private static JsonNode expect(boolean fits, JsonNode json, String path, String wanted) {
        if (!fits) {
            throw invalid(path, "must be " + wanted);
        }
        return json;
    }

    private static Problem invalid(String path, String complaint) {
        return ProblemKind.INVALID_REQUEST.because("Field '" + path + "' " + complaint + ".");
    }
}
