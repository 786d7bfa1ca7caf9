package dev.porthole.operator.settings;

import dev.porthole.operator.api.GoDuration;
import dev.porthole.protocol.Egress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a session's author may ask for. An entry is literal, or a prefix when it ends with a star. */
public record Limits(
        List<String> podLabels,
        List<String> podAnnotations,
        List<String> runtimeClassNames,
        List<String> priorityClassNames,
        List<String> tolerations,
        List<String> browserArgs,
        boolean allowPrivateNetworks,
        String maxTtl,
        boolean requireSandbox,
        Imposed egress) {

    /** What binds every session's pages, whatever its own rules say. */
    public record Imposed(List<String> denyDomains, Egress.@Nullable Proxy proxy) {}

    public Optional<Duration> longestLife() {
        return maxTtl.isEmpty() ? Optional.empty() : Optional.of(GoDuration.parse(maxTtl));
    }

    public static boolean allows(List<String> entries, String value) {
        return entries.stream()
                .anyMatch(entry -> entry.endsWith("*")
                        ? value.startsWith(entry.substring(0, entry.length() - 1))
                        : value.equals(entry));
    }
}
