package dev.porthole.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A finished program, with its two output streams as one. */
record Command(int exitCode, String output) {
    static Command run(Map<String, String> environment, String input, List<String> arguments) {
        try {
            Path log = Files.createTempFile("porthole-test", ".log");
            ProcessBuilder builder =
                    new ProcessBuilder(arguments).redirectErrorStream(true).redirectOutput(log.toFile());
            builder.environment().putAll(environment);
            Process process = builder.start();
            try {
                try (var stdin = process.getOutputStream()) {
                    stdin.write(input.getBytes(UTF_8));
                }
                boolean ended = process.waitFor(Duration.ofMinutes(4));
                assertThat(ended)
                        .as("%s ended; it printed: %s", arguments, Files.readString(log))
                        .isTrue();
                return new Command(process.exitValue(), Files.readString(log));
            } finally {
                process.destroyForcibly();
                Files.delete(log);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    static boolean exists(String program) {
        return run(Map.of(), "", List.of("sh", "-c", "command -v " + program)).exitCode() == 0;
    }

    /** Skips a test that this machine cannot run. In CI it fails. */
    static void need(boolean had, String complaint) {
        if (System.getenv("CI") != null) {
            assertThat(had).as(complaint).isTrue();
        }
        assumeTrue(had, complaint);
    }

    String succeeded() {
        assertThat(exitCode).as(output).isZero();
        return output;
    }
}
