package dev.porthole.agent.chromium.install;

import static java.util.Objects.requireNonNull;

import dev.porthole.agent.support.process.Programs;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Checks what the agent needs from its machine. */
public record Doctor(Programs programs, @Nullable Path browserPath, Path stateDir) {
    private static final long MIN_SHM_BYTES = 256 << 20;
    private static final String INSTALL = "run `" + ChromiumFinder.INSTALL_COMMAND + "`";

    public enum Verdict {
        OK,
        /** The agent works, with less. */
        WARN,
        FAIL
    }

    public record Finding(String subject, Verdict verdict, String detail) {}

    public List<Finding> examine() {
        return List.of(
                chromium(),
                optional("Xvfb", "Xvfb", "the browser runs headless. To run it headed, " + INSTALL),
                optional(
                        "Neko",
                        "neko",
                        "there is no WebRTC stream. Put the server of github.com/m1k1o/neko (v3) on the PATH"),
                optional("ffmpeg", "ffmpeg", "there are no recordings. Install your system's ffmpeg package"),
                fonts(),
                sharedMemory(),
                stateFolder());
    }

    private Finding chromium() {
        Optional<Path> found = ChromiumFinder.find(programs, browserPath);
        if (found.isEmpty()) {
            return new Finding(
                    "Chromium",
                    Verdict.FAIL,
                    browserPath == null
                            ? "not found: " + INSTALL + ", or name one with --browser-path"
                            : browserPath + " is not an executable file: correct --browser-path");
        }
        return ChromiumFinder.version(found.get())
                .map(version -> new Finding("Chromium", Verdict.OK, version + " at " + found.get()))
                .orElseGet(() -> new Finding(
                        "Chromium", Verdict.FAIL, found.get() + " does not run: for its libraries, " + INSTALL));
    }

    private Finding optional(String subject, String program, String without) {
        return programs.find(program)
                .map(path -> new Finding(subject, Verdict.OK, path.toString()))
                .orElseGet(() -> new Finding(subject, Verdict.WARN, "not found, so " + without));
    }

    private Finding fonts() {
        Optional<Path> list = programs.find("fc-list");
        if (list.isEmpty()) {
            return new Finding("Fonts", Verdict.WARN, "not checked: install fontconfig, which has fc-list");
        }
        List<String> missing = new TreeMap<>(
                        Map.of("Latin", "41", "Chinese", "4e2d", "Thai", "e01", "Arabic", "628", "emoji", "1f980"))
                .entrySet().stream()
                        .filter(script -> Programs.output(list.get().toString(), ":charset=" + script.getValue())
                                .orElse("")
                                .isEmpty())
                        .map(Map.Entry::getKey)
                        .toList();
        return missing.isEmpty()
                ? new Finding("Fonts", Verdict.OK, "Latin, Chinese, Thai, Arabic and emoji")
                : new Finding("Fonts", Verdict.WARN, String.join(", ", missing) + " will show as boxes: " + INSTALL);
    }

    private static Finding sharedMemory() {
        File shm = new File("/dev/shm");
        if (!shm.exists()) {
            return new Finding("/dev/shm", Verdict.OK, "not used on this system");
        }
        String size = (shm.getTotalSpace() >> 20) + " MiB";
        return shm.getTotalSpace() >= MIN_SHM_BYTES
                ? new Finding("/dev/shm", Verdict.OK, size)
                : new Finding(
                        "/dev/shm",
                        Verdict.WARN,
                        "only " + size + ", so large pages will crash: give it 1 GiB (docker run --shm-size=1g)");
    }

    private Finding stateFolder() {
        Path existing = stateDir.toAbsolutePath();
        while (!Files.exists(existing)) {
            existing = requireNonNull(existing.getParent());
        }
        return Files.isDirectory(existing) && Files.isWritable(existing)
                ? new Finding("State folder", Verdict.OK, stateDir.toString())
                : new Finding(
                        "State folder",
                        Verdict.FAIL,
                        existing + " is not a folder that UID " + Programs.uid()
                                + " can write: change its owner, or choose another with --state-dir");
    }
}
