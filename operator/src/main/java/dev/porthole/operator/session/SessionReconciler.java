package dev.porthole.operator.session;

import static java.util.Objects.requireNonNull;

import dev.porthole.operator.agent.Agents;
import dev.porthole.operator.agent.LoginSecrets;
import dev.porthole.operator.agent.LoginStore;
import dev.porthole.operator.agent.WarmPods;
import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.api.Condition;
import dev.porthole.operator.api.Reason;
import dev.porthole.operator.api.SessionStatus;
import dev.porthole.operator.kube.ApiWriter;
import dev.porthole.operator.kube.Events;
import dev.porthole.operator.kube.Expectations;
import dev.porthole.operator.kube.Names;
import dev.porthole.operator.kube.SessionChildren;
import dev.porthole.operator.kube.SessionKeys;
import dev.porthole.operator.kube.Verdict;
import dev.porthole.operator.kube.Watch;
import dev.porthole.operator.pod.BrowserPod;
import dev.porthole.operator.pod.NetworkPolicyGuard;
import dev.porthole.operator.pod.SandboxFallbacks;
import dev.porthole.protocol.SessionId;
import dev.porthole.protocol.Tokens;
import io.fabric8.kubernetes.api.model.Pod;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ErrorStatusUpdateControl;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.IndexerResourceCache;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

public final class SessionReconciler implements Reconciler<BrowserSession> {
    private final BrowserPod pods;
    private final Agents agents;
    private final WarmPods warmPods;
    private final SandboxFallbacks fallbacks;
    private final ApiWriter writer;
    private final Events events;
    private final Expectations expected;
    private final SessionMetrics metrics;
    private final Clock clock;
    private final PassPermits permits = new PassPermits();
    private @Nullable IndexerResourceCache<BrowserSession> sessions;
    private @Nullable SessionObserver observer;
    private @Nullable NetworkPolicyGuard<BrowserSession> policyGuard;

    public SessionReconciler(
            BrowserPod pods,
            Agents agents,
            WarmPods warmPods,
            SandboxFallbacks fallbacks,
            ApiWriter writer,
            MeterRegistry meters,
            Clock clock) {
        this.pods = pods;
        this.agents = agents;
        this.warmPods = warmPods;
        this.fallbacks = fallbacks;
        this.writer = writer;
        this.events = new Events(writer, clock);
        this.expected = new Expectations(writer::read, clock);
        this.metrics = new SessionMetrics(meters);
        this.clock = clock;
    }

    public static LoginStore logins(BrowserSession session, ApiWriter writer, Clock clock) {
        return new LoginSecrets(writer, clock, session, SessionChildren.metadata(session, Names.logins(session)));
    }

    /** Every session, as the watch has it. */
    public Stream<BrowserSession> sessions() {
        return requireNonNull(sessions).list();
    }

    public Optional<SessionKeys> awaitKeys(SessionId session, Duration limit) throws InterruptedException {
        return requireNonNull(observer).awaitKeys(session, limit);
    }

    @Override
    public List<EventSource<?, BrowserSession>> prepareEventSources(EventSourceContext<BrowserSession> sdk) {
        sessions = sdk.getPrimaryCache();
        observer = new SessionObserver(sdk, agents, warmPods, expected, pods.settings(), agents::podChanged);
        policyGuard = new NetworkPolicyGuard<>(BrowserSession.class, sdk, pods.settings(), writer);
        return Stream.concat(observer.eventSources().stream(), Stream.of(policyGuard.source()))
                .toList();
    }

    @Override
    public ErrorStatusUpdateControl<BrowserSession> updateErrorStatus(
            BrowserSession resource, Context<BrowserSession> sdk, Exception failure) {
        return events.reportFailedPass(
                resource, resource.status(), resource.status().conditions(), failure);
    }

