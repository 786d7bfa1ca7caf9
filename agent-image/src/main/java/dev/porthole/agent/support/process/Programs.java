package dev.porthole.agent.support.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Looks programs up on a search path. */
public record Programs(String searchPath) {
    public static Programs onPath() {
        return new Programs(requireNonNullElse(System.getenv("PATH"), ""));
    }

    /** The first of these names or absolute paths that is an executable file. */
    public Optional<Path> find(String... names) {
        return Arrays.stream(names)
                .flatMap(name -> Arrays.stream(searchPath.split(File.pathSeparator))
                        .map(folder -> Path.of(folder).resolve(name)))
                .filter(path -> Files.isRegularFile(path) && Files.isExecutable(path))
                .findFirst();
    }

    /** What a short command prints, or empty when it fails. */
    public static Optional<String> output(String... command) {
        try {
            Process process = new ProcessBuilder(command)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            Future<?> watchdog = CompletableFuture.runAsync(
                    process::destroyForcibly, CompletableFuture.delayedExecutor(10, TimeUnit.SECONDS));
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            boolean succeeded = process.waitFor() == 0;
            watchdog.cancel(false);
            return succeeded ? Optional.of(output.strip()) : Optional.empty();
        } catch (IOException e) {
            return Optional.empty();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        }
    }

    /** The effective UID, which in a pod may have no name. */
    public static int uid() {
        try {
            return (Integer) Files.getAttribute(Path.of("/proc/self"), "unix:uid");
        } catch (IOException | UnsupportedOperationException notLinux) {
            return output("id", "-u").map(Integer::parseInt).orElse(-1);
        }
    }
}
