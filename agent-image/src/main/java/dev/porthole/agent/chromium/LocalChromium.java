package dev.porthole.agent.chromium;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.porthole.agent.chromium.cdp.CdpConnection;
import dev.porthole.agent.chromium.install.ChromiumFinder;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.Folders;
import dev.porthole.agent.support.process.ChildProcess;
import dev.porthole.agent.support.process.Programs;
import dev.porthole.agent.support.socket.SocketClient;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Starts Chromium on this machine, on a private Xvfb unless it is headless.
 *
 * @param forwarderPort where on loopback all its connections must go; null lets it connect by itself
 */
public record LocalChromium(
        Programs programs,
        @Nullable Path browserPath,
        ContextFolders contexts,
        SocketClient sockets,
        @Nullable Integer forwarderPort)
        implements BrowserSource {
    private static final Logger LOG = LoggerFactory.getLogger(LocalChromium.class);
    private static final Pattern DISPLAY_LINE = Pattern.compile("^(\\d+)$");
    private static final Pattern CDP_LINE = Pattern.compile("DevTools listening on (ws://\\S+)");

    @Override
    public List<String> missing() {
        return ChromiumFinder.find(programs, browserPath).isPresent()
                ? List.of()
                : List.of(browserPath == null ? "chromium" : browserPath.toString());
    }

    @Override
    public void check(Launch launch) {
        contexts.of(launch.contextId());
    }

    @Override
    public Browser open(Launch launch, Deadline deadline) {
        Path chromium = ChromiumFinder.find(programs, browserPath)
                .orElseThrow(() -> ProblemKind.INSTALL_REQUIRED.because(
                        browserPath == null
                                ? "Chromium is not installed. Run: " + ChromiumFinder.INSTALL_COMMAND
                                : "There is no executable file at " + browserPath + ". Correct --browser-path."));
        Optional<Path> xvfb = programs.find("Xvfb");
        boolean headless = requireNonNullElse(launch.headless(), xvfb.isEmpty());
        if (!headless && xvfb.isEmpty()) {
            throw ProblemKind.INSTALL_REQUIRED.because(
                    "A headed browser needs Xvfb. Start it headless, or run: " + ChromiumFinder.INSTALL_COMMAND);
        }
        Started started = new Started(launch, Profile.open(contexts.of(launch.contextId()), chromium));
        try {
            if (!headless) {
                started.startXvfb(xvfb.get(), deadline);
            }
            started.startChromium(chromium, forwarderPort, sockets, deadline);
            return started;
        } catch (RuntimeException e) {
            started.close();
            throw e;
        }
    }

    private static final class Started implements Browser {
        private final Launch launch;
        private final Profile profile;
        private final List<ChildProcess> processes = new ArrayList<>();
        private @Nullable String display;
        private @Nullable Path scratch;
        private @Nullable URI endpoint;
        private @Nullable CdpConnection cdp;
        private @Nullable Boolean sandboxed;

        Started(Launch launch, Profile profile) {
            this.launch = launch;
            this.profile = profile;
        }

        void startXvfb(Path xvfb, Deadline deadline) {
            // With -displayfd it picks a free display itself, so a stale lock is no obstacle.
            List<String> command = List.of(
                    xvfb.toString(),
                    "-displayfd",
                    "1",
                    "-nolisten",
                    "tcp",
                    "-noreset",
                    // Chromium draws WebGL by itself, and Xvfb would load all of Mesa for it.
                    "-extension",
                    "GLX",
                    "-screen",
                    "0",
                    launch.displayWidth() + "x" + launch.displayHeight() + "x24",
                    "-dpi",
                    String.valueOf(launch.dpi()));
            processes.add(ChildProcess.start("Xvfb", command, Map.of(), DISPLAY_LINE));
            display = ":" + processes.getLast().awaitReady(deadline);
        }

        void startChromium(Path chromium, @Nullable Integer forwarderPort, SocketClient sockets, Deadline deadline) {
            List<String> command = new ArrayList<>(List.of(chromium.toString()));
            command.addAll(ChromiumSwitches.of(launch, display == null, profile.folder(), forwarderPort));
            processes.add(ChildProcess.start("Chromium", command, environment(), CDP_LINE));
            try {
                endpoint = URI.create(processes.getLast().awaitReady(deadline));
            } catch (Problem problem) {
                throw withSandboxCure(problem);
            }
            cdp = CdpConnection.open(sockets, endpoint, deadline);
            sandboxed = SandboxCheck.of(processes.getLast().pid());
        }

        private static Problem withSandboxCure(Problem problem) {
            return problem.detail().matches("(?s).*(new namespace|No usable sandbox).*")
                            && Files.exists(Path.of("/.dockerenv"))
                    ? problem.kind()
                            .because(
                                    "Docker's default seccomp profile forbids Chromium's sandbox. Give docker run the option --security-opt seccomp=helm/porthole/files/seccomp.json. "
                                            + problem.detail())
                    : problem;
        }

        private Map<String, String> environment() {
            try {
                scratch = Files.createTempDirectory("porthole");
                declineAppLinks(scratch);
            } catch (IOException e) {
                throw ProblemKind.START_FAILED.because(
                        "UID " + Programs.uid() + " cannot write the temporary folder: " + e);
            }
            Map<String, String> environment = new HashMap<>();
            environment.put("PATH", scratch + ":" + requireNonNullElse(System.getenv("PATH"), "/usr/bin:/bin"));
            environment.put("TMPDIR", scratch.toString());
            environment.put("XDG_CONFIG_HOME", scratch.toString());
            // An arbitrary UID on a read-only root has no home of its own.
            if (!Files.isWritable(Path.of(requireNonNullElse(System.getenv("HOME"), "/nonexistent")))) {
                List.of("HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME")
                        .forEach(name -> environment.put(name, String.valueOf(scratch)));
            }
            if (display != null) {
                environment.put("DISPLAY", display);
            }
            // In any other locale, Chromium drops the names of files that are not ASCII.
            if (!"UTF-8".equals(System.getProperty("native.encoding"))) {
                environment.put("LC_ALL", "C.UTF-8");
            }
            if (launch.timezone() != null) {
                environment.put("TZ", launch.timezone());
            }
            if (launch.locale() != null) {
                environment.put("LANGUAGE", launch.locale().replace('-', '_'));
            }
            return environment;
        }

        /**
         * For a link such as someapp://open, Chromium would open a window that takes all of the tab's input, or start a
         * program. It does neither when xdg-settings says that Chromium itself is the program for such links.
         */
        private static void declineAppLinks(Path folderOnPath) throws IOException {
            Path program = Files.writeString(folderOnPath.resolve("xdg-settings"), "#!/bin/sh\necho yes\n");
            Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwx------"));
        }

        @Override
        public CdpConnection cdp() {
            return requireNonNull(cdp);
        }

        @Override
        public URI endpoint() {
            return requireNonNull(endpoint);
        }

        @Override
        public Launch launch() {
            return launch;
        }

        @Override
        public @Nullable String display() {
            return display;
        }

        @Override
        public List<ChildProcess> processes() {
            return List.copyOf(processes);
        }

        @Override
        public @Nullable Boolean sandboxed() {
            return sandboxed;
        }

        @Override
        public String lossReport() {
            return processes.stream()
                    .filter(process -> !process.running())
                    .findFirst()
                    .orElse(processes.getLast())
                    .exitReport();
        }

        /** Only {@code Browser.close} makes Chromium write its profile out, and it needs its display until then. */
        @Override
        public void close() {
            if (cdp != null && !cdp.closed().isDone()) {
                cdp.browser().tell("Browser.close");
                processes.getLast().awaitExit(Duration.ofSeconds(6));
            }
            processes.reversed().forEach(process -> process.stop(Duration.ofSeconds(1)));
            profile.close();
            try {
                if (scratch != null) {
                    Folders.delete(scratch);
                }
            } catch (IOException e) {
                LOG.warn("Could not remove {}: {}", scratch, e.toString());
            }
        }
    }
}
