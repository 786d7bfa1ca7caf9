package dev.porthole.agent.chromium.install;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class PackageManagerTest {
    private static final String UBUNTU = "NAME=\"Ubuntu\"\nID=ubuntu\nID_LIKE=debian\n";

    @Test
    void onUbuntuItInstallsChromeSinceChromiumIsASnapThere() {
        assertThat(PackageManager.APT.command(UBUNTU, "amd64"))
                .contains("google-chrome-stable", "xvfb")
                .doesNotContain("chromium");
        assertThat(PackageManager.APT.command("ID=debian\n", "amd64")).contains("chromium chromium-sandbox");
    }

    @Test
    void onUbuntuForArmItSaysWhatToDoInstead() {
        assertThatThrownBy(() -> PackageManager.APT.command(UBUNTU, "aarch64")).hasMessageContaining("Docker");
    }
}
