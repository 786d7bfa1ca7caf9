package dev.porthole.agent.chromium.install;

import dev.porthole.agent.support.process.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where Chromium is on this machine. */
public final class ChromiumFinder {
    public static final String INSTALL_COMMAND = "java -jar porthole-agent.jar install browser --yes";

    private static final Pattern VERSION = Pattern.compile("\\d+(\\.\\d+){3}");

    private ChromiumFinder() {}

    public static Optional<Path> find(Programs programs, @Nullable Path chosen) {
        if (chosen != null) {
            return programs.find(chosen.toAbsolutePath().toString(), chosen.toString())
                    .map(ChromiumFinder::behindWrapper);
        }
        // Ubuntu's chromium and chromium-browser start a snap, which cannot use the agent's folders.
        return programs.find("chromium")
                .filter(it -> !it.startsWith("/snap"))
                .or(() -> programs.find(
                        "google-chrome",
                        "google-chrome-stable",
                        "chromium-browser",
                        "chromium",
                        "/Applications/Chromium.app/Contents/MacOS/Chromium",
                        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"))
                .map(ChromiumFinder::behindWrapper);
    }

    public static Optional<String> version(Path chromium) {
        return Programs.output(chromium.toString(), "--version")
                .flatMap(output -> VERSION.matcher(output).results().findFirst())
                .map(match -> match.group());
    }

    /** Debian's wrapper script adds switches of its own, {@code --disable-dev-shm-usage} among them. */
    private static Path behindWrapper(Path found) {
        Path binary = Path.of("/usr/lib/chromium/chromium");
        boolean wrapper = found.equals(Path.of("/usr/bin/chromium")) || found.equals(Path.of("/bin/chromium"));
        return wrapper && Files.isExecutable(binary) ? binary : found;
    }
}
