package dev.porthole.agent.support.schema;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.EnumFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.porthole.common.ProblemKind;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/** The JSON of the public API. */
public final class Json {
    public static final int MAX_BODY_BYTES = 8 << 20;
    public static final int MAX_NESTING = 64;

    public static final JsonMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(MAX_NESTING)
                            .build())
                    .build())
            .addModule(new JavaTimeModule())
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
            .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
            .defaultPropertyInclusion(
                    JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
            .build();

    private Json() {}

    public static ObjectNode object() {
        return MAPPER.createObjectNode();
    }

    /** A request's body; an empty one is an empty object. */
    public static ObjectNode parseObject(byte[] body) {
        JsonNode parsed = parse(body);
        if (parsed.isMissingNode()) {
            return object();
        }
        if (parsed instanceof ObjectNode object) {
            return object;
        }
        throw ProblemKind.INVALID_REQUEST.because("The body must be a JSON object.");
    }

    public static JsonNode parse(byte[] body) {
        try {
            return MAPPER.readTree(body);
        } catch (StreamConstraintsException e) {
            throw ProblemKind.INVALID_REQUEST.because("The body is nested more than " + MAX_NESTING
                    + " levels deep, or has an oversized name or number.");
        } catch (JsonProcessingException e) {
            // Jackson's own message quotes the input, which may be a password.
            JsonLocation at = e.getLocation();
            String what = String.valueOf(e.getOriginalMessage()).startsWith("Duplicate")
                    ? "repeats a field"
                    : "is not valid JSON";
            throw ProblemKind.INVALID_REQUEST.because("The body " + what
                    + (at == null ? "." : " at line " + at.getLineNr() + ", column " + at.getColumnNr() + "."));
        } catch (IOException e) {
            throw ProblemKind.INVALID_REQUEST.because("The body is not UTF-8 text.");
        }
    }

    public static byte[] write(Object value) {
        try {
            return MAPPER.writeValueAsBytes(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Closes the stream, unless it fails. */
    public static void write(Object value, OutputStream out) throws IOException {
        JsonGenerator json = MAPPER.createGenerator(out);
        try {
            MAPPER.writer()
                    .without(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
                    .writeValue(json, value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
        json.close();
    }

    /** How an enum constant is spelled in JSON. */
    public static String nameOf(Object constant) {
        return MAPPER.<JsonNode>valueToTree(constant).asText();
    }
}
