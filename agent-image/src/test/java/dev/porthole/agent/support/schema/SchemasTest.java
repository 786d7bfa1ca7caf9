package dev.porthole.agent.support.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class SchemasTest {
    record Point(double x) {}

    record Shape(
            @Doc("Its corners.") @Range(min = 3, max = 9) List<Point> corners,
            @Range(max = 2) Map<String, JsonNode> notes,
            @JsonUnwrapped @Nullable Point centre) {}

    record Grid(Grid.Point origin, SchemasTest.Point scale) {
        record Point(int column) {}
    }

    @Test
    void aRecordIsDescribedAsItIsRead() {
        assertThat(Json.parse(Json.write(Schemas.named().request(Field.flattened(Shape.class)))))
                .isEqualTo(Json.parse("""
                        {"type": "object", "additionalProperties": false, "required": ["corners", "notes"],
                         "properties": {
                          "corners": {"type": "array", "description": "Its corners.", "minItems": 3, "maxItems": 9,
                            "items": {"$ref": "#/components/schemas/BrowserPoint"}},
                          "notes": {"type": "object", "additionalProperties": {}, "minProperties": 0, "maxProperties": 2},
                          "x": {"type": "number"}}}""".getBytes(UTF_8)));
    }

    @Test
    void aModelGetsEachSchemaWholeAndWithoutItsBounds() {
        assertThat(Json.parse(Json.write(Schemas.forModels().request(Field.flattened(Shape.class))))
                        .at("/properties/corners"))
                .isEqualTo(Json.parse("""
                        {"type": "array", "description": "Its corners.",
                         "items": {"type": "object", "properties": {"x": {"type": "number"}}, "required": ["x"]}}""".getBytes(UTF_8)));
    }

    @Test
    void twoRecordsOfOneNameStayTwoComponents() {
        Schemas schemas = Schemas.named();
        schemas.of(Grid.class);

        assertThat(schemas.components()).containsOnlyKeys("BrowserGrid", "BrowserPoint", "BrowserSchemasTestPoint");
    }
}
