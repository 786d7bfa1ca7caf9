package dev.porthole.operator.session;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.operator.agent.AgentReport;
import dev.porthole.operator.api.BrowserPool;
import dev.porthole.operator.api.Condition;
import dev.porthole.operator.api.Reason;
import dev.porthole.operator.api.SessionStatus;
import dev.porthole.operator.kube.Labels;
import dev.porthole.operator.kube.Names;
import dev.porthole.operator.kube.Verdict;
import dev.porthole.operator.pod.BrowserPod;
import dev.porthole.operator.settings.Settings;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ClaimTest extends Scene {
    private final BrowserPool pool = Fixtures.pool("{size: 2, template: {browser: {width: 800}}}");
    private final Pod older = Fixtures.spare(pool, "ci-older", 90);
    private final Pod newer = Fixtures.spare(pool, "ci-newer", 30);

    @BeforeEach
    void aNewSessionOfThePool() {
        running(Fixtures.session("demo", "uid-1", "{pool: ci}"));
        pod = null;
        report = null;
        offering(newer, older);
    }

    @Test
    void takesTheOldestWarmPodAtTheVersionThatItSaw() {
        assertThat(changes()).containsExactly("take Pod ci-older");
        ObjectMeta patch = plan(now).taken().orElseThrow().getMetadata();
        assertThat(patch.getResourceVersion()).isEqualTo("7");
        assertThat(patch.getOwnerReferences()).containsExactly(Labels.owner(session));
        assertThat(patch.getLabels()).containsEntry(Labels.SESSION_UID, "uid-1");
        assertThat(patch.getAnnotations()).containsEntry("cluster-autoscaler.kubernetes.io/safe-to-evict", "false");
    }

    @Test
    void startsColdFromTheTemplateRatherThanTakeAnOutdatedOrEndingPod() {
        older.getMetadata().setDeletionTimestamp(now.toString());
        offering(older, Fixtures.spare(Fixtures.pool("{size: 2}"), "ci-outdated", 90));

        assertThat(changes()).containsExactly("create Pod " + Names.pod(session));
        assertThat(((Pod) plan(now).changes().getFirst().object()).getSpec()).isEqualTo(newer.getSpec());
    }

    @Test
    void aMissingPoolIsNamedAndEndsNoPod() {
        poolOffer = PoolOffer.NONE;
        assertThat(verdict())
                .isEqualTo(
                        new Verdict(
                                Reason.POOL_NOT_FOUND,
                                "BrowserPool ci does not exist in this namespace. Create it, or start again with the right name."));
        assertThat(changes()).isEmpty();

        holding(older);
        assertThat(changes()).isEmpty();
        assertThat(pass().phase()).isEqualTo(SessionStatus.Phase.READY);
    }

    @Test
    void aTemplateIsHeldToTheChartsLimits() {
        poolOffer = new PoolOffer(
                Optional.of(Fixtures.pool("{size: 1, template: {pod: {runtimeClassName: runc}}}")),
                List.of(),
                List.of());

        assertThat(verdict().message()).startsWith("BrowserPool ci: spec.template.pod.runtimeClassName");
        assertThat(changes()).isEmpty();
    }

    @Test
    void aTakenPodIsCurrentAndNoOtherIsTaken() {
        holding(older);

        assertThat(changes()).isEmpty();
        assertThat(pass().podName()).isEqualTo("ci-older");
        assertThat(Condition.find(session.status().conditions(), Condition.UP_TO_DATE))
                .hasValueSatisfying(it -> assertThat(it.holds()).isTrue());
    }

    @Test
    void aNewTemplateIsNamedAndEndsNoTakenPod() {
        holding(older);
        poolOffer = new PoolOffer(Optional.of(Fixtures.pool("{size: 2}")), List.of(), List.of());

        assertThat(changes()).isEmpty();
        assertThat(Condition.find(pass().conditions(), Condition.UP_TO_DATE))
                .hasValueSatisfying(it -> assertThat(it.message()).startsWith("The pool's template"));
    }

    @Test
    void theFirstStatusWaitsForAWarmPodButNotForLong() {
        holding(older);
        report = new AgentReport.None();
        addressKnown = now;
        assertThat(plan(now).statusDelay(verdict())).isPresent();

        now = now.plusSeconds(1);
        assertThat(plan(now).statusDelay(verdict())).isEmpty();
    }

    @Test
    void behindTheGatewayTheServiceFollowsReady() {
        ObjectNode settings = Fixtures.YAML.convertValue(Fixtures.SETTINGS, ObjectNode.class);
        settings.withObject("routing").put("mode", "Shared");
        pods = new BrowserPod(Fixtures.YAML.convertValue(settings, Settings.class), "OPERATOR-KEY");
        holding(older);
        service = null;
        ingress = null;
        addressKnown = now;

        assertThat(pass().phase()).isEqualTo(SessionStatus.Phase.READY);
        assertThat(changes()).isEmpty();

        now = now.plus(plan(now).nextPass(verdict(), Duration.ofHours(1)).orElseThrow());
        assertThat(changes()).containsExactly("create Service demo-browser");
        assertThat(verdict().ready()).isTrue();
    }

    @Test
    void ofTwoPodsItKeepsTheOneThatClientsWereToldOf() {
        holding(newer);
        pass();
        List<Pod> ranked = PoolOffer.ranked(session, List.of(older, pod));
        poolOffer = new PoolOffer(Optional.of(pool), List.of(), ranked.subList(1, 2));

        assertThat(changes()).containsExactly("delete Pod ci-older");
    }

    @Test
    void aColdPodThatFindsNoNodeMakesWayForAWarmOne() {
        pod = pods.build(session, pool);
        podStatus("{conditions: [{type: PodScheduled, status: 'False', message: full}]}");
        assertThat(changes()).containsExactly("delete Pod " + Names.pod(session));

        offering();
        assertThat(changes()).isEmpty();
    }

    private void offering(Pod... warm) {
        poolOffer = new PoolOffer(Optional.of(pool), List.of(warm), List.of());
    }

    private void holding(Pod spare) {
        pod = new PodBuilder(spare)
                .editMetadata()
                .withOwnerReferences(Labels.owner(session))
                .endMetadata()
                .build();
        report = ACTIVE;
    }
}
