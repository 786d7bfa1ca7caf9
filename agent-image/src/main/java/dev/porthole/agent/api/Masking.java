package dev.porthole.agent.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.agent.security.mask.FileMask;
import dev.porthole.agent.security.mask.Mask;
import dev.porthole.agent.security.mask.SelectorGuard;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.common.Problem;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Runs a request whose caller must not learn what people typed. */
final class Masking {
    private Masking() {}

    static Object run(Mask mask, ObjectNode arguments, Supplier<Object> request) {
        if (mask.hidesFromModels()) {
            Stream.concat(
                            Stream.of("selector", "signedInSelector")
                                    .flatMap(field -> arguments.findValues(field).stream()),
                            arguments.findValues("selectors").stream().flatMap(JsonNode::valueStream))
                    .forEach(selector -> SelectorGuard.check(selector.asText()));
        }
        Object answer;
        try {
            answer = mask.asCurrent(request);
        } catch (RuntimeException e) {
            Problem problem = Problem.of(e);
            throw problem.kind().because(mask.apply(problem.detail()));
        }
        if (mask.isEmpty()) {
            return answer;
        }
        if (answer instanceof Binary binary) {
            return binary.contentType().equals(Binary.OPAQUE)
                    ? new Binary(Binary.OPAQUE, FileMask.masked(binary.bytes(), mask))
                    : binary;
        }
        JsonNode json = Json.MAPPER.valueToTree(answer);
        return mask.apply(json);
    }
}
