package dev.porthole.agent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class ServeCommandTest {
    private static final List<String> SERVE = List.of("serve");
    private static final Map<String, String> POD = Map.of(
            "PATH", "/bin",
            "PORTHOLE_HOST", "0.0.0.0",
            "PORTHOLE_STATE_DIR", "/state",
            "PORTHOLE_OPERATOR_KEY", "key",
            "PORTHOLE_POD_UID", "uid");

    @Test
    void aPlainPodGetsWhatTheParserWouldGiveIt() {
        assertThat(ServeCommand.ofPlainPod(SERVE, POD))
                .usingRecursiveComparison()
                .isEqualTo(CommandLine.populateCommand(new ServeCommand(), "--host=0.0.0.0", "--state-dir=/state"));
    }

    @Test
    void anyOtherArgumentOrVariableGoesToTheParser() {
        Map<String, String> more = new HashMap<>(POD);
        more.put("PORTHOLE_PING_SECONDS", "5");

        assertThat(ServeCommand.ofPlainPod(SERVE, more)).isNull();
        assertThat(ServeCommand.ofPlainPod(List.of("serve", "--headless"), POD)).isNull();
        assertThat(ServeCommand.ofPlainPod(SERVE, Map.of("PORTHOLE_HOST", "0.0.0.0")))
                .isNull();
    }
}
