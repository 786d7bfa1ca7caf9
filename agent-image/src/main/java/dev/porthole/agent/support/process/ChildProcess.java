package dev.porthole.agent.support.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.porthole.agent.support.Deadline;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A program that the agent started, with the last lines that it printed. */
public final class ChildProcess {
    /** For a program that does not say when it serves. */
    public static final Pattern NO_READY_LINE = Pattern.compile("(?!)");

    private static final Logger LOG = LoggerFactory.getLogger(ChildProcess.class);
    private static final int KEPT_LINES = 12;
    private static final int KEPT_LINE_LENGTH = 400;

    /** The parent-death signal follows the thread that forked, so one thread that never ends does all the forking. */
    private static final ExecutorService SPAWNER = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().daemon().name("spawner").factory());

    /** With it, children die with an agent that was killed outright, and leave the profile free. */
    private static final List<String> DIE_WITH_AGENT = Programs.onPath()
            .find("setpriv")
            .filter(setpriv -> !Files.isSymbolicLink(setpriv)) // BusyBox's applet of that name lacks the option.
            .map(setpriv -> List.of(setpriv.toString(), "--pdeathsig", "KILL"))
            .orElse(List.of());

    private final String name;
    private final Process process;
    private final Pattern readyLine;
    private final Deque<String> lastLines = new ArrayDeque<>();
    private final CompletableFuture<Optional<String>> ready = new CompletableFuture<>();

    private ChildProcess(String name, Process process, Pattern readyLine) {
        this.name = name;
        this.process = process;
        this.readyLine = readyLine;
    }

    /** @param readyLine what the program prints once it serves; its first group is the result of {@link #awaitReady} */
    public static ChildProcess start(
            String name, List<String> command, Map<String, String> environment, Pattern readyLine) {
        return start(name, command, environment, readyLine, false);
    }

    /** Starts a program whose standard output is data, which the caller reads from {@link #data}. */
    public static ChildProcess startWithData(String name, List<String> command) {
        return start(name, command, Map.of(), NO_READY_LINE, true);
    }

    private static ChildProcess start(
            String name, List<String> command, Map<String, String> environment, Pattern readyLine, boolean data) {
        ProcessBuilder builder = new ProcessBuilder(
                        Stream.concat(DIE_WITH_AGENT.stream(), command.stream()).toList())
                .redirectErrorStream(!data);
        builder.environment().keySet().removeIf(variable -> variable.startsWith("PORTHOLE_"));
        builder.environment().putAll(environment);
        Process process = Deadline.inMillis(15_000)
                .await(
                        SPAWNER.submit(() -> {
                            try {
                                return builder.start();
                            } catch (IOException e) {
                                throw ProblemKind.START_FAILED.because(name + " could not be run: " + e.getMessage());
                            }
                        }),
                        name + " to be started");
        ChildProcess child = new ChildProcess(name, process, readyLine);
        Thread.ofPlatform().daemon().name(name + "-output").start(() -> child.readOutput(data));
        return child;
    }

    public InputStream data() {
        return process.getInputStream();
    }

    public String name() {
        return name;
    }

    public long pid() {
        return process.pid();
    }

    public boolean running() {
        return process.isAlive();
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    public void whenExited(Runnable action) {
        process.onExit().thenRun(action);
    }

    public String awaitReady(Deadline deadline) {
        Optional<String> line;
        try {
            line = deadline.await(ready, name + " to come up");
        } catch (Problem timeout) {
            throw ProblemKind.START_FAILED.because(timeout.detail() + lastWords());
        }
        return line.orElseThrow(() -> ProblemKind.START_FAILED.because(exitReport()));
    }

    /** How it ended, and what it said last. */
    public String exitReport() {
        if (!awaitExit(Duration.ofSeconds(1))) {
            return name + " stopped answering." + lastWords();
        }
        int code = process.exitValue();
        return name + (code > 128 ? " was killed by signal " + (code - 128) : " exited with code " + code) + "."
                + lastWords();
    }

    public boolean awaitExit(Duration limit) {
        try {
            return process.waitFor(limit);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    /** Asks it to end, and after the grace period kills it with all that it started. */
    public void stop(Duration grace) {
        List<ProcessHandle> descendants = process.descendants().toList();
        process.toHandle().destroy();
        if (!awaitExit(grace)) {
            process.destroyForcibly();
            awaitExit(Duration.ofSeconds(2));
        }
        descendants.forEach(ProcessHandle::destroyForcibly);
    }

    private synchronized String lastWords() {
        return lastLines.isEmpty() ? "" : " Its last lines:\n" + String.join("\n", lastLines);
    }

    private void readOutput(boolean errorsOnly) {
        try (BufferedReader output = errorsOnly ? process.errorReader(UTF_8) : process.inputReader(UTF_8)) {
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                LOG.debug("{}: {}", name, line);
                Matcher match = readyLine.matcher(line);
                if (!ready.isDone() && match.find()) {
                    ready.complete(Optional.of(match.group(1)));
                } else if (!line.isBlank() && !line.contains("dbus/")) { // No D-Bus is normal in a container.
                    remember(line);
                }
            }
        } catch (IOException closed) {
            // The process is gone, which its exit reports.
        }
        ready.complete(Optional.empty());
    }

    private synchronized void remember(String line) {
        if (lastLines.size() == KEPT_LINES) {
            lastLines.removeFirst();
        }
        lastLines.addLast(line.substring(0, Math.min(line.length(), KEPT_LINE_LENGTH)));
    }
}
