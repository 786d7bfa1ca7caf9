package dev.porthole.agent.chromium.install;

import dev.porthole.agent.support.process.Programs;
import dev.porthole.common.ProblemKind;
import java.util.Arrays;
import java.util.Optional;

public enum PackageManager {
    APT(
            "apt-get",
            "apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends",
            "chromium chromium-sandbox libnss3 libatk-bridge2.0-0 libdrm2 libxcomposite1 libxdamage1 libxrandr2 libgbm1"
                    + " libpangocairo-1.0-0 xvfb fonts-liberation fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji"),
    DNF(
            "dnf",
            "dnf install -y",
            "chromium xorg-x11-server-Xvfb liberation-fonts google-noto-sans-fonts google-noto-sans-cjk-fonts"
                    + " google-noto-sans-thai-fonts google-noto-sans-arabic-fonts google-noto-color-emoji-fonts"),
    APK(
            "apk",
            "apk add --no-cache",
            "chromium nss xvfb font-liberation font-noto font-noto-cjk font-noto-thai font-noto-arabic font-noto-emoji");

    private final String program;
    private final String command;

    PackageManager(String program, String install, String packages) {
        this.program = program;
        this.command = install + " " + packages;
    }

    public static Optional<PackageManager> detect(Programs programs) {
        return Arrays.stream(values())
                .filter(manager -> programs.find(manager.program).isPresent())
                .findFirst();
    }

    public String program() {
        return program;
    }

    /**
     * A shell command, to be run as root. Ubuntu's Chromium is a snap, which cannot use the agent's folders, so there it
     * installs Google's Chrome.
     *
     * @param osRelease the text of /etc/os-release
     */
    public String command(String osRelease, String architecture) {
        if (this != APT || osRelease.lines().noneMatch(it -> it.matches("ID=\"?ubuntu\"?"))) {
            return command;
        }
        if (!architecture.equals("amd64")) {
            throw ProblemKind.INSTALL_REQUIRED.because(
                    "Ubuntu has no package of Chromium for " + architecture
                            + " that the agent can use. Run the agent's image with Docker, or name a browser with --browser-path.");
        }
        return "apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends ca-certificates curl xvfb fonts-liberation fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji"
                + " && deb=$(mktemp --suffix .deb) && curl -fsSL -o $deb https://dl.google.com/linux/direct/google-chrome-stable_current_amd64.deb"
                + " && DEBIAN_FRONTEND=noninteractive apt-get install -y $deb && rm $deb";
    }
}
