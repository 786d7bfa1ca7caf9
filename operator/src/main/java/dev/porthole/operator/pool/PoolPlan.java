package dev.porthole.operator.pool;

import dev.porthole.operator.agent.AgentReport;
import dev.porthole.operator.api.BrowserPool;
import dev.porthole.operator.api.PoolStatus;
import dev.porthole.operator.api.Reason;
import dev.porthole.operator.kube.Change;
import dev.porthole.operator.kube.Conditions;
import dev.porthole.operator.kube.Labels;
import dev.porthole.operator.kube.LostNodes;
import dev.porthole.operator.kube.Verdict;
import dev.porthole.operator.pod.Admission;
import dev.porthole.operator.pod.BrowserPod;
import dev.porthole.operator.pod.PodDiagnosis;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One pass's decision about a pool, as a pure function of what was observed.
 *
 * @param followed the pods whose agents are to be asked
 * @param pods how many the pool has and keeps
 * @param alarm the time until a held refill is due
 */
record PoolPlan(
        BrowserPool pool,
        List<Pod> followed,
        List<Change> changes,
        int pods,
        int ready,
        Verdict verdict,
        Optional<Duration> alarm) {
    /** A bad template, or a full cluster, costs no more pods than this. */
    static final int MAX_STARTING = 20;

    /** A starting Chromium takes every core that it finds, while the client of the pod that it replaces is connecting. */
    static final Duration REFILL_DELAY = Duration.ofSeconds(1);

    /** How long a pod that is broken but alive has in which to mend itself. */
    private static final Duration LONGEST_TRY = Duration.ofSeconds(60);

    /** The kubelet and the scheduler keep trying in the other cases, and a new pod would fare no better. */
    private static final Set<Reason> BROKEN =
            Set.of(Reason.BROWSER_FAILED, Reason.CONTAINER_FAILED, Reason.OUT_OF_MEMORY, Reason.AGENT_UNREACHABLE);

    /** @param unsandboxable why it is to make way for a pod without the sandbox */
    record Member(Pod pod, AgentReport report, Optional<String> unsandboxable, Optional<String> warning) {
        Verdict verdict(Instant now) {
            return PodDiagnosis.ended(pod)
                    ? PodDiagnosis.lost(pod)
                    : PodDiagnosis.withWarning(PodDiagnosis.of(pod, report, null, now), warning);
        }

        Instant created() {
            return Instant.parse(pod.getMetadata().getCreationTimestamp());
        }

        boolean due(Instant now) {
            return PodDiagnosis.ended(pod)
                    ? PodDiagnosis.replaceable(pod, now)
                    : unsandboxable.isPresent()
                            || (BROKEN.contains(verdict(now).reason())
                                    && PodDiagnosis.olderThan(pod, LONGEST_TRY, now));
        }

        /** A pod that is ending still fills its place, unless its node has let its grace period pass. */
        boolean fillsAPlace(Instant now) {
            return !pod.isMarkedForDeletion()
                    || Instant.parse(pod.getMetadata().getDeletionTimestamp()).isAfter(now);
        }
    }

    /** @param taken when sessions lately set out to take pods of this pool, by the pod's UID */
    static PoolPlan of(
            BrowserPool pool,
            List<Member> members,
            Map<String, Instant> taken,
            BrowserPod builder,
            Supplier<String> newName,
            Instant now) {
        Optional<Verdict> objection =
                Admission.objection(pool, builder.settings().limits());
        int size = objection.isPresent() ? 0 : pool.getSpec().size();
        Pod wanted = builder.spare(pool, "");
        List<Member> living =
                members.stream().filter(it -> !it.pod.isMarkedForDeletion()).toList();
        List<Member> kept = living.stream()
                .filter(it -> Labels.sameBuild(it.pod, wanted) && !it.due(now))
                .sorted(Comparator.<Member, Boolean>comparing(it -> !it.report.warm())
                        .thenComparing(Member::created))
                .limit(size)
                .toList();
        int ready = (int) kept.stream().filter(it -> it.report.warm()).count();

        Set<String> present =
                members.stream().map(it -> it.pod.getMetadata().getUid()).collect(Collectors.toSet());
        List<Duration> held = taken.entrySet().stream()
                .filter(it -> !present.contains(it.getKey()))
                .map(it -> Duration.between(now, it.getValue().plus(REFILL_DELAY)))
                .filter(Duration::isPositive)
                .sorted()
                .toList();
        long room = size - members.stream().filter(it -> it.fillsAPlace(now)).count() - held.size();
        int added = (int) Math.max(0, Math.min(room, MAX_STARTING - (kept.size() - ready)));

        Stream<Change> abandoned =
                members.stream().filter(it -> LostNodes.overdue(it.pod, now)).map(it -> Change.abandon(it.pod));
        List<Change> changes = Stream.concat(
                        Stream.concat(
                                abandoned,
                                living.stream().filter(it -> !kept.contains(it)).map(it -> Change.delete(it.pod))),
                        Stream.generate(() -> Change.create(builder.spare(pool, newName.get())))
                                .limit(added))
                .toList();
        Verdict verdict = objection.orElseGet(() -> verdict(living, ready, size, now));
        return new PoolPlan(
                pool,
                members.stream().map(Member::pod).filter(PodDiagnosis::running).toList(),
                changes,
                kept.size(),
                ready,
                verdict,
                held.stream().findFirst());
    }

    /** @param verdict this plan's own, or the refusal of one of its changes */
    PoolStatus status(Verdict verdict, Instant now) {
        long generation = pool.getMetadata().getGeneration();
        return new PoolStatus(
                generation,
                new Conditions(pool.status().conditions(), generation, now).of(verdict),
                pods,
                ready,
                Labels.POOL_UID + "=" + pool.getMetadata().getUid());
    }

    private static Verdict verdict(List<Member> living, int ready, int size, Instant now) {
        String count = "%s of %s pods are warm.".formatted(ready, size);
        if (ready == size) {
            return new Verdict(Reason.POOL_FULL, count);
        }
        return living.stream()
                .filter(it -> it.unsandboxable.isEmpty())
                .sorted(Comparator.comparing(it -> it.pod.getMetadata().getName()))
                .map(it -> it.verdict(now))
                .filter(it -> !it.ready() && it.reason().outlook() != Reason.Outlook.PROGRESSING)
                .findFirst()
                .map(trouble -> new Verdict(
                        trouble.reason(), count + " " + trouble.message().replace("spec.pod.", "spec.template.pod.")))
                .orElse(new Verdict(Reason.POOL_FILLING, count));
    }
}
