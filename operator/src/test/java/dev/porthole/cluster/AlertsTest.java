package dev.porthole.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The chart's alerts, on made-up series. It needs no cluster. */
class AlertsTest {
    private static final String CASES = "src/test/resources/alerts-test.yaml";

    @Test
    void eachAlertFiresWhenItShouldAndNotBefore() {
        Command.need(Command.exists("promtool"), "promtool is not on the PATH: see docs/project/developing.md");

        assertThat(Command.run(Map.of(), "", List.of("promtool", "test", "rules", CASES))
                        .succeeded())
                .contains("SUCCESS");
    }

    @Test
    void everyAlertHasACaseInWhichItFires() throws IOException {
        assertThat(read(CASES).findParents("exp_alerts"))
                .map(it -> it.get("alertname").asText())
                .hasSameElementsAs(read("../helm/porthole/files/alerts.yaml").findValuesAsText("alert"));
    }

    private static JsonNode read(String file) throws IOException {
        return new YAMLMapper().readTree(new File(file));
    }
}
