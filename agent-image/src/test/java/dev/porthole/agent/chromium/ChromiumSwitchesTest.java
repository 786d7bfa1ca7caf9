package dev.porthole.agent.chromium;

import static org.assertj.core.api.Assertions.assertThat;

import dev.porthole.protocol.LaunchSettings;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ChromiumSwitchesTest {
    private static List<String> switches(boolean sandbox, String... args) {
        LaunchSettings settings =
                new LaunchSettings(null, null, null, null, null, null, List.of(args), sandbox, null, null);
        return ChromiumSwitches.of(Launch.of(settings, false), true, Path.of("/profile"), null);
    }

    @Test
    void aUsersFeaturesJoinOursInOneSwitch() {
        assertThat(switches(true, "--disable-features=Mine"))
                .filteredOn(it -> it.startsWith("--disable-features="))
                .singleElement()
                .asString()
                .contains("DestroyProfileOnBrowserClose")
                .endsWith(",Mine");
    }

    @Test
    void theSandboxIsOffOnlyWhenAskedFor() {
        assertThat(switches(true)).doesNotContain("--no-sandbox");
        assertThat(switches(false)).contains("--no-sandbox");
    }
}
