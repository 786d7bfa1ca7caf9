package dev.porthole.operator.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.porthole.operator.agent.AgentContact;
import dev.porthole.operator.agent.AgentReport;
import dev.porthole.operator.api.Condition;
import dev.porthole.operator.api.Reason;
import dev.porthole.operator.api.SessionStatus.Phase;
import dev.porthole.operator.kube.Labels;
import dev.porthole.operator.kube.Names;
import dev.porthole.operator.kube.Verdict;
import dev.porthole.protocol.BrowserState;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LifecycleTest extends Scene {
    @Test
    void aPodGoesOnlyAfterTheStatusSaysWhyAndItsLoginsAreCopied() {
        pass();
        spec("{suspend: true}");
        assertThat(changes()).isEmpty();
        assertThat(pass().phase()).isEqualTo(Phase.SUSPENDED);
        assertThat(session.status().conditions()).extracting(Condition::type).containsExactly("Ready", "HumanNeeded");

        farewell = AgentContact.Farewell.UNDER_WAY;
        assertThat(changes()).isEmpty();
        farewell = AgentContact.Farewell.DONE;
        assertThat(changes()).containsExactly("delete Pod " + Names.pod(session));

        podGoes();
        wake("1");
        assertThat(changes()).isEmpty();
        assertThat(nextPass()).isEmpty();

        spec("{}");
        assertThat(changes()).containsExactly("create Pod " + Names.pod(session));
        assertThat(pass().restarts()).isZero();
    }

    @Test
    void expiryIsFinal() {
        spec("{ttl: 1h30m}");
        assertThat(pass().expiresAt()).isEqualTo("2026-01-01T01:30:00Z");
        assertThat(nextPass()).contains(Duration.ofMinutes(30).plusMillis(1));

        now = now.plus(Duration.ofMinutes(30));
        assertThat(pass().phase()).isEqualTo(Phase.EXPIRED);
        podGoes();
        spec("{ttl: 100h}");
        wake("1");

        assertThat(changes()).isEmpty();
        assertThat(pass().phase()).isEqualTo(Phase.EXPIRED);
        assertThat(session.status().expiresAt()).isEqualTo("2026-01-01T01:30:00Z");
        assertThat(plan(now)
                        .verdict(Optional.of(new Verdict(Reason.QUOTA_EXCEEDED, "full")))
                        .reason())
                .isEqualTo(Reason.EXPIRED);
    }

    @Test
    void aSuspendedSessionExpiresAndIsDeletedWhenItAsksToBe() {
        spec("{suspend: true, ttl: 2h, deleteAfterExpiry: true}");
        podGoes();
        pass();
        assertThat(changes()).isEmpty();
        now = now.plus(nextPass().orElseThrow());
        pass();

        assertThat(changes()).containsExactly("delete BrowserSession demo");
    }

    @Test
    void onlyAFreshWordFromTheAgentMakesASessionIdle() {
        spec("{idleTimeout: 10m}");
        pass();
        quiet = new AgentContact.Quiet(now.plusSeconds(60), now.plusSeconds(640));
        now = now.plusSeconds(650);
        assertThat(nextPass()).contains(Duration.ofMillis(10_001));

        now = now.plusSeconds(11);
        assertThat(verdict().ready()).isTrue();
        assertThat(plan(now).lifecycle().mayBeIdle()).isTrue();

        quiet = new AgentContact.Quiet(now.minusSeconds(1), now);
        assertThat(verdict().ready()).isTrue();
        assertThat(plan(now).lifecycle().mayBeIdle()).isFalse();

        quiet = new AgentContact.Quiet(now.minusSeconds(600), now);
        assertThat(verdict().reason()).isEqualTo(Reason.IDLE);
    }

    @Test
    void anIdleSessionStaysUpAndSaysWhyWhileItHasFilesThatNobodyHasFetched() {
        spec("{idleTimeout: 10m}");
        pass();
        AgentReport without = report;
        report = new AgentReport.Answered(
                "a1", BrowserState.ACTIVE, "Chrome/1", null, List.of(), false, true, false, List.of(), null);
        now = now.plusSeconds(700);
        quiet = new AgentContact.Quiet(now.minusSeconds(650), now);
        assertThat(verdict().ready()).isTrue();
        assertThat(verdict().message()).contains("nobody has fetched");

        report = without;
        assertThat(verdict().reason()).isEqualTo(Reason.IDLE);
    }

    @Test
    void onlyANewWakeAtWakesAnIdleSession() {
        wake("2026-01-01T00:00:00Z");
        fallIdle();
        podGoes();
        assertThat(changes()).isEmpty();

        session.getMetadata().setAnnotations(Map.of());
        assertThat(pass().phase()).isEqualTo(Phase.SUSPENDED);

        wake("2026-01-01T02:00:00Z");
        pass();
        assertThat(changes()).containsExactly("create Pod " + Names.pod(session));
    }

    @Test
    void aSessionWokenDuringItsFarewellKeepsItsPodAndGetsAWholeTimeout() {
        fallIdle();
        farewell = AgentContact.Farewell.DONE;
        wake("1");
        assertThat(changes()).isEmpty();
        assertThat(pass().reason()).contains(Reason.RESUMING);

        farewell = AgentContact.Farewell.NOT_ASKED;
        pass();
        assertThat(pass().phase()).isEqualTo(Phase.READY);
        assertThat(session.status().restarts()).isZero();
        assertThat(nextPass().orElseThrow()).isGreaterThan(Duration.ofMinutes(10));
    }

    @Test
    void aSessionWokenWhileItsPodEndsHasLostNothing() {
        fallIdle();
        pod.getMetadata().setDeletionTimestamp(now.toString());
        report = null;
        wake("1");
        pass();

        assertThat(pass().reason()).contains(Reason.RESUMING);
        assertThat(session.status().restarts()).isZero();
    }

    @Test
    void aRestartedOperatorExpiresASessionBeforeItsAgentAnswers() {
        pass();
        spec("{ttl: 1m}");
        report = new AgentReport.None();

        assertThat(plan(now).awaitsFirstReport()).isFalse();
        assertThat(verdict().reason()).isEqualTo(Reason.EXPIRED);
    }

    @Test
    void aFailedSaveIsShownUntilANewPodKnowsBetter() {
        loginProblem = "too large";
        spec("{suspend: true}");
        pass();
        podGoes();
        assertThat(Condition.failedSave(pass().conditions()).map(Condition::message))
                .contains("too large");

        loginProblem = null;
        report = ACTIVE;
        assertThat(Condition.failedSave(pass().conditions())).isEmpty();
    }

    private void fallIdle() {
        spec("{idleTimeout: 10m}");
        pass();
        now = now.plusSeconds(601);
        quiet = new AgentContact.Quiet(Fixtures.NOW, now);
        assertThat(pass().reason()).contains(Reason.IDLE);
    }

    private void podGoes() {
        pod = null;
        report = null;
    }

    private void spec(String yaml) {
        session.setSpec(Fixtures.session("demo", "uid-1", yaml).getSpec());
    }

    private void wake(String value) {
        session.getMetadata().setAnnotations(Map.of(Labels.WAKE_AT, value));
    }

    private Optional<Duration> nextPass() {
        return plan(now).nextPass(verdict(), Duration.ofSeconds(30));
    }

    @ParameterizedTest
    @CsvSource({"'', true, true", "'', false, false", "'deleteAfterExpiry: false', true, false"})
    void anExpiredSessionThatTheGatewayMadeIsDeletedUnlessItSaysOtherwise(
            String field, boolean byGateway, boolean deleted) {
        running(Fixtures.session("demo", "uid-1", "{ttl: 1s, %s}".formatted(field)));
        session.getMetadata().setAnnotations(byGateway ? Map.of(Labels.CREATED_BY, "robot") : Map.of());
        pod = null;
        report = null;
        now = now.plusSeconds(3600);
        pass();

        assertThat(changes().contains("delete BrowserSession demo")).isEqualTo(deleted);
    }
}
