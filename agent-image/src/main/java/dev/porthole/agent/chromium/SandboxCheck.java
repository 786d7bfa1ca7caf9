package dev.porthole.agent.chromium;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Asks the kernel whether Chromium's sandbox is on, since its switches only say what was asked for. */
final class SandboxCheck {
    private SandboxCheck() {}

    /**
     * With the sandbox, the zygote that renderers are forked from runs in a PID namespace of its own. Null where the
     * system does not say.
     */
    static @Nullable Boolean of(long browserPid) {
        OptionalInt own = namespaceDepth(browserPid);
        if (own.isEmpty()) {
            return null;
        }
        return ProcessHandle.of(browserPid).stream()
                .flatMap(ProcessHandle::descendants)
                .anyMatch(child -> namespaceDepth(child.pid()).orElse(0) > own.getAsInt());
    }

    private static OptionalInt namespaceDepth(long pid) {
        try {
            return Files.readAllLines(Path.of("/proc", String.valueOf(pid), "status")).stream()
                    .filter(line -> line.startsWith("NSpid:"))
                    .mapToInt(line -> line.split("\\s+").length)
                    .findFirst();
        } catch (IOException goneOrNotLinux) {
            return OptionalInt.empty();
        }
    }
}
