package dev.porthole.operator.settings;

import static java.util.Objects.requireNonNullElse;

import dev.porthole.operator.api.BrowserSpec;
import dev.porthole.operator.api.PodOptions;
import dev.porthole.operator.api.PodSettings;
import dev.porthole.operator.api.StreamSpec;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a session or a pool's template gets where it is silent. The administrator chose it, so no allow-list applies. */
public record Defaults(
        BrowserSpec browser,
        PodOptions pod,
        @Nullable String idleTimeout,
        @Nullable String ttl,
        Map<String, Object> policies) {
    private record Completed(BrowserSpec browser, @Nullable StreamSpec stream, PodOptions pod) implements PodSettings {}

    public Defaults {
        browser.timezoneProblem().ifPresent(problem -> {
            throw new IllegalArgumentException("The chart's sessionDefaults." + problem);
        });
    }

    public @Nullable String idleTimeout(@Nullable String asked) {
        return either(asked, idleTimeout);
    }

    public @Nullable String ttl(@Nullable String asked) {
        return either(asked, ttl);
    }

    /** A value that is asked for wins, a map wins key by key, and a list is added to the default one. */
    public PodSettings complete(PodSettings asked) {
        return new Completed(complete(asked.browserOrEmpty()), asked.stream(), complete(asked.podOrEmpty()));
    }

    private BrowserSpec complete(BrowserSpec asked) {
        return new BrowserSpec(
                either(asked.width(), browser.width()),
                either(asked.height(), browser.height()),
                either(asked.dpi(), browser.dpi()),
                asked.headless(),
                either(asked.locale(), browser.locale()),
                either(asked.timezone(), browser.timezone()),
                both(asked.args(), browser.args()),
                either(asked.sandbox(), browser.sandbox()));
    }

    private PodOptions complete(PodOptions asked) {
        return new PodOptions(
                asked.resources(),
                both(asked.nodeSelector(), pod.nodeSelector()),
                both(asked.tolerations(), pod.tolerations()),
                either(asked.affinity(), pod.affinity()),
                either(asked.runtimeClassName(), pod.runtimeClassName()),
                either(asked.priorityClassName(), pod.priorityClassName()),
                both(asked.labels(), pod.labels()),
                both(asked.annotations(), pod.annotations()));
    }

    /** An empty name passes every allow-list, so it must not take a pod out of the default runtime class. */
    private static <T> @Nullable T either(@Nullable T asked, @Nullable T otherwise) {
        return asked == null || "".equals(asked) ? otherwise : asked;
    }

    private static <T> @Nullable List<T> both(@Nullable List<T> asked, @Nullable List<T> first) {
        return first == null || first.isEmpty() || asked == null
                ? either(asked, first)
                : Stream.concat(first.stream(), asked.stream()).toList();
    }

    private static Map<String, String> both(@Nullable Map<String, String> asked, @Nullable Map<String, String> under) {
        Map<String, String> merged = new TreeMap<>(requireNonNullElse(under, Map.of()));
        merged.putAll(requireNonNullElse(asked, Map.of()));
        return merged;
    }
}
