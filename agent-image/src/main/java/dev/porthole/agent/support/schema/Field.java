package dev.porthole.agent.support.schema;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One component of a record, as the API sees it. It is optional when {@code @Nullable}. With {@code @JsonUnwrapped},
 * its own fields stand in its place.
 */
public record Field(
        String name,
        Type type,
        boolean optional,
        boolean unwrapped,
        boolean others,
        @Nullable Doc doc,
        @Nullable Range range) {

    private static final ClassValue<List<Field>> FIELDS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            return Arrays.stream(type.getRecordComponents()).map(Field::of).toList();
        }
    };

    public static List<Field> declaredBy(Class<?> record) {
        return FIELDS.get(record);
    }

    /** The fields of the record's JSON object. */
    public static List<Field> flattened(Class<?> record) {
        List<Field> fields = new ArrayList<>();
        for (Field field : declaredBy(record)) {
            if (field.unwrapped) {
                flattened(field.rawType()).forEach(inner -> fields.add(field.optional ? inner.asOptional() : inner));
            } else if (!field.others) {
                fields.add(field);
            }
        }
        return fields;
    }

    static boolean takesOthers(Class<?> record) {
        return declaredBy(record).stream().anyMatch(Field::others);
    }

    public Class<?> rawType() {
        return raw(type);
    }

    public static Class<?> raw(Type type) {
        return (Class<?>) (type instanceof ParameterizedType generic ? generic.getRawType() : type);
    }

    /** What a list holds, or a map's values are. */
    public static Type elementOf(Type type) {
        Type[] arguments = ((ParameterizedType) type).getActualTypeArguments();
        return arguments[arguments.length - 1];
    }

    private Field asOptional() {
        return new Field(name, type, true, unwrapped, others, doc, range);
    }

    private static Field of(RecordComponent component) {
        JsonProperty renamed = component.getAccessor().getAnnotation(JsonProperty.class);
        return new Field(
                renamed == null ? component.getName() : renamed.value(),
                component.getGenericType(),
                component.getAnnotatedType().isAnnotationPresent(Nullable.class),
                component.getAccessor().isAnnotationPresent(JsonUnwrapped.class),
                component.isAnnotationPresent(OtherFields.class),
                component.getAnnotation(Doc.class),
                component.getAnnotation(Range.class));
    }
}
