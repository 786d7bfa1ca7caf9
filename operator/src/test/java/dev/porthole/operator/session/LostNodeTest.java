package dev.porthole.operator.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.porthole.operator.agent.AgentReport;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class LostNodeTest extends Scene {
    private void deletedWithGraceUntil(Instant end) {
        podStatus(
                "{phase: Running, conditions: [{type: DisruptionTarget, status: 'True', reason: DeletionByTaintManager}]}");
        pod.getSpec().setNodeName("node-7");
        pod.getMetadata().setDeletionTimestamp(end.toString());
        pod.getMetadata().setDeletionGracePeriodSeconds(30L);
    }

    @Test
    void aPodIsGivenItsGraceAndThenAbandoned() {
        deletedWithGraceUntil(now.plusSeconds(10));
        assertThat(changes()).isEmpty();
        assertThat(verdict().message()).contains("Node node-7 is not ready");
        assertThat(plan(now).nextPass(verdict(), Duration.ofSeconds(30))).contains(Duration.ofSeconds(15));

        now = now.plusSeconds(15);
        assertThat(changes()).containsExactly("abandon Pod " + pod.getMetadata().getName());
    }

    @Test
    void aPodThatAFinalizerKeepsIsNotAbandonedAgain() {
        deletedWithGraceUntil(now.minusSeconds(60));
        pod.getMetadata().setDeletionGracePeriodSeconds(0L);

        assertThat(changes()).isEmpty();
    }

    @Test
    void aHoldersPodIsNeverAbandonedAndTheNextInLineIsToldWhy() {
        running(Fixtures.session("demo", "uid-1", WITH_CONTEXT));
        deletedWithGraceUntil(now.minusSeconds(3600));
        assertThat(changes()).isEmpty();
        assertThat(verdict().message()).contains("kubectl taint node node-7");

        Pod held = pod;
        running(Fixtures.session("next", "uid-2", WITH_CONTEXT));
        pod = held;
        assertThat(changes()).isEmpty();
        assertThat(verdict().message()).contains("held by session demo", "kubectl taint node node-7");
    }

    @Test
    void theToleranceAndTheGraceLeaveTimeForANewPodWithinNinetySeconds() {
        assertThat(pod.getSpec().getTolerations())
                .filteredOn(it -> it.getKey().startsWith("node.kubernetes.io/"))
                .hasSize(2)
                .allMatch(it -> it.getTolerationSeconds() + pod.getSpec().getTerminationGracePeriodSeconds() <= 60);
    }

    @Test
    void anExpiredSessionsPodIsAbandonedToo() {
        running(Fixtures.session("demo", "uid-1", "{ttl: 1s}"));
        now = now.plusSeconds(3600);
        deletedWithGraceUntil(now.minusSeconds(60));

        assertThat(changes()).containsExactly("abandon Pod " + pod.getMetadata().getName());
    }

    @Test
    void aHolderOnASilentNodeSaysSoAndKeepsItsPod() {
        running(Fixtures.session("demo", "uid-1", WITH_CONTEXT));
        podStatus(
                "{phase: Running, conditions: [{type: Ready, status: 'False'}, {type: ContainersReady, status: 'True'}]}");
        pod.getSpec().setNodeName("node-7");
        report = new AgentReport.Unreachable("cannot connect");

        assertThat(verdict().message()).startsWith("Node node-7 does not answer");
        assertThat(changes()).isEmpty();
        assertThat(pod.getSpec().getTolerations()).isEmpty();
    }
}
