package dev.porthole.agent.api.http;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.agent.api.Binary;
import dev.porthole.agent.api.Operation;
import dev.porthole.agent.support.schema.Field;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.agent.support.schema.JsonBody;
import dev.porthole.agent.support.schema.Schemas;
import dev.porthole.common.ProblemKind;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The OpenAPI 3.1 document: {@code base.json}, which has what is not an operation, and an entry for each that is. */
public final class OpenApi {
    private final Schemas schemas = Schemas.named();

    private OpenApi() {}

    public static ObjectNode describe(List<Operation<?, ?>> operations, String version, String baseUrl) {
        OpenApi api = new OpenApi();
        ObjectNode document = base();
        document.withObjectProperty("info").put("version", version);
        document.putArray("servers").addObject().put("url", baseUrl);
        ObjectNode paths = Json.object();
        for (Operation<?, ?> operation : operations) {
            paths.withObjectProperty(Operation.BASE_PATH + operation.path())
                    .set(operation.method().name().toLowerCase(Locale.ROOT), api.entry(operation));
        }
        document.set("paths", paths.setAll(document.withObjectProperty("paths")));
        document.withObject("/components/schemas").setAll(api.schemas.components());
        ObjectNode type = document.withObject("/components/schemas/Problem/properties/type");
        for (ProblemKind kind : ProblemKind.OF_AGENT) {
            type.withArrayProperty("examples").add(kind.type());
            type.withObjectProperty("x-statuses").put(kind.slug(), kind.status());
        }
        return document;
    }

    private static ObjectNode base() {
        try (InputStream base = requireNonNull(OpenApi.class.getResourceAsStream("base.json"))) {
            return Json.parseObject(base.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private ObjectNode entry(Operation<?, ?> operation) {
        ObjectNode entry =
                Json.object().put("operationId", operation.name()).put("description", operation.description());
        if (operation.tool() != null) {
            entry.put("x-mcp-tool", operation.tool());
        }
        ArrayNode security = entry.putArray("security");
        operation.scopes().stream()
                .sorted()
                .forEach(scope -> security.addObject().putArray("token").add(Json.nameOf(scope)));
        addInput(entry, operation);
        ObjectNode responses = entry.putObject("responses");
        ObjectNode success = responses.putObject(String.valueOf(operation.status()));
        if (operation.output() == Binary.class) {
            success.put("description", "The bytes.").putObject("content").putObject("*/*");
        } else {
            success.put("description", "Done.").set("content", json(schemas.of(operation.output())));
        }
        responses.putObject("default").put("$ref", "#/components/responses/Problem");
        return entry;
    }

    private void addInput(ObjectNode entry, Operation<?, ?> operation) {
        boolean raw = Field.declaredBy(operation.input()).stream().anyMatch(OpenApi::isRawBody);
        boolean inBody =
                !raw && (operation.method() == Operation.Method.POST || operation.method() == Operation.Method.PUT);
        List<Field> named = new ArrayList<>();
        for (Field field : operation.fields()) {
            if (operation.path().contains("{" + field.name() + "}")) {
                addParameter(entry, field, "path", true);
            } else if (!isRawBody(field)) {
                named.add(field);
            }
        }
        JsonBody shape = operation.input().getAnnotation(JsonBody.class);
        if (shape != null) {
            entry.putObject("requestBody").put("required", true).set("content", json(schemas.of(shape.value())));
        } else if (raw) {
            entry.putObject("requestBody")
                    .put("required", true)
                    .putObject("content")
                    .putObject("*/*");
        }
        if (named.isEmpty()) {
            return;
        }
        ObjectNode request = schemas.define(schemas.request(named), requestNames(operation));
        if (inBody) {
            entry.putObject("requestBody")
                    .put("required", named.stream().anyMatch(field -> !field.optional()))
                    .set("content", json(request));
        } else {
            named.forEach(field -> addParameter(entry, field, "query", !field.optional()));
            // The same fields as one named type, for generated clients.
            entry.set("x-query", request);
        }
    }

    private void addParameter(ObjectNode entry, Field field, String place, boolean required) {
        ObjectNode schema = schemas.of(field);
        ObjectNode parameter = entry.withArrayProperty("parameters")
                .addObject()
                .put("name", field.name())
                .put("in", place)
                .put("required", required);
        if (schema.has("description")) {
            parameter.set("description", schema.remove("description"));
        }
        parameter.set("schema", schema);
    }

    /** A record that was written for requests gives its name. One that is borrowed is named after the operation. */
    private static String[] requestNames(Operation<?, ?> operation) {
        String verb = operation.name().replaceFirst("[bB]rowser", "");
        String derived = "Browser" + Character.toUpperCase(verb.charAt(0)) + verb.substring(1) + "Request";
        String own = operation.input().getSimpleName();
        return own.endsWith("Request") ? new String[] {own, derived} : new String[] {derived};
    }

    private static boolean isRawBody(Field field) {
        return field.rawType() == InputStream.class;
    }

    private static ObjectNode json(ObjectNode schema) {
        ObjectNode content = Json.object();
        content.putObject("application/json").set("schema", schema);
        return content;
    }
}
