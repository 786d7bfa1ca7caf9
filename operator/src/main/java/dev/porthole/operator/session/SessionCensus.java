package dev.porthole.operator.session;

import static java.util.Objects.requireNonNullElse;

import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.api.Condition;
import dev.porthole.operator.api.Reason;
import dev.porthole.operator.api.SessionStatus;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Counts each namespace's sessions, so that an alert can go to the team that it concerns. */
public final class SessionCensus {

    private final MultiGauge phases;
    private final MultiGauge troubles;

    public SessionCensus(MeterRegistry meters) {
        phases = MultiGauge.builder("porthole.sessions")
                .description("Sessions in each phase")
                .register(meters);
        troubles = MultiGauge.builder("porthole.sessions.troubled")
                .description("Sessions that need something or someone")
                .register(meters);
    }

    /** A namespace's series go with its last session. */
    public void count(Stream<BrowserSession> sessions) {
        Map<Tags, Integer> byPhase = new HashMap<>();
        Map<Tags, Integer> byTrouble = new HashMap<>();
        sessions.forEach(session -> {
            Tags namespace = Tags.of("namespace", session.getMetadata().getNamespace());
            SessionStatus.Phase own = requireNonNullElse(session.status().phase(), SessionStatus.Phase.PENDING);
            for (SessionStatus.Phase phase : SessionStatus.Phase.values()) {
                byPhase.merge(
                        namespace.and("phase", phase.name().toLowerCase(Locale.ROOT)),
                        phase == own ? 1 : 0,
                        Integer::sum);
            }
            troublesOf(session.status())
                    .forEach(reason -> byTrouble.merge(namespace.and("reason", reason), 1, Integer::sum));
        });
        publish(phases, byPhase);
        publish(troubles, byTrouble);
    }

    private static Stream<String> troublesOf(SessionStatus status) {
        return Stream.of(
                        status.reason().filter(Reason::isTrouble).map(Reason::text),
                        // The condition outlasts the pod.
                        Condition.failedSave(status.conditions())
                                .filter(_ -> status.podName() != null)
                                .map(Condition::reason),
                        Condition.find(status.conditions(), Condition.HUMAN_NEEDED)
                                .filter(Condition::holds)
                                .map(Condition::type))
                .flatMap(Optional::stream);
    }

    private static void publish(MultiGauge gauge, Map<Tags, Integer> counts) {
        gauge.register(
                counts.entrySet().stream()
                        .<MultiGauge.Row<?>>map(it -> MultiGauge.Row.of(it.getKey(), it.getValue()))
                        .toList(),
                true);
    }
}
