package dev.porthole.operator.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.porthole.operator.agent.AgentReport;
import dev.porthole.operator.agent.AgentTarget;
import dev.porthole.operator.api.Condition;
import dev.porthole.operator.api.Reason;
import dev.porthole.operator.api.SessionStatus;
import dev.porthole.operator.kube.Names;
import dev.porthole.operator.kube.SessionChildren;
import dev.porthole.operator.pod.BrowserPod;
import dev.porthole.protocol.BrowserState;
import dev.porthole.protocol.Egress;
import dev.porthole.protocol.Ending;
import dev.porthole.protocol.Tokens;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SessionPlanTest extends Scene {
    @Test
    void aNewSessionGetsEverythingInOnePass() {
        pod = null;
        secret = null;
        service = null;
        ingress = null;
        report = null;

        assertThat(changes())
                .containsExactly(
                        "create Secret demo-browser",
                        "create Service demo-browser",
                        "create Ingress demo-browser",
                        "create Pod " + Names.pod(session));
    }

    @Test
    void aReadySessionNeedsNoWriteEvenWithASidecarAndDefaults() {
        SessionStatus ready = pass();
        pod.getSpec()
                .getContainers()
                .addFirst(new ContainerBuilder().withName("mesh").build());
        pod.getMetadata().getLabels().put("mesh", "injected");
        service.getSpec().setClusterIP("10.0.0.1");

        SessionPlan later = plan(Fixtures.NOW.plusSeconds(3600));

        assertThat(ready.phase()).isEqualTo(SessionStatus.Phase.READY);
        assertThat(later.changes()).isEmpty();
        assertThat(later.status(later.verdict())).isEqualTo(ready);
    }

    @Test
    void readyWaitsForTheProxyButANewOperatorDoesNotWaitAgain() {
        addressKnown = Fixtures.NOW.minusSeconds(1);
        assertThat(verdict().reason()).isEqualTo(Reason.PUBLISHING);
        assertThat(plan(Fixtures.NOW).settling()).contains(Duration.ofSeconds(2));

        addressKnown = Fixtures.NOW.minusSeconds(3);
        assertThat(pass().phase()).isEqualTo(SessionStatus.Phase.READY);

        addressKnown = Fixtures.NOW;
        assertThat(verdict().ready()).isTrue();
    }

    @Test
    void readyWaitsForASidecarThatKeepsThePodOutOfTheProxy() {
        podStatus("{conditions: [{type: Ready, status: 'False', message: 'containers with unready status: [mesh]'}]}");
        report = ACTIVE;

        assertThat(verdict().reason()).isEqualTo(Reason.PUBLISHING);
        assertThat(verdict().message()).contains("unready status: [mesh]");
        assertThat(plan(Fixtures.NOW).settling()).as("no timer ends this wait").isEmpty();
    }

    @Test
    void readyWaitsForTheProxyAfterANewRouteToAnOldPod() {
        ingress.getMetadata().setCreationTimestamp(Fixtures.NOW.minusSeconds(1).toString());

        assertThat(verdict().reason()).isEqualTo(Reason.PUBLISHING);
    }

    @Test
    void readyWaitsForTheProxyAfterANewService() {
        service.getMetadata().setCreationTimestamp(Fixtures.NOW.minusSeconds(1).toString());

        assertThat(verdict().reason()).isEqualTo(Reason.PUBLISHING);
    }

    @Test
    void aLateWatchEventLeadsToTheSamePodAndNoRestart() {
        pod = null;
        report = null;
        List<String> first = changes();
        pass();

        assertThat(changes()).isEqualTo(first).hasSize(1);
        assertThat(pass().restarts()).isZero();
    }

    @Test
    void aSessionMadeAgainTakesNothingOverFromItsPredecessor() {
        running(Fixtures.session("demo", "uid-1", WITH_CONTEXT));
        session = Fixtures.session("demo", "uid-2", WITH_CONTEXT);
        report = null;

        assertThat(changes())
                .containsExactly(
                        "delete Secret demo-browser", "delete Service demo-browser", "delete Ingress demo-browser");
        assertThat(verdict().message()).contains("held by an earlier session of this name");
        assertThat(pass().podName()).isNull();
    }

    @Test
    void aPodThatServedAnotherSessionIsNeverTakenOver() {
        running(Fixtures.session("first", "uid-9", WITH_CONTEXT));
        Pod served = pod;
        running(Fixtures.session("demo", "uid-1", WITH_CONTEXT));
        pod = served;

        assertThat(changes()).isEmpty();
        assertThat(verdict().reason()).isEqualTo(Reason.CONTEXT_HELD);
        assertThat(pass().podName()).isNull();
    }

    @Test
    void anotherSessionsObjectIsLeftAlone() {
        secret = new SessionAccess(Fixtures.session("other", "uid-9", "{}"), Fixtures.SETTINGS.routing())
                .secret(Fixtures.TOKEN);

        assertThat(changes()).isEmpty();
        assertThat(verdict().reason()).isEqualTo(Reason.NAME_TAKEN);
    }

    @Test
    void anEditedSecretIsRestoredWithItsToken() {
        secret.getData().remove("PORTHOLE_CDP_URL");

        assertThat(changes()).containsExactly("update Secret demo-browser");
        assertThat(SessionAccess.token(
                        (Secret) plan(Fixtures.NOW).changes().getFirst().object()))
                .contains(Fixtures.TOKEN);
    }

    @Test
    void aLostPodIsCountedOnce() {
        pass();
        report = null;
        pod.getMetadata().setDeletionTimestamp(Fixtures.NOW.toString());
        assertThat(verdict().reason()).isEqualTo(Reason.POD_LOST);
        assertThat(changes()).isEmpty();
        pass();
        pod = null;

        assertThat(changes()).containsExactly("create Pod " + Names.pod(session));
        assertThat(pass().restarts()).isEqualTo(1);
    }

    @Test
    void anEvictedPodIsReplaced() {
        podStatus("{phase: Failed, reason: Evicted, message: low on disk}");

        assertThat(changes()).containsExactly("delete Pod " + Names.pod(session));
        assertThat(verdict().message()).contains("Evicted: low on disk");
    }

    @Test
    void aChangeWaitsForTheNextPodEvenWhenThisOneFails() {
        pass();
        pods = new BrowserPod(Fixtures.SETTINGS, "ANOTHER-KEY");
        assertThat(Condition.find(pass().conditions(), Condition.UP_TO_DATE)
                        .orElseThrow()
                        .reason())
                .isEqualTo("AwaitingNextPod");
        assertThat(changes()).isEmpty();

        report = new AgentReport.Answered(
                "a1", BrowserState.FAILED, null, "crashed", List.of(), false, false, false, List.of(), null);
        assertThat(changes()).isEmpty();
    }

    @Test
    void aPodThatNeverServedIsReplacedAfterAChangeAndIsNoLoss() {
        podStatus("{phase: Pending}");
        pass();
        pods = new BrowserPod(Fixtures.SETTINGS, "ANOTHER-KEY");

        assertThat(changes()).containsExactly("delete Pod " + Names.pod(session));
        pass();
        pod = null;
        assertThat(pass().restarts()).isZero();
    }

    @Test
    void aRestartedOperatorKeepsTheStatusUntilTheAgentAnswers() {
        pass();
        report = new AgentReport.None();

        assertThat(plan(Fixtures.NOW).awaitsFirstReport()).isTrue();
    }

    @Test
    void sessionsOfAContextTakeTurnsOldestFirst() {
        running(Fixtures.session("first", "uid-1", WITH_CONTEXT));
        Pod holders = pod;
        running(Fixtures.session("third", "uid-3", WITH_CONTEXT));
        pod = holders;
        report = null;
        assertThat(verdict().message()).contains("held by session first");

        pod = null;
        queue = new ContextQueue(Optional.of("second"), true);
        assertThat(changes()).isEmpty();

        queue = ContextQueue.EMPTY;
        assertThat(changes())
                .containsExactly("create Pod " + holders.getMetadata().getName());
    }

    @ParameterizedTest
    @CsvSource({
        "a1, ACTIVE, BROWSER_READY, Ready",
        "a0, ACTIVE, BROWSER_STARTING, Ready Reconciling",
        ", INACTIVE, BROWSER_STARTING, Ready Reconciling",
        "a1, INACTIVE, BROWSER_STOPPED, Ready",
        "a1, FAILED, BROWSER_FAILED, Ready Stalled"
    })
    void theAgentsReportDecidesTheConditions(String assignment, BrowserState browser, Reason reason, String types) {
        report = new AgentReport.Answered(
                assignment, browser, null, null, List.of(), true, false, false, List.of(), null);

        assertThat(verdict().reason()).isEqualTo(reason);
        assertThat(pass().conditions())
                .extracting(Condition::type)
                .containsExactly((types + " UpToDate HumanNeeded").split(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {waiting: {reason: ContainerCreating}}                                          | POD_STARTING      | is starting
            {waiting: {reason: ErrImagePull, message: not found}}                           | IMAGE_PULL_FAILED | porthole-agent:1: not found
            {waiting: {reason: CreateContainerConfigError, message: runs as root}}          | CONTAINER_FAILED  | runs as root
            {terminated: {exitCode: 2, message: no volume}}                                 | CONTAINER_FAILED  | code 2. no volume
            {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {reason: OOMKilled}} | OUT_OF_MEMORY | limits.memory
            {running: {startedAt: "2026-01-01T00:59:50Z"}}                                  | POD_STARTING      | is starting
            {running: {startedAt: "2026-01-01T00:50:00Z"}}                                  | AGENT_UNREACHABLE | cannot connect
            """)
    void aSilentAgentsCauseComesFromTheKubelet(String state, Reason reason, String message) {
        podStatus("{containerStatuses: [{name: mesh, state: {running: {}}}, {name: browser, state: %s}]}"
                .formatted(state));
        report = new AgentReport.Unreachable("cannot connect");

        assertThat(verdict().reason()).isEqualTo(reason);
        assertThat(verdict().message()).contains(message);
    }

    @Test
    void whatAPodSaysBecomesOneShortLine() {
        report = new AgentReport.Answered(
                "a1",
                BrowserState.FAILED,
                null,
                "a\n\u001b[2J".repeat(5000),
                List.of(),
                false,
                false,
                false,
                List.of(),
                null);

        assertThat(verdict().message()).hasSizeLessThanOrEqualTo(1024).doesNotContain("\n", "\u001b");
    }

    @Test
    void eachHandoffShowsInTheConditionAndIsNewsOnce() {
        assertThat(humanNeeded().holds()).isFalse();

        asking("Lane a: Sign in");
        assertThat(news()).containsExactly("Lane a: Sign in");
        assertThat(humanNeeded().holds()).isTrue();
        assertThat(session.status().phase()).isEqualTo(SessionStatus.Phase.READY);

        asking("Lane b: Pay", "Lane a: Sign in");
        assertThat(news()).containsExactly("Lane b: Pay");
        assertThat(humanNeeded().message()).isEqualTo("Lane b: Pay | Lane a: Sign in");

        asking("Lane a: Sign in");
        assertThat(news()).isEmpty();

        report = new AgentReport.Unreachable("cannot connect");
        assertThat(humanNeeded().holds()).isFalse();
    }

    @Test
    void eachChangeOfTheRotateAnnotationMakesOneNewToken() {
        for (String value : List.of("1", "2")) {
            Optional<String> old = SessionAccess.token(secret);
            session.getMetadata().setAnnotations(Map.of("porthole.dev/rotate", value));
            assertThat(changes()).containsExactly("update Secret demo-browser");

            secret = (Secret) plan(Fixtures.NOW).changes().getFirst().object();
            assertThat(SessionAccess.token(secret)).isPresent().isNotEqualTo(old);
            assertThat(changes()).isEmpty();
        }
    }

    private void asking(String... handoffs) {
        report = new AgentReport.Answered(
                "a1", BrowserState.ACTIVE, "Chrome/1", null, List.of(handoffs), false, false, false, List.of(), null);
    }

    private List<String> news() {
        return plan(Fixtures.NOW).humanNeeded().news(session.status());
    }

    private Condition humanNeeded() {
        return Condition.find(pass().conditions(), Condition.HUMAN_NEEDED).orElseThrow();
    }

    @Test
    void aRevocationOutlastsThePodUntilItsTokenExpires() {
        String id = new Tokens(Fixtures.TOKEN, "uid-1").newId(now.plusSeconds(60));
        report = new AgentReport.Answered(
                "a1", BrowserState.ACTIVE, "Chrome/1", null, List.of(), true, false, false, List.of(id), null);
        assertThat(pass().revokedTokens()).containsExactly(id);

        report = ACTIVE;
        assertThat(pass().revokedTokens()).containsExactly(id);
        now = now.plusSeconds(62);
        assertThat(pass().revokedTokens()).isNull();
    }

    @Test
    void theAgentIsFollowedOnceItHasATargetAndDismissedOnlyAfterTheStatusSaysWhy() {
        assertThat(plan(now).steps()).noneMatch(Step.FollowAgent.class::isInstance);

        running(Fixtures.session("demo", "uid-1", "{suspend: true}"));
        target = new AgentTarget(
                "pod",
                "127.0.0.1",
                SessionChildren.id(session),
                Fixtures.TOKEN,
                null,
                null,
                null,
                Egress.PUBLIC,
                List.of(),
                List.of(),
                null,
                AgentTarget.Timeline.PLAIN);
        assertThat(plan(now).steps()).contains(new Step.FollowAgent(target, Optional.empty()));

        pass();
        assertThat(plan(now).steps()).contains(new Step.FollowAgent(target, Optional.of(Ending.Reason.SUSPENDED)));
    }
}
