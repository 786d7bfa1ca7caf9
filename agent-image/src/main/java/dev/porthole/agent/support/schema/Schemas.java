package dev.porthole.agent.support.schema;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Describes records in JSON Schema, as {@link Binder} reads them and {@link Json} writes them. */
public final class Schemas {
    private static final String PREFIX = "Browser";

    private final boolean forModels;
    private final Map<String, ObjectNode> components = new TreeMap<>();

    private Schemas(boolean forModels) {
        this.forModels = forModels;
    }

    /** Each schema stands alone, since many models cannot follow a reference. It is short, since they pay to read it. */
    public static Schemas forModels() {
        return new Schemas(true);
    }

    /** Each record becomes one of the {@link #components}. */
    public static Schemas named() {
        return new Schemas(false);
    }

    public Map<String, ObjectNode> components() {
        return components;
    }

    /** An object with these fields and no others. A model learns of that from the refusal, which lists the fields. */
    public ObjectNode request(List<Field> fields) {
        ObjectNode schema = object(fields, Set.of());
        return forModels ? schema : schema.put("additionalProperties", false);
    }

    public ObjectNode of(Field field) {
        ObjectNode schema = of(field.type());
        Doc doc = field.doc();
        if (doc != null && !(forModels && doc.obvious())) {
            schema.put("description", doc.value());
        }
        Range range = field.range();
        if (range != null && !forModels) {
            List<String> keywords = switch (schema.path("type").asText()) {
                case "string" -> List.of("minLength", "maxLength");
                case "array" -> List.of("minItems", "maxItems");
                case "object" -> List.of("minProperties", "maxProperties");
                default -> List.of("minimum", "maximum");
            };
            putNumber(schema, keywords.getFirst(), range.min());
            putNumber(schema, keywords.getLast(), range.max());
        }
        return schema;
    }

    public ObjectNode of(Type type) {
        Class<?> raw = Field.raw(type);
        if (raw == String.class) {
            return typed("string");
        }
        if (raw == Strings.class) {
            ObjectNode either = Json.object();
            either.putArray("type").add("string").add("array");
            return either.set("items", typed("string"));
        }
        if (raw == TextOrNull.class) {
            return orNull(typed("string"));
        }
        if (raw == byte[].class) {
            return typed("string").put("contentEncoding", "base64");
        }
        if (raw == Instant.class) {
            return typed("string").put("format", "date-time");
        }
        if (Binder.isBoolean(raw)) {
            return typed("boolean");
        }
        if (Binder.isWhole(raw) || Binder.isFractional(raw)) {
            return typed(Binder.isWhole(raw) ? "integer" : "number");
        }
        if (raw.isEnum()) {
            return typed("string").set("enum", Json.MAPPER.valueToTree(raw.getEnumConstants()));
        }
        if (Collection.class.isAssignableFrom(raw)) {
            return typed("array").set("items", of(Field.elementOf(type)));
        }
        if (Map.class.isAssignableFrom(raw)) {
            return typed("object").set("additionalProperties", of(Field.elementOf(type)));
        }
        if (raw.isRecord()) {
            ObjectNode schema = object(Field.flattened(raw), alwaysWritten(raw));
            if (Field.takesOthers(raw)) {
                schema.put("additionalProperties", true);
            }
            return forModels ? schema : define(schema, nameOf(raw), qualifiedNameOf(raw));
        }
        if (raw == Object.class || JsonNode.class.isAssignableFrom(raw)) {
            return Json.object();
        }
        throw new IllegalArgumentException("The API has no JSON Schema for " + type);
    }

    /** Adds a component under the first of the names that no other schema has, and refers to it. */
    public ObjectNode define(ObjectNode schema, String... names) {
        for (String name : names) {
            if (components.computeIfAbsent(name, free -> schema).equals(schema)) {
                return Json.object().put("$ref", "#/components/schemas/" + name);
            }
        }
        throw new IllegalArgumentException("Two schemas are named " + List.of(names));
    }

    /** All of the SDK's types start alike, which keeps them apart from the DOM's. */
    private static String nameOf(Class<?> record) {
        SchemaName given = record.getAnnotation(SchemaName.class);
        String name = given == null ? record.getSimpleName() : given.value();
        return name.startsWith(PREFIX) ? name : PREFIX + name;
    }

    private static String qualifiedNameOf(Class<?> record) {
        return PREFIX + record.getName().replaceAll(".*\\.|\\$", "");
    }

    private ObjectNode object(List<Field> fields, Set<String> alwaysWritten) {
        ObjectNode schema = typed("object");
        ObjectNode properties = schema.putObject("properties");
        for (Field field : fields) {
            boolean nullable = field.optional() && alwaysWritten.contains(field.name());
            properties.set(field.name(), nullable ? orNull(of(field)) : of(field));
            if (nullable || !field.optional()) {
                schema.withArrayProperty("required").add(field.name());
            }
        }
        return schema;
    }

    private static ObjectNode orNull(ObjectNode schema) {
        ObjectNode either = Json.object();
        if (schema.has("description")) {
            either.set("description", schema.remove("description"));
        }
        either.putArray("anyOf").add(schema).add(typed("null"));
        return either;
    }

    /** The fields that are written as null, where others are left out. */
    private static Set<String> alwaysWritten(Class<?> record) {
        Set<String> names = new HashSet<>();
        for (RecordComponent component : record.getRecordComponents()) {
            JsonInclude own = component.getAccessor().getAnnotation(JsonInclude.class);
            JsonInclude rule = own == null ? record.getAnnotation(JsonInclude.class) : own;
            if (component.getAccessor().isAnnotationPresent(JsonUnwrapped.class)) {
                names.addAll(alwaysWritten(component.getType()));
            } else if (rule != null && rule.value() == JsonInclude.Include.ALWAYS) {
                names.add(component.getName());
            }
        }
        return names;
    }

    private static void putNumber(ObjectNode schema, String keyword, double number) {
        if (number == (long) number) {
            schema.put(keyword, (long) number);
        } else {
            schema.put(keyword, number);
        }
    }

    private static ObjectNode typed(String type) {
        return Json.object().put("type", type);
    }
}
