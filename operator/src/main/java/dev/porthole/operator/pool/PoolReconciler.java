package dev.porthole.operator.pool;

import static java.util.Objects.requireNonNull;

import dev.porthole.operator.agent.AgentReport;
import dev.porthole.operator.agent.WarmPods;
import dev.porthole.operator.api.BrowserPool;
import dev.porthole.operator.api.Reason;
import dev.porthole.operator.kube.ApiWriter;
import dev.porthole.operator.kube.Events;
import dev.porthole.operator.kube.Expectations;
import dev.porthole.operator.kube.Labels;
import dev.porthole.operator.kube.Names;
import dev.porthole.operator.kube.Verdict;
import dev.porthole.operator.kube.Watch;
import dev.porthole.operator.pod.BrowserPod;
import dev.porthole.operator.pod.NetworkPolicyGuard;
import dev.porthole.operator.pod.PodDiagnosis;
import dev.porthole.operator.pod.SandboxFallbacks;
import dev.porthole.operator.pod.Sandboxing;
import io.fabric8.kubernetes.api.model.Pod;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ErrorStatusUpdateControl;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

public final class PoolReconciler implements Reconciler<BrowserPool> {
    private final BrowserPod builder;
    private final WarmPods warmPods;
    private final SandboxFallbacks fallbacks;
    private final ApiWriter writer;
    private final Events events;
    private final Expectations expected;
    private final Clock clock;
    private @Nullable Watch<Pod, BrowserPool> pods;
    private @Nullable NetworkPolicyGuard<BrowserPool> policyGuard;

    public PoolReconciler(
            BrowserPod builder, WarmPods warmPods, SandboxFallbacks fallbacks, ApiWriter writer, Clock clock) {
        this.builder = builder;
        this.warmPods = warmPods;
        this.fallbacks = fallbacks;
        this.writer = writer;
        this.events = new Events(writer, clock);
        this.expected = new Expectations(writer::read, clock);
        this.clock = clock;
    }

    @Override
    public List<EventSource<?, BrowserPool>> prepareEventSources(EventSourceContext<BrowserPool> sdk) {
        pods = Watch.ofPods(
                BrowserPool.class, sdk, Watch.MANAGED + "," + Labels.POOL_UID, pod -> Watch.namedBy(pod, Labels.POOL));
        policyGuard = new NetworkPolicyGuard<>(BrowserPool.class, sdk, builder.settings(), writer);
        return List.of(pods.source(), policyGuard.source(), warmPods);
    }

    @Override
    public ErrorStatusUpdateControl<BrowserPool> updateErrorStatus(
            BrowserPool resource, Context<BrowserPool> sdk, Exception failure) {
        return events.reportFailedPass(
                resource, resource.status(), resource.status().conditions(), failure);
    }

    @Override
    public UpdateControl<BrowserPool> reconcile(BrowserPool pool, Context<BrowserPool> sdk) {
        UpdateControl<BrowserPool> done = UpdateControl.noUpdate();
        if (pool.isMarkedForDeletion()) {
            return done;
        }
        Instant now = clock.instant();
        List<PoolPlan.Member> members = expected
                .complete(pool, Pod.class, requireNonNull(pods).ownedBy(pool))
                .stream()
                .map(pod -> member(pod, now))
                .toList();

        PoolPlan plan = PoolPlan.of(pool, members, warmPods.taken(pool), builder, () -> Names.spare(pool), now);
        plan.followed().forEach(pod -> warmPods.follow(pool, pod, () -> stillSpare(pod)));
        members.forEach(it -> fallbacks.note(pool, it.pod(), it.unsandboxable(), now));
        Verdict verdict = requireNonNull(policyGuard)
                .before(pool, plan.changes())
                .or(() -> fallbacks.apply(pool, plan.changes(), changes -> writer.apply(changes, expected)))
                .orElse(plan.verdict());
        // Just after a start of the operator, the stored status knows more than this pass does.
        boolean unheard = members.stream()
                .anyMatch(it -> PodDiagnosis.running(it.pod()) && it.report() instanceof AgentReport.None);
        // A pool in use fills and empties all day, which is no news.
        if (!unheard
                && writer.writeStatus(pool, plan.status(verdict, now))
                && !verdict.ready()
                && verdict.reason() != Reason.POOL_FILLING) {
            events.announce(pool, pool.status().conditions(), verdict);
        }
        boolean settled = verdict.ready()
                && !expected.pending(pool)
                && members.stream().noneMatch(it -> it.pod().isMarkedForDeletion());
        return settled ? done : done.rescheduleAfter(plan.alarm().orElse(Watch.recheckDelay(pool, now)));
    }

    private PoolPlan.Member member(Pod pod, Instant now) {
        AgentReport report = PodDiagnosis.running(pod) ? warmPods.report(pod) : new AgentReport.None();
        return new PoolPlan.Member(
                pod,
                report,
                Sandboxing.fallback(pod, report, false, fallbacks.awaitsProfile(pod, now), now),
                PodDiagnosis.slow(pod, now) ? writer.lastWarning(pod) : Optional.empty());
    }

    private boolean stillSpare(Pod pod) {
        return requireNonNull(pods)
                .find(pod, pod.getMetadata().getName())
                .filter(it -> it.getMetadata().getUid().equals(pod.getMetadata().getUid()) && PodDiagnosis.running(it))
                .isPresent();
    }
}
