package dev.porthole.agent.page.dom;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.cfg.EnumFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import dev.porthole.common.ProblemKind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Turns a call of a bundle's interface into JSON, and the page's answer into the type that the interface declares. */
final class Bridge {
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .addModule(new SimpleModule().addDeserializer(Element.class, new JsonDeserializer<>() {
                @Override
                public Element deserialize(JsonParser id, DeserializationContext context) throws IOException {
                    return ((World) context.getAttribute(World.class)).element(id.getIntValue());
                }
            }))
            .build();

    interface Handler {
        @Nullable
        Object handle(Method method, List<@Nullable Object> arguments);
    }

    private Bridge() {}

    static <T> T proxy(Class<T> api, Handler handler) {
        return api.cast(Proxy.newProxyInstance(
                api.getClassLoader(),
                new Class<?>[] {api},
                (_, method, given) -> handler.handle(method, given == null ? List.of() : Arrays.asList(given))));
    }

    static JsonNode json(List<?> arguments) {
        return MAPPER.valueToTree(arguments);
    }

    /** @param answer as {@code dispatch} in {@code core.ts} gives it */
    static @Nullable Object read(JsonNode answer, Method method, World world) {
        if (answer.has("kind")) {
            String kind = answer.path("kind").asText().toUpperCase(Locale.ROOT).replace('-', '_');
            throw ProblemKind.valueOf(kind).because(answer.path("detail").asText());
        }
        try {
            return !answer.has("value")
                    ? null
                    : MAPPER.readerFor(MAPPER.constructType(method.getGenericReturnType()))
                            .withAttribute(World.class, world)
                            .readValue(answer.get("value"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
