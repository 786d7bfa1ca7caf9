package dev.porthole.agent.chromium.extension;

import static java.util.Objects.requireNonNull;

import dev.porthole.agent.chromium.install.Doctor;
import dev.porthole.agent.support.Folders;
import dev.porthole.agent.support.schema.Binder;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The steps that connect a person's Chrome, and which of them is missing. */
public record ExtensionSetup(Path stateDir) {
    private static final Logger LOG = LoggerFactory.getLogger(ExtensionSetup.class);
    private static final List<String> FILES =
            List.of("manifest.json", "popup.html", "popup.css", "dist/popup.js", "dist/worker.js");

    /** What a running agent leaves for {@code doctor}, which has no token to ask it with. */
    record Running(long pid, int port, List<ChromeProfiles.Info> profiles) {}

    /** Writes the folder that the person loads. An upgrade replaces its files, so that a reload in Chrome is enough. */
    public void unpack() {
        try {
            Files.createDirectories(Folders.createPrivate(stateDir).resolve("extension/dist"));
            for (String name : FILES) {
                try (InputStream bytes =
                        requireNonNull(ExtensionSetup.class.getResourceAsStream("/extension/" + name))) {
                    Folders.writeAtomically(folder().resolve(name), bytes.readAllBytes());
                }
            }
        } catch (IOException e) {
            throw ProblemKind.START_FAILED.because("Cannot write the extension to " + folder()
                    + ". Choose a folder that you can write with --state-dir.");
        }
    }

    public String steps(String code) {
        return """
                To connect a Chrome profile:
                  1. Open chrome://extensions in it, and switch on Developer mode.
                  2. Press Load unpacked, and choose %s
                  3. Open Porthole from the toolbar's puzzle piece, and enter this code.
                Pairing code: %s""".formatted(folder(), code);
    }

    public synchronized void report(int port, ChromeProfiles profiles) {
        try {
            Folders.writeAtomically(
                    reportFile(), Json.write(new Running(ProcessHandle.current().pid(), port, profiles.list())));
        } catch (IOException e) {
            LOG.warn("doctor will not know the profiles: {}", e.toString());
        }
    }

    public List<Doctor.Finding> examine() {
        Running running = running().orElse(null);
        if (running == null) {
            return List.of(new Doctor.Finding(
                    "Agent",
                    Doctor.Verdict.FAIL,
                    "not running with the state folder " + stateDir + ": start it with serve --extension"));
        }
        List<Doctor.Finding> findings = new ArrayList<>();
        findings.add(
                new Doctor.Finding("Agent", Doctor.Verdict.OK, "waits for the extension on 127.0.0.1:" + running.port));
        if (running.profiles.isEmpty()) {
            findings.add(new Doctor.Finding(
                    "Pairing",
                    Doctor.Verdict.FAIL,
                    "no profile is paired: load " + folder()
                            + " at chrome://extensions, and enter the code that serve has printed in its popup"));
        }
        running.profiles.forEach(it -> findings.add(new Doctor.Finding(
                "Profile",
                it.state() == ProfileState.CONNECTED ? Doctor.Verdict.OK : Doctor.Verdict.FAIL,
                it.state().of("'" + it.name() + "'"))));
        return findings;
    }

    private Optional<Running> running() {
        try {
            return Optional.of(Binder.bind(Json.parseObject(Files.readAllBytes(reportFile())), Running.class))
                    .filter(it -> ProcessHandle.of(it.pid).isPresent());
        } catch (IOException | Problem neverRan) {
            return Optional.empty();
        }
    }

    private Path folder() {
        return stateDir.toAbsolutePath().resolve("extension");
    }

    private Path reportFile() {
        return stateDir.resolve("extension-status.json");
    }
}