    @Override
    public UpdateControl<BrowserSession> reconcile(BrowserSession queued, Context<BrowserSession> sdk)
            throws InterruptedException {
        // Read again, since it may have changed or gone while it stood in line.
        return permits.run(
                queued,
                () -> requireNonNull(sessions)
                        .get(ResourceID.fromResource(queued))
                        .filter(it -> !it.isMarkedForDeletion())
                        .map(this::pass)
                        .orElseGet(UpdateControl::noUpdate));
    }

    private UpdateControl<BrowserSession> pass(BrowserSession session) {
        Instant now = clock.instant();
        SessionPlan plan = plan(session, now);
        plan.steps().forEach(step -> perform(step, plan));
        if (plan.awaitsFirstReport()) {
            return UpdateControl.noUpdate();
        }

        boolean taking = plan.taken().isPresent();
        Verdict verdict = plan.verdict(requireNonNull(policyGuard)
                .before(session, plan.changes())
                .or(() -> taking
                        ? writer.applyTogether(plan.changes(), expected)
                        : fallbacks.apply(session, plan.changes(), changes -> writer.apply(changes, expected))));
        metrics.recordClaim(plan);
        UpdateControl<BrowserSession> done = UpdateControl.noUpdate();
        Optional<Duration> statusDelay = plan.statusDelay(verdict);
        if (statusDelay.isPresent()) {
            // At once after a take: if that lost its race, no event would say so.
            return done.rescheduleAfter(taking ? Duration.ZERO : statusDelay.get());
        }
        SessionStatus status = plan.status(verdict);
        if (writer.writeStatus(session, status)) {
            metrics.record(plan, status, clock.instant());
            events.announce(session, session.status().conditions(), verdict);
            plan.humanNeeded()
                    .news(session.status())
                    .forEach(request -> events.record(session, "Normal", Condition.HUMAN_NEEDED, request));
            events.announceTroubles(session, session.status().conditions(), status.conditions());
        } else if (!ContextQueue.queues(session.status())
                && plan.observed().pod().isEmpty()) {
            // No watch tells the others that this one has left the line, and only now does the cache show it.
            requireNonNull(observer).rivals(session).stream()
                    .filter(other -> other.status().because(Reason.CONTEXT_HELD))
                    .forEach(other -> agents.wake(ResourceID.fromResource(other)));
        }

        Optional<Duration> unseen = Optional.of(Expectations.TRUSTED).filter(_ -> expected.pending(session));
        return Stream.concat(plan.nextPass(verdict, Watch.recheckDelay(session, now)).stream(), unseen.stream())
                .min(Duration::compareTo)
                .map(done::rescheduleAfter)
                .orElse(done);
    }

    private void perform(Step step, SessionPlan plan) {
        BrowserSession session = plan.session();
        switch (step) {
            case Step.FollowAgent(var target, var ending) ->
                agents.follow(
                        session,
                        target,
                        ending,
                        requireNonNull(observer).lifeOf(plan.observed().pod().orElseThrow()),
                        requireNonNull(observer).keepsLogins(session),
                        plan.now());
            case Step.MeasureQuiet _ -> agents.measureQuiet(session);
            case Step.NoteSandbox(Pod pod, var fallback) -> fallbacks.note(session, pod, fallback, plan.now());
        }
    }

    /** Sessions that come together all choose the oldest warm pod. Each that is too late for it chooses again. */
    private SessionPlan plan(BrowserSession session, Instant now) {
        while (true) {
            Observed observed = requireNonNull(observer).observe(session, fallbacks, writer::lastWarning, now);
            SessionPlan plan = SessionPlan.of(session, observed, pods, Tokens::newRootToken, now);
            Optional<Pod> taken = plan.taken();
            if (taken.isEmpty()
                    || warmPods.reserve(
                            observed.poolOffer()
                                    .pool()
                                    .orElseThrow()
                                    .getMetadata()
                                    .getUid(),
                            taken.get())) {
                return plan;
            }
        }
    }
}
