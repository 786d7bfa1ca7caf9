package dev.porthole.operator.session;

import static java.util.Objects.requireNonNullElse;

import dev.porthole.operator.agent.AgentContact;
import dev.porthole.operator.agent.AgentReport;
import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.api.Condition;
import dev.porthole.operator.api.Reason;
import dev.porthole.operator.api.SessionStatus;
import dev.porthole.operator.kube.Change;
import dev.porthole.operator.kube.Conditions;
import dev.porthole.operator.kube.LostNodes;
import dev.porthole.operator.kube.Names;
import dev.porthole.operator.kube.Verdict;
import dev.porthole.operator.pod.Admission;
import dev.porthole.operator.pod.BrowserPod;
import dev.porthole.operator.pod.PodDiagnosis;
import dev.porthole.operator.pod.Sandboxing;
import dev.porthole.operator.settings.Limits;
import dev.porthole.protocol.Tokens;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One pass's decision, as a pure function of what was observed. */
record SessionPlan(
        BrowserSession session,
        Observed observed,
        SessionAccess access,
        AccessPlan publishing,
        PodPlan pod,
        EgressPlan egress,
        Lifecycle lifecycle,
        Optional<Verdict> objection,
        Instant now) {
    /** How long a warm start, and its client's first calls, go before every write that can wait. */
    private static final Duration WARM_START = Duration.ofMillis(500);

    /** kube-proxy writes its rules once a second at most. */
    private static final long SERVICE_SETTLE_MILLIS = 1_000;

    static SessionPlan of(
            BrowserSession session, Observed observed, BrowserPod pods, Supplier<String> newToken, Instant now) {
        SessionAccess access = new SessionAccess(session, pods.settings().routing());
        String pool = session.spec().pool();
        Limits limits = pods.settings().limits();
        Optional<Verdict> objection = Admission.objection(session.spec(), limits)
                .or(() -> pool == null ? Optional.empty() : observed.poolOffer().objection(pool, limits));
        Supplier<Pod> wanted = () ->
                observed.poolOffer().pool().map(it -> pods.build(session, it)).orElseGet(() -> pods.build(session));
        EgressPlan egress = EgressPlan.of(session, observed.context(), observed.proxyCredentials(), pods.settings());
        Lifecycle lifecycle = new Lifecycle(session, observed.agent(), pods.settings(), now);
        return new SessionPlan(
                session,
                observed,
                access,
                AccessPlan.of(
                        access,
                        observed,
                        newToken,
                        session.status().phase() == null
                                || warmStartLeft(observed, now).isPresent()),
                lifecycle
                        .rest()
                        .map(why -> PodPlan.resting(session, why, observed, now))
                        .orElseGet(() -> PodPlan.of(
                                session,
                                wanted.get(),
                                objection.or(egress::credentialsProblem).or(observed.credentials()::problem),
                                observed,
                                now)),
                egress,
                lifecycle,
                objection,
                now);
    }

    /** The route comes with the pod, so that proxies have it by the time that the browser answers. */
    List<Change> changes() {
        if (resting() && !pod.changes().isEmpty()) {
            return pod.changes();
        }
        return nameTaken() || pod.verdict().reason() == Reason.QUOTA_EXCEEDED
                ? List.of()
                : Stream.of(
                                publishing.changes(),
                                pod.changes(),
                                observed.poolOffer().tidying())
                        .flatMap(List::stream)
                        .toList();
    }

    List<Step> steps() {
        return Stream.<Optional<? extends Step>>of(
                        observed.target().map(it -> new Step.FollowAgent(it, Lifecycle.recorded(session))),
                        Optional.of(new Step.MeasureQuiet()).filter(_ -> lifecycle.mayBeIdle()),
                        observed.pod()
                                .map(it -> new Step.NoteSandbox(it, PodPlan.sandboxFallback(session, observed, now))))
                .<Step>flatMap(Optional::stream)
                .toList();
    }

    /** The warm pod that this pass takes. */
    Optional<Pod> taken() {
        return changes().stream()
                .filter(it -> it.verb() == Change.Verb.TAKE)
                .map(it -> (Pod) it.object())
                .findFirst();
    }

    Verdict verdict() {
        if ((resting() || !nameTaken()) && !pod.verdict().ready()) {
            return pod.verdict();
        }
        return publishing
                .obstacle()
                .or(egress::credentialsProblem)
                .or(observed.credentials()::problem)
                .or(() -> observed.pod().filter(_ -> awaitsProxy()).flatMap(PodDiagnosis::unroutable))
                .or(() ->
                        settling().map(_ -> new Verdict(Reason.PUBLISHING, "The proxy is learning the pod's address.")))
                .orElseGet(() -> lifecycle.staysUpForFiles()
                        ? new Verdict(
                                pod.verdict().reason(),
                                "The session is not suspended when idle, because it has downloads or recordings that nobody has fetched. Fetch or delete them.")
                        : pod.verdict());
    }

    /** A refused write does not outrank a suspension or an expiry, which the status has to remember. */
    Verdict verdict(Optional<Verdict> refusal) {
        return refusal.filter(_ -> !resting()).orElseGet(this::verdict);
    }

    /** When to look again though no watch reports anything. */
    Optional<Duration> nextPass(Verdict verdict, Duration recheck) {
        boolean settled = verdict.ready() || (resting() && changes().isEmpty());
        Optional<Duration> retry = settled ? Optional.empty() : settling().or(() -> Optional.of(recheck));
        return Stream.of(
                        retry,
                        observed.room().nextLook(verdict),
                        lifecycle.alarm(),
                        warmStartLeft(observed, now),
                        observed.pod().flatMap(it -> LostNodes.untilOverdue(it, now)))
                .flatMap(Optional::stream)
                .min(Duration::compareTo);
    }

    /** No proxy says when it has loaded a new address, and a browser can start sooner than that. Gives the time left. */
    Optional<Duration> settling() {
        if (!awaitsProxy()) {
            return Optional.empty();
        }
        Optional<Instant> podRoutable = observed.pod().flatMap(PodDiagnosis::routableSince);
        Optional<Instant> routeMade = Stream.concat(observed.route().stream(), observed.service().stream())
                .flatMap(it -> Stream.ofNullable(it.getMetadata().getCreationTimestamp()))
                // The stamp is cut to whole seconds.
                .map(stamp -> Instant.parse(stamp).plusSeconds(1))
                .max(Instant::compareTo);
        return observed.agent()
                .flatMap(contact -> Stream.of(Optional.of(contact.since()), podRoutable, routeMade)
                        .flatMap(Optional::stream)
                        .max(Instant::compareTo))
                .map(start -> Duration.between(
                        now,
                        start.plusMillis(
                                access.routing().exposed() ? access.routing().settleMillis() : SERVICE_SETTLE_MILLIS)))
                .filter(Duration::isPositive);
    }

    /** True just after a start of the operator, when the stored status knows more than this pass does. */
    boolean awaitsFirstReport() {
        return observed.agent().isPresent()
                && observed.report() instanceof AgentReport.None
                && session.status().browserVersion() != null
                && !resting()
                && changes().isEmpty();
    }

    /** How much longer a new session's first status waits for its warm pod to answer. */
    Optional<Duration> statusDelay(Verdict verdict) {
        if (session.status().phase() != null || verdict.reason().outlook() != Reason.Outlook.PROGRESSING) {
            return Optional.empty();
        }
        return taken().isPresent() ? Optional.of(WARM_START) : warmStartLeft(observed, now);
    }

    private static Optional<Duration> warmStartLeft(Observed observed, Instant now) {
        return observed.agent()
                .filter(_ -> observed.startedWarm())
                .map(contact -> Duration.between(now, contact.since().plus(WARM_START)))
                .filter(Duration::isPositive);
    }

    /** @param verdict this plan's own, or the refusal of one of its changes */
    SessionStatus status(Verdict verdict) {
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
                                List.of(humanNeeded().condition(conditions)),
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
                access.endpoints(),
                hasPod ? version : null,
                lifecycle.expiresAt().orElse(null),
                lifecycle.wakeAt().orElse(null),
                pod.fate() == PodPlan.Fate.YIELDING
                        ? now.truncatedTo(ChronoUnit.SECONDS).toString()
                        : before.yieldedAt(),
                hasPod ? sandboxed : null,
                unlessEmpty(revoked()),
                unlessEmpty(egress.contextDomains()));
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

    private boolean resting() {
        return lifecycle.rest().isPresent();
    }

    HumanNeeded humanNeeded() {
        return HumanNeeded.of(resting() ? null : observed.report());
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

    /** With no route, clients come through the Service, and a warm pod answers before kube-proxy knows of that. */
    private boolean awaitsProxy() {
        boolean proxied =
                access.routing().routesEachSession() || (!access.routing().exposed() && observed.startedWarm());
        return proxied && session.status().phase() != SessionStatus.Phase.READY;
    }

    private boolean nameTaken() {
        return publishing
                .obstacle()
                .filter(it -> it.reason() == Reason.NAME_TAKEN)
                .isPresent();
    }
}
