package dev.porthole.operator.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.porthole.operator.gateway.routes.LaneClient;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LaneClientTest {
    private static final String QUIET = "{'name': 'quiet', 'lastUsedAt': '2025-01-01T00:00:00Z'},";

    @Test
    void aLongAnswerIsCutAndKeepsTheLaneThatNeedsAPerson() {
        String asking = "{'name': 'asking', 'title': '%s', 'lastUsedAt': '2025-01-01T00:00:00Z', 'humanNeeded': true}"
                .formatted("a" + "🦊".repeat(1000));

        List<LaneClient.Lane> lanes = read("{'lanes': [null, {}, " + QUIET.repeat(200) + asking + "]}")
                .orElseThrow();

        assertThat(lanes).hasSize(64);
        assertThat(lanes.getFirst().title()).isEqualTo("a" + "🦊".repeat(499) + "…");
        assertThat(lanes.getLast().url()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "null", "<html>", "{}", "{'lanes': 1}", "{'lanes': [{'lastUsedAt': 'soon'}]}"})
    void anAnswerThatIsNoListOfLanesGivesNone(String json) {
        assertThat(read(json)).isEmpty();
    }

    private static Optional<List<LaneClient.Lane>> read(String json) {
        return LaneClient.read(json.replace('\'', '"').getBytes(UTF_8));
    }
}
