package dev.porthole.agent.page.computer;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.agent.support.schema.Binder;
import dev.porthole.agent.support.schema.LongText;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;

/** A part of a vendor's tool call. Each refusal says where in the request the fault is. */
record VendorJson(String path, ObjectNode fields) {
    static VendorJson of(String path, JsonNode json) {
        if (json instanceof ObjectNode object) {
            return new VendorJson(path, object);
        }
        throw ProblemKind.INVALID_REQUEST.because("Field '" + path + "' must be an object.");
    }

    /** Reads the action that the field names, from the other fields. */
    <T> T action(String field, Map<String, Function<ObjectNode, T>> readers) {
        JsonNode name = fields.path(field);
        Function<ObjectNode, T> reader = readers.get(name.asText());
        if (reader == null) {
            throw ProblemKind.INVALID_REQUEST.because((name.isMissingNode()
                            ? "Field '" + path + "." + field + "' is required."
                            : "Unknown action " + LongText.shortened(name.toString(), 100) + " in '" + path + "'.")
                    + " The actions are: " + String.join(", ", new TreeSet<>(readers.keySet())) + ".");
        }
        ObjectNode others = fields.deepCopy();
        others.remove(field);
        return naming("action " + name.asText() + " of ", () -> reader.apply(others));
    }

    <T> T as(Class<T> type) {
        return naming("", () -> Binder.bind(fields, type));
    }

    static <F, T> Function<ObjectNode, T> reading(Class<F> type, Function<F, T> meaning) {
        return fields -> meaning.apply(Binder.bind(fields, type));
    }

    private <T> T naming(String part, Supplier<T> read) {
        try {
            return read.get();
        } catch (Problem e) {
            throw e.kind().because("In " + part + "'" + path + "': " + e.detail());
        }
    }
}
