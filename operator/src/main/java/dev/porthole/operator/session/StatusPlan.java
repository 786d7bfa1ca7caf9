package dev.porthole.operator.session;

import static java.util.Objects.requireNonNullElse;

import dev.porthole.operator.agent.AgentContact;
import dev.porthole.operator.agent.AgentReport;
import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.api.Condition;
import dev.porthole.operator.api.Reason;
import dev.porthole.operator.api.SessionStatus;
import dev.porthole.operator.kube.Conditions;
import dev.porthole.operator.kube.Names;
import dev.porthole.operator.kube.Verdict;
import dev.porthole.operator.pod.Sandboxing;
import dev.porthole.protocol.Tokens;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The status that a pass writes, from the stored one and what the pass has decided.
 *
 * @param objection why no pod may be made from the spec as it stands
 */
record StatusPlan(
        BrowserSession session,
        Observed observed,
        PodPlan pod,
        Lifecycle lifecycle,
        Optional<Verdict> objection,
        Instant now) {
    SessionStatus status(
            Verdict verdict, HumanNeeded humanNeeded, SessionStatus.Endpoints endpoints, List<String> contextDomains) {
        SessionStatus before = session.status();
        long generation = session.getMetadata().getGeneration();
        Conditions conditions = new Conditions(before.conditions(), generation, now);
        boolean hasPod = pod.fate() == PodPlan.Fate.CURRENT || pod.fate() == PodPlan.Fate.OUTDATED;
        boolean lostPod = pod.fate() == PodPlan.Fate.ABSENT && before.podName() != null;
        String version = observed.report() instanceof AgentReport.Answered state && state.browserVersion() != null
                ? state.browserVersion()
                : before.browserVersion();
        Boolean sandboxed = (observed.report() instanceof AgentReport.Answered state && state.sandboxed() != null)
                ? state.sandboxed()
                : before.sandboxed();
        return new SessionStatus(
                phase(verdict),
                Stream.of(
                                conditions.of(verdict),
                                hasPod ? List.of(upToDate(conditions)) : List.<Condition>of(),
                                List.of(humanNeeded.condition(conditions)),
                                failedSave(conditions).stream().toList(),
                                failedFirstPage(conditions).stream().toList(),
                                failedDeliveries(conditions),
                                hasPod
                                        ? unsandboxed(sandboxed, conditions).stream()
                                                .toList()
                                        : List.<Condition>of())
                        .flatMap(List::stream)
                        .toList(),
                generation,
                hasPod ? observed.pod().orElseThrow().getMetadata().getName() : null,
                requireNonNullElse(before.restarts(), 0) + (lostPod ? 1 : 0),
                verdict.reason() == Reason.NAME_TAKEN ? null : Names.published(session),
                endpoints,
                hasPod ? version : null,
                lifecycle.expiresAt().orElse(null),
                lifecycle.wakeAt().orElse(null),
                pod.fate() == PodPlan.Fate.YIELDING
                        ? now.truncatedTo(ChronoUnit.SECONDS).toString()
                        : before.yieldedAt(),
                hasPod ? sandboxed : null,
                unlessEmpty(revoked()),
                unlessEmpty(contextDomains));
    }

    /** Only its expiry, or a new token for the session, takes an id off the list. No pod can. */
    private List<String> revoked() {
        List<String> stored = session.status().revoked();
        List<String> reported = observed.report() instanceof AgentReport.Answered state ? state.revoked() : List.of();
        return SessionAccess.ownToken(session, observed.secret())
                .map(root -> new Tokens(root, session.getMetadata().getUid())
                        .unexpired(Stream.concat(stored.stream(), reported.stream()), now))
                .orElse(stored);
    }

    private Optional<Condition> unsandboxed(@Nullable Boolean sandboxed, Conditions conditions) {
        return observed.pod()
                .flatMap(it -> Sandboxing.whyOff(it, sandboxed))
                .map(why -> conditions.one(Condition.SANDBOXED, false, Reason.SANDBOX_UNAVAILABLE.text(), why));
    }

    private static @Nullable List<String> unlessEmpty(List<String> list) {
        return list.isEmpty() ? null : list;
    }

    private static SessionStatus.Phase phase(Verdict verdict) {
        return switch (verdict.reason()) {
            case SUSPENDED, IDLE -> SessionStatus.Phase.SUSPENDED;
            case EXPIRED -> SessionStatus.Phase.EXPIRED;
            default ->
                switch (verdict.reason().outlook()) {
                    case READY -> SessionStatus.Phase.READY;
                    case STALLED -> SessionStatus.Phase.FAILED;
                    case PROGRESSING, WAITING, AT_REST -> SessionStatus.Phase.PENDING;
                };
        };
    }

    /** It outlasts the pod, since it tells what the next one will lack. */
    private Optional<Condition> failedSave(Conditions conditions) {
        Optional<String> problem = observed.agent().isPresent()
                ? observed.agent().map(AgentContact::loginProblem)
                : Condition.failedSave(session.status().conditions()).map(Condition::message);
        return problem.map(it -> conditions.one(Condition.LOGIN_STATE_SAVED, false, Condition.SAVE_FAILED, it));
    }

    private Optional<Condition> failedFirstPage(Conditions conditions) {
        return Optional.ofNullable(
                        observed.report() instanceof AgentReport.Answered state ? state.firstPageError() : null)
                .map(it -> conditions.one(
                        Condition.FIRST_PAGE_LOADED,
                        false,
                        Condition.FIRST_PAGE_FAILED,
                        "spec.url did not load: " + it));
    }

    private List<Condition> failedDeliveries(Conditions conditions) {
        return Stream.of(
                        observed.agent()
                                .map(AgentContact::archiveProblem)
                                .map(it -> conditions.one(Condition.ARCHIVED, false, Condition.ARCHIVE_FAILED, it)),
                        observed.agent()
                                .map(AgentContact::webhookProblem)
                                .map(it -> conditions.one(Condition.NOTIFIED, false, Condition.WEBHOOK_FAILED, it)))
                .flatMap(Optional::stream)
                .toList();
    }

    private Condition upToDate(Conditions conditions) {
        if (objection.isPresent()) {
            return conditions.one(
                    Condition.UP_TO_DATE,
                    false,
                    objection.get().reason().text(),
                    objection.get().message());
        }
        return pod.fate() == PodPlan.Fate.CURRENT
                ? conditions.one(Condition.UP_TO_DATE, true, "PodCurrent", "The pod matches the spec and the chart.")
                : conditions.one(
                        Condition.UP_TO_DATE,
                        false,
                        "AwaitingNextPod",
                        "The %s or the chart has changed. Delete the pod to apply that now."
                                .formatted(session.spec().pool() == null ? "spec" : "pool's template"));
    }
}
