package dev.porthole.operator.session;

import dev.porthole.operator.agent.AgentContact;
import dev.porthole.operator.agent.AgentReport;
import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.api.Condition;
import dev.porthole.operator.api.GoDuration;
import dev.porthole.operator.api.Reason;
import dev.porthole.operator.api.SessionStatus;
import dev.porthole.operator.kube.Digest;
import dev.porthole.operator.kube.Labels;
import dev.porthole.operator.kube.Verdict;
import dev.porthole.operator.settings.Settings;
import dev.porthole.protocol.Ending;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Whether a session is to have a browser now. The operator keeps no timer of its own: expiry counts from the session's
 * creation, the agent counts idleness, and the status remembers a suspension.
 */
record Lifecycle(BrowserSession session, Optional<AgentContact> agent, Settings settings, Instant now) {
    /** How old an agent's word that it is idle may be, and how soon it is asked again when it gives none. */
    private static final Duration FRESH = Duration.ofSeconds(2);

    private static final int MAX_WAKE_CHARS = 64;

    /** What the stored status says. A pod is ended only on that, so a lost write or a restart cannot forget why. */
    static Optional<Ending.Reason> recorded(BrowserSession session) {
        return session.status().reason().flatMap(reason -> switch (reason) {
            case EXPIRED -> Optional.of(Ending.Reason.EXPIRED);
            case SUSPENDED -> Optional.of(Ending.Reason.SUSPENDED);
            case IDLE -> Optional.of(Ending.Reason.IDLE);
            default -> Optional.empty();
        });
    }

    /** Why the session is to have no pod. */
    Optional<Verdict> rest() {
        if (expired()) {
            String limit = settings.limits().longestLife().isPresent() ? ", or the chart's limits.maxTtl," : "";
            return Optional.of(new Verdict(
                    Reason.EXPIRED,
                    "The session's ttl%s has passed. To run it again, delete it and make a new one.".formatted(limit)));
        }
        if (Boolean.TRUE.equals(session.spec().suspend())) {
            return Optional.of(new Verdict(Reason.SUSPENDED, "The session resumes when spec.suspend is false."));
        }
        boolean asleep = session.status().because(Reason.IDLE) && idleTimeout() != null;
        return (asleep || idle()) && !woken()
                ? Optional.of(new Verdict(
                        Reason.IDLE,
                        "Nothing used the browser for %s. To wake it, give the annotation %s a new value."
                                .formatted(idleTimeout(), Labels.WAKE_AT)))
                : Optional.empty();
    }

    /** Expiry is final: a longer ttl brings nothing back. */
    boolean expired() {
        return session.status().phase() == SessionStatus.Phase.EXPIRED
                || expiry().filter(time -> !time.isAfter(now)).isPresent();
    }

    Optional<String> expiresAt() {
        return session.status().phase() == SessionStatus.Phase.EXPIRED
                ? Optional.ofNullable(session.status().expiresAt())
                : expiry().map(Instant::toString);
    }

    /** Only a change of the annotation counts, so no two clocks are compared. */
    Optional<String> wakeAt() {
        return Labels.annotation(session, Labels.WAKE_AT)
                .map(value -> value.length() > MAX_WAKE_CHARS ? Digest.of(value) : value);
    }

    /** True when the session is idle unless something has happened since the agent last said. */
    boolean mayBeIdle() {
        return rest().isEmpty() && idleAt().filter(time -> !time.isAfter(now)).isPresent();
    }

    /** The time until the clock alone may change {@link #rest()}. */
    Optional<Duration> alarm() {
        return Stream.concat(expiry().filter(_ -> !expired()).stream(), idleAt().stream())
                .map(time -> time.isAfter(now) ? Duration.between(now, time).plusMillis(1) : FRESH)
                .min(Duration::compareTo);
    }

    /** Without a context's volume, a suspension would take downloads and recordings with the pod. */
    boolean staysUpForFiles() {
        return idleTimeout() != null
                && session.spec().heldContext().isEmpty()
                && agent.map(AgentContact::report).orElse(null) instanceof AgentReport.Answered state
                && state.hasUnfetchedFiles();
    }

    private boolean woken() {
        return wakeAt().filter(value -> !value.equals(session.status().observedWakeAt()))
                .isPresent();
    }

    private Optional<Instant> expiry() {
        Instant created = Instant.parse(session.getMetadata().getCreationTimestamp());
        Optional<Instant> own = Optional.ofNullable(
                        settings.defaults().ttl(session.spec().ttl()))
                .map(ttl -> created.plus(GoDuration.parse(ttl)));
        return Stream.concat(
                        own.filter(time -> time.isAfter(now) || !mayHaveItsClient()).stream(),
                        settings.limits().longestLife().map(created::plus).stream())
                .min(Instant::compareTo);
    }

    /**
     * A one-shot session's ttl is a lease, which its gateway cannot renew while the API server is down. The agent knows
     * whether the client is still there, and says so when that changes.
     */
    private boolean mayHaveItsClient() {
        return Labels.isOneShot(session)
                && agent.map(AgentContact::report)
                        .filter(it -> it instanceof AgentReport.None
                                || (it instanceof AgentReport.Answered state && state.hasClients()))
                        .isPresent();
    }

    private @Nullable String idleTimeout() {
        return settings.defaults().idleTimeout(session.spec().idleTimeout());
    }

    private boolean idle() {
        return agent.map(AgentContact::quiet)
                .map(AgentContact.Quiet::until)
                .filter(asked -> asked.plus(FRESH).isAfter(now))
                .flatMap(asked -> idleAt().filter(time -> !time.isAfter(asked)))
                .isPresent();
    }

    /** Time on the way to Ready is not idleness: whoever woke the session is still waiting for it. */
    private Optional<Instant> idleAt() {
        String timeout = idleTimeout();
        Optional<AgentContact.Quiet> quiet = agent.map(AgentContact::quiet);
        boolean settled = recorded(session).isEmpty()
                && session.status()
                        .reason()
                        .filter(reason -> reason.outlook() != Reason.Outlook.PROGRESSING)
                        .isPresent();
        if (timeout == null
                || quiet.isEmpty()
                || !settled
                || staysUpForFiles()
                || agent.map(AgentContact::archiveProblem).isPresent()) {
            return Optional.empty();
        }
        Instant from = quiet.get().from();
        return Condition.find(session.status().conditions(), Condition.READY)
                // The stamp is cut to whole seconds.
                .map(ready -> Instant.parse(ready.lastTransitionTime()).plusSeconds(1))
                .map(changed -> (changed.isAfter(from) ? changed : from).plus(GoDuration.parse(timeout)));
    }
}
