package dev.porthole.operator.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ReferenceTest {
    @ParameterizedTest
    @EnumSource
    void everyReasonIsDocumented(Reason reason) {
        assertThat(Path.of("../docs/reference/resources.md")).content(UTF_8).contains("| `" + reason.text() + "` |");
    }

    @Test
    void theChartTakesADefaultForEveryFieldOfAPod() throws IOException {
        JsonNode schema = new ObjectMapper()
                .readTree(Path.of("../helm/porthole/values.schema.json").toFile());
        assertThat(schema.at("/properties/sessionDefaults/properties/pod/properties")
                        .fieldNames())
                .toIterable()
                .containsExactlyInAnyOrderElementsOf(Stream.of(PodOptions.class.getRecordComponents())
                        .map(RecordComponent::getName)
                        .toList());
    }
}
