package dev.porthole.operator.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.porthole.operator.agent.FakeAgent.Answer;
import dev.porthole.protocol.Ending;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LoginCopierTest {
    private static final Duration SOON = Duration.ofMillis(20);
    private static final Duration NEVER = Duration.ofHours(1);

    private final FakeAgent.Store store = new FakeAgent.Store();
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private volatile String login = "ann";
    private volatile int copyStatus = 200;
    private volatile int stateStatus = 200;
    private volatile PodLife pod = PodLife.RUNNING;
    private FakeAgent agent;
    private AgentPoller poller;
    private LoginCopier copier;
    private FutureTask<Void> run;

    @AfterEach
    void stop() {
        run.cancel(true);
        agent.close();
    }

    @Test
    void eachChangeIsCopiedOnce() throws Exception {
        start(SOON);
        until(() -> store.saved.contains("ann"));
        report("ann");
        report("bob");
        until(() -> store.saved.contains("bob"));

        assertThat(store.saved).containsExactly("ann", "bob");
    }

    @Test
    void changesWaitForTheIntervalButTheLastCopyDoesNot() throws Exception {
        start(NEVER);
        until(() -> store.saved.contains("ann"));
        report("bob");
        report("cyd");

        end(PodLife.ENDING);

        assertThat(requests).containsExactly("copy", "fresh copy");
        assertThat(store.saved).containsExactly("ann", "cyd");
    }

    @Test
    void theAddressOfAPodThatIsGoneGetsNoRequest() throws Exception {
        start(NEVER);
        until(() -> store.saved.contains("ann"));

        end(PodLife.GONE);

        assertThat(requests).containsExactly("copy");
    }

    @Test
    void aFarewellTellsTheClientsAndThenCopiesAfresh() throws Exception {
        start(NEVER);
        until(() -> store.saved.contains("ann"));
        login = "unreported";

        copier.dismiss(Ending.Reason.IDLE);
        until(() -> copier.farewell() == AgentContact.Farewell.DONE);
        end(PodLife.ENDING);

        assertThat(requests).containsExactly("copy", "ending IDLE", "fresh copy");
        assertThat(store.saved).endsWith("unreported");
    }

    @Test
    void aFarewellWaitsForAnAgentThatMissedItsFirstAnswer() throws Exception {
        stateStatus = 500;
        start(NEVER);
        copier.dismiss(Ending.Reason.SUSPENDED);
        report("ann");

        stateStatus = 200;
        report("ann");
        until(() -> copier.farewell() == AgentContact.Farewell.DONE);

        assertThat(store.saved).containsExactly("ann");
    }

    @Test
    void aPodThatGivesNoCopyCannotPutOffItsEnd() throws Exception {
        copyStatus = 500;
        start(SOON);

        copier.dismiss(Ending.Reason.EXPIRED);
        until(() -> copier.farewell() == AgentContact.Farewell.DONE);

        assertThat(requests).filteredOn("fresh copy"::equals).hasSize(3);
        assertThat(copier.problem()).contains("does not give its login state");
    }

    @Test
    void aSuspensionWaitsUntilItsCopyIsStored() throws Exception {
        store.failure = "exceeded quota";
        start(SOON);

        copier.dismiss(Ending.Reason.IDLE);
        until(() -> Collections.frequency(requests, "fresh copy") > 5);
        assertThat(copier.farewell()).isEqualTo(AgentContact.Farewell.UNDER_WAY);

        store.failure = null;
        until(() -> copier.farewell() == AgentContact.Farewell.DONE);
        assertThat(store.saved).containsExactly("ann");
    }

    @Test
    void stateThatDoesNotFitKeepsTheLastCopyUntilItFitsAgain() throws Exception {
        copyStatus = 413;
        start(SOON);
        until(() -> copier.problem() != null);
        assertThat(store.saved).singleElement().asString().startsWith("only The login state is too large");

        copyStatus = 200;
        report("small");
        until(() -> copier.problem() == null);
        assertThat(store.saved).endsWith("small");
    }

    @Test
    void aRefusedWriteIsShownAndTriedAgain() throws Exception {
        store.failure = "exceeded quota";
        start(SOON);
        until(() -> "exceeded quota".equals(copier.problem()));

        store.failure = null;
        until(() -> copier.problem() == null);
        assertThat(store.saved).containsExactly("ann");
    }

    private void start(Duration interval) throws IOException, InterruptedException {
        agent = new FakeAgent(this::answer);
        AgentClient client = agent.client();
        poller = new AgentPoller(client, FakeAgent.TARGET, store, () -> {});
        copier = new LoginCopier(client, poller, store, interval, () -> {});
        report(login);
        run = new FutureTask<>(() -> {
            copier.run(() -> pod);
            return null;
        });
        Thread.ofVirtual().start(run);
    }

    private Answer answer(String request) {
        if (request.startsWith("GET") || request.startsWith("signed PUT")) {
            return new Answer(
                    stateStatus,
                    "{\"revision\":\"r\",\"browser\":\"active\",\"loginRevision\":\"%s\"}".formatted(login));
        }
        requests.add(request);
        return new Answer(copyStatus, "\u001f\u008b" + login);
    }

    private void report(String next) throws InterruptedException {
        login = next;
        AtomicInteger rounds = new AtomicInteger();
        poller.runWhile(() -> rounds.getAndIncrement() == 0, copier::nudge);
    }

    private void end(PodLife life) throws Exception {
        pod = life;
        copier.nudge();
        until(run::isDone);
        run.get();
    }

    private static void until(Callable<Boolean> condition) {
        Awaitility.await().atMost(Duration.ofMinutes(1)).pollInterval(SOON).until(condition);
    }
}
