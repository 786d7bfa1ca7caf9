package dev.porthole.agent.human.view;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.util.Base64;
import java.util.List;

/** What a viewer sent. A complaint names the field and never quotes its value, which may be a password. */
record ViewerMessage(ObjectNode fields) {
    String oneOf(String name, String... allowed) {
        String value = fields.path(name).asText();
        if (!List.of(allowed).contains(value)) {
            throw invalid(name, "one of " + String.join(", ", allowed));
        }
        return value;
    }

    boolean has(String name) {
        return fields.has(name);
    }

    boolean flag(String name) {
        if (!fields.path(name).isBoolean()) {
            throw invalid(name, "true or false");
        }
        return fields.path(name).asBoolean();
    }

    double number(String name, int min, int max) {
        JsonNode value = fields.path(name);
        if (!value.isNumber() || value.asDouble() < min || value.asDouble() > max) {
            throw invalid(name, "a number from " + min + " to " + max);
        }
        return value.asDouble();
    }

    /** 0 when it is left out. */
    int count(String name, int max) {
        return fields.has(name) ? (int) number(name, 0, max) : 0;
    }

    /** Empty when it is left out. */
    String text(String name, int maxLength) {
        JsonNode value = fields.path(name);
        if (!value.isMissingNode() && (!value.isTextual() || value.asText().length() > maxLength)) {
            throw invalid(name, "text of at most " + maxLength + " characters");
        }
        return value.asText();
    }

    long size(String name) {
        if (!fields.path(name).isIntegralNumber() || fields.path(name).asLong() < 0) {
            throw invalid(name, "a number of bytes");
        }
        return fields.path(name).asLong();
    }

    byte[] bytes(String name) {
        try {
            return Base64.getDecoder().decode(text(name, Integer.MAX_VALUE));
        } catch (IllegalArgumentException e) {
            throw invalid(name, "base64");
        }
    }

    private static Problem invalid(String name, String expected) {
        return ProblemKind.INVALID_REQUEST.because("Field '" + name + "' must be " + expected + ".");
    }
}
