package dev.porthole.operator.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.porthole.operator.agent.AgentReport;
import dev.porthole.operator.api.BrowserPool;
import dev.porthole.operator.api.Reason;
import dev.porthole.operator.kube.Change;
import dev.porthole.operator.kube.Expectations;
import dev.porthole.operator.kube.Verdict;
import dev.porthole.operator.session.Fixtures;
import dev.porthole.protocol.BrowserState;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class PoolPlanTest {
    private static final AgentReport WARM = answered(BrowserState.ACTIVE);

    private final List<PoolPlan.Member> members = new ArrayList<>();
    private BrowserPool pool = Fixtures.pool("{size: 2}");
    private Map<String, Instant> taken = Map.of();

    @Test
    void aFullPoolIsLeftAlone() {
        add("a", 90, WARM);
        add("b", 90, WARM);

        assertThat(changes()).isEmpty();
        assertThat(plan().verdict()).isEqualTo(new Verdict(Reason.POOL_FULL, "2 of 2 pods are warm."));
    }

    @Test
    void onlyARunningBrowserCountsAsWarm() {
        add("a", 5, answered(BrowserState.STARTING));
        add("b", 5, new AgentReport.Unreachable("cannot connect"));

        assertThat(changes()).isEmpty();
        assertThat(plan().verdict()).isEqualTo(new Verdict(Reason.POOL_FILLING, "0 of 2 pods are warm."));
    }

    @Test
    void aLargePoolFillsAFewPodsAtATime() {
        pool = Fixtures.pool("{size: 500}");
        add("a", 5, new AgentReport.None());

        assertThat(changes()).hasSize(PoolPlan.MAX_STARTING - 1).containsOnly("create Pod new");
    }

    @Test
    void aRefillWaitsForTheClientOfThePodThatWasTaken() {
        add("a", 90, WARM);
        taken = Map.of("b", Fixtures.NOW);
        assertThat(changes()).isEmpty();
        assertThat(plan().alarm()).contains(PoolPlan.REFILL_DELAY);

        taken = Map.of("b", Fixtures.NOW.minus(PoolPlan.REFILL_DELAY));
        assertThat(changes()).containsExactly("create Pod new");
    }

    @Test
    void shrinkingKeepsTheWarmPods() {
        add("starting", 99, new AgentReport.None());
        add("a", 90, WARM);
        add("b", 80, WARM);

        assertThat(changes()).containsExactly("delete Pod starting");
    }

    @Test
    void anOutdatedPodGoesAndIsReplacedOnceItHasGoneOrItsNodeIsLate() {
        Pod old = add("old", 90, WARM);
        pool = Fixtures.pool("{size: 1, template: {browser: {locale: de}}}");
        assertThat(changes()).containsExactly("delete Pod old");
        assertThat(plan().ready()).isZero();

        old.getMetadata().setDeletionTimestamp(Fixtures.NOW.plusSeconds(30).toString());
        assertThat(changes()).isEmpty();

        old.getMetadata().setDeletionTimestamp(Fixtures.NOW.minusSeconds(1).toString());
        assertThat(changes()).containsExactly("create Pod new");
    }

    @Test
    void brokenPodsAreNamedAndReplacedButNotInAStream() {
        pool = Fixtures.pool("{size: 4}");
        add("a-failed", 61, answered(BrowserState.FAILED));
        add("b-just-failed", 20, answered(BrowserState.FAILED));
        add("evicted", 11, new AgentReport.None()).getStatus().setPhase("Failed");
        add("just-evicted", 2, new AgentReport.None()).getStatus().setPhase("Failed");

        assertThat(changes()).containsExactly("delete Pod a-failed", "delete Pod evicted");
        assertThat(plan().verdict())
                .isEqualTo(new Verdict(Reason.BROWSER_FAILED, "0 of 4 pods are warm. The browser failed."));
    }

    @Test
    void aTemplateOutsideTheLimitsMakesNoPod() {
        pool = Fixtures.pool("{size: 2, template: {browser: {args: [--no-proxy-server]}}}");

        assertThat(changes()).isEmpty();
        assertThat(plan().verdict().message()).contains("spec.template.browser.args", "limits.browserArgs");
    }

    @Test
    void staysWithinItsSizeHoweverLateTheWatchIs() {
        pool = Fixtures.pool("{size: 5}");
        Random random = new Random(6);
        Map<String, Pod> server = new HashMap<>();
        List<Pod> cache = List.of();
        AtomicReference<Instant> now = new AtomicReference<>(Fixtures.NOW);
        Expectations expected = new Expectations((_, _, name) -> Optional.ofNullable(server.get(name)), now::get);
        AtomicInteger names = new AtomicInteger();

        for (int step = 0; step < 500; step++) {
            now.set(now.get().plusMillis(random.nextInt(1500)));
            if (random.nextInt(5) == 0) {
                cache = List.copyOf(server.values());
            }
            members.clear();
            expected.complete(pool, Pod.class, cache)
                    .forEach(pod -> members.add(new PoolPlan.Member(pod, WARM, Optional.empty(), Optional.empty())));
            PoolPlan plan =
                    PoolPlan.of(pool, members, Map.of(), Fixtures.PODS, () -> "p" + names.incrementAndGet(), now.get());
            for (Change change : plan.changes()) {
                Pod made = Fixtures.spare(pool, change.object().getMetadata().getName(), 0);
                int luck = random.nextInt(10);
                var _ = catchThrowable(() -> expected.around(change.object(), () -> {
                    if (luck != 0) {
                        server.put(made.getMetadata().getName(), made);
                    }
                    if (luck < 3) {
                        throw new KubernetesClientException("The request, or its answer, was lost.");
                    }
                    return made;
                }));
            }
            assertThat(server).hasSizeLessThanOrEqualTo(5);
            cache.stream()
                    .filter(_ -> random.nextInt(4) == 0)
                    .forEach(pod -> server.remove(pod.getMetadata().getName()));
        }
        assertThat(names).hasValueGreaterThan(100);
    }

    private static AgentReport answered(BrowserState state) {
        return new AgentReport.Answered(null, state, null, null, List.of(), null, false, false, List.of(), null);
    }

    private Pod add(String name, int ageSeconds, AgentReport report) {
        members.add(new PoolPlan.Member(
                Fixtures.spare(pool, name, ageSeconds), report, Optional.empty(), Optional.empty()));
        return members.getLast().pod();
    }

    private PoolPlan plan() {
        return PoolPlan.of(pool, members, taken, Fixtures.PODS, () -> "new", Fixtures.NOW);
    }

    private List<String> changes() {
        return plan().changes().stream().map(Change::toString).toList();
    }
}
