package dev.porthole.operator.pod;

import static java.util.Objects.requireNonNullElse;

import dev.porthole.operator.api.BrowserPool;
import dev.porthole.operator.api.BrowserSpec;
import dev.porthole.operator.api.EgressSpec;
import dev.porthole.operator.api.GoDuration;
import dev.porthole.operator.api.PodOptions;
import dev.porthole.operator.api.PodSettings;
import dev.porthole.operator.api.Reason;
import dev.porthole.operator.api.SessionSpec;
import dev.porthole.operator.kube.Labels;
import dev.porthole.operator.kube.Verdict;
import dev.porthole.operator.settings.Limits;
import io.fabric8.kubernetes.api.model.Quantity;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks what the schema cannot know: the chart's allow-lists, and the world's time zones. */
public final class Admission {
    private Admission() {}

    public static Optional<Verdict> objection(SessionSpec spec, Limits limits) {
        return objection(spec, "spec.", limits)
                .or(() -> privateNetworks(spec.egress(), limits))
                .or(() -> ownProxy(spec.egress(), limits))
                .or(() -> tooLong(spec.ttl(), limits));
    }

    public static Optional<Verdict> objection(BrowserPool pool, Limits limits) {
        return objection(pool.template(), "BrowserPool " + pool.getMetadata().getName() + ": spec.template.", limits);
    }

    private static Optional<Verdict> objection(PodSettings spec, String path, Limits limits) {
        PodOptions pod = spec.podOrEmpty();
        BrowserSpec browser = spec.browserOrEmpty();
        Optional<String> invalid = browser.timezoneProblem().or(() -> tooFewBytes(pod.resources()));
        if (invalid.isPresent()) {
            return Optional.of(new Verdict(Reason.INVALID_SPEC, path + invalid.get()));
        }
        // A toleration with no key tolerates every taint. As "", it matches only a lone star.
        Stream<String> tolerated = items(pod.tolerations()).map(it -> requireNonNullElse(it.getKey(), ""));
        List<String> objections = Stream.of(
                        reserved("pod.labels", keys(pod.labels())),
                        reserved("pod.annotations", keys(pod.annotations())),
                        unlisted("pod.labels", keys(pod.labels()), "podLabels", limits.podLabels()),
                        unlisted("pod.annotations", keys(pod.annotations()), "podAnnotations", limits.podAnnotations()),
                        unlisted(
                                "pod.runtimeClassName",
                                name(pod.runtimeClassName()),
                                "runtimeClassNames",
                                limits.runtimeClassNames()),
                        unlisted(
                                "pod.priorityClassName",
                                name(pod.priorityClassName()),
                                "priorityClassNames",
                                limits.priorityClassNames()),
                        unlisted("pod.tolerations", tolerated, "tolerations", limits.tolerations()),
                        unlisted("browser.args", items(browser.args()), "browserArgs", limits.browserArgs()),
                        Stream.of("browser.sandbox cannot be Disabled, since the chart has limits.requireSandbox.")
                                .filter(_ ->
                                        limits.requireSandbox() && browser.sandbox() == BrowserSpec.Sandbox.DISABLED))
                .flatMap(Function.identity())
                .map(objection -> path + objection)
                .toList();
        return objections.isEmpty() ? Optional.empty() : Optional.of(notAllowed(String.join(" ", objections)));
    }

    private static Verdict notAllowed(String cause) {
        return new Verdict(
                Reason.NOT_ALLOWED, cause + " Change the spec, or ask whoever runs Porthole about its limits.");
    }

    /** Kubernetes takes 512m for half a byte, and the pod then never starts. */
    private static Optional<String> tooFewBytes(PodOptions.@Nullable Resources resources) {
        return Stream.ofNullable(resources)
                .flatMap(it -> Stream.concat(Stream.ofNullable(it.requests()), Stream.ofNullable(it.limits())))
                .flatMap(it -> it.entrySet().stream())
                .filter(it -> it.getKey().equals("memory") || it.getKey().equals("ephemeral-storage"))
                .filter(it -> it.getValue().getNumericalAmount().signum() > 0
                        && it.getValue().compareTo(new Quantity("1M")) < 0)
                .findFirst()
                .map(it -> "pod.resources has %s: %s, which is less than a megabyte. Write it as 512Mi or 2Gi."
                        .formatted(it.getKey(), it.getValue()));
    }

    private static Stream<String> unlisted(String field, Stream<String> values, String listName, List<String> list) {
        return values.filter(value -> !Limits.allows(list, value))
                .map(value -> "%s \"%s\" is not in the chart's limits.%s.".formatted(field, value, listName));
    }

    private static Optional<Verdict> privateNetworks(@Nullable EgressSpec egress, Limits limits) {
        return egress != null && Boolean.TRUE.equals(egress.allowPrivateNetworks()) && !limits.allowPrivateNetworks()
                ? Optional.of(
                        notAllowed("spec.egress.allowPrivateNetworks needs the chart's limits.allowPrivateNetworks."))
                : Optional.empty();
    }

    private static Optional<Verdict> ownProxy(@Nullable EgressSpec egress, Limits limits) {
        return egress != null && egress.proxy() != null && limits.egress().proxy() != null
                ? Optional.of(notAllowed(
                        "spec.egress.proxy cannot be set, since the chart's limits.egress.proxy serves every session."))
                : Optional.empty();
    }

    private static Optional<Verdict> tooLong(@Nullable String ttl, Limits limits) {
        return limits.longestLife()
                .filter(longest -> ttl != null && GoDuration.parse(ttl).compareTo(longest) > 0)
                .map(_ -> notAllowed(
                        "spec.ttl %s is longer than the chart's limits.maxTtl, %s.".formatted(ttl, limits.maxTtl())));
    }

    private static Stream<String> reserved(String field, Stream<String> keys) {
        return keys.filter(key ->
                        key.startsWith(Labels.PREFIX) || key.equals(Labels.MANAGED_BY) || key.equals(Labels.APP_NAME))
                .map(key -> "%s \"%s\" is the operator's own.".formatted(field, key));
    }

    private static Stream<String> keys(@Nullable Map<String, String> map) {
        return map == null ? Stream.empty() : map.keySet().stream().sorted();
    }

    private static <T> Stream<T> items(@Nullable List<T> list) {
        return list == null ? Stream.empty() : list.stream();
    }

    private static Stream<String> name(@Nullable String name) {
        return name == null || name.isEmpty() ? Stream.empty() : Stream.of(name);
    }
}
