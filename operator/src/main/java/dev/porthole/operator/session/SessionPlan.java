package dev.porthole.operator.session;

import dev.porthole.operator.agent.AgentReport;
import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.api.Reason;
import dev.porthole.operator.api.SessionStatus;
import dev.porthole.operator.kube.Change;
import dev.porthole.operator.kube.LostNodes;
import dev.porthole.operator.kube.Verdict;
import dev.porthole.operator.pod.Admission;
import dev.porthole.operator.pod.BrowserPod;
import dev.porthole.operator.pod.PodDiagnosis;
import dev.porthole.operator.settings.Limits;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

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
        return new StatusPlan(session, observed, pod, lifecycle, objection, now)
                .status(verdict, humanNeeded(), access.endpoints(), egress.contextDomains());
    }

    private boolean resting() {
        return lifecycle.rest().isPresent();
    }

    HumanNeeded humanNeeded() {
        return HumanNeeded.of(resting() ? null : observed.report());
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
