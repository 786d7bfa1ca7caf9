package dev.porthole.agent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.porthole.agent.api.mcp.Mcp;
import dev.porthole.agent.api.mcp.Tool;
import dev.porthole.agent.chromium.Launch;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.protocol.LaunchSettings;
import dev.porthole.protocol.Scope;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The gateway lists tools with no browser, from a file that this writes when Maven runs with -Dupdate. */
class GatewayCatalogTest {
    private static final Path FILE = Path.of("../operator/src/main/resources/mcp-catalog.json");

    @Test
    void theGatewayListsTheToolsOfScopeAgent(@TempDir Path stateDir) throws IOException {
        PrintStream err = System.err;
        Agent agent = new Agent(new Settings(
                stateDir,
                null,
                null,
                false,
                Launch.of(LaunchSettings.DEFAULTS, false),
                Duration.ofSeconds(15),
                null,
                "token",
                null,
                null));
        System.setErr(err);
        List<Tool> tools = Tool.of(agent.registry(new SimpleMeterRegistry())).stream()
                .filter(tool -> tool.scopes().contains(Scope.AGENT))
                .toList();
        String wanted = Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(Mcp.catalog(tools)) + "\n";

        if (Boolean.getBoolean("update")) {
            Files.writeString(FILE, wanted);
        }

        assertThat(FILE).as("run mvn -Dquick -Dupdate -pl agent-image -am test").hasContent(wanted);
    }
}
