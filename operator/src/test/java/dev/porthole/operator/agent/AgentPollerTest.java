package dev.porthole.operator.agent;

import static dev.porthole.operator.agent.FakeAgent.TARGET;
import static org.assertj.core.api.Assertions.assertThat;

import dev.porthole.operator.agent.FakeAgent.Answer;
import dev.porthole.protocol.Assignment;
import dev.porthole.protocol.BrowserState;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AgentPollerTest {
    private final FakeAgent.Store store = new FakeAgent.Store();
    private final List<String> requests = new CopyOnWriteArrayList<>();

    @Test
    void assignsWithASignatureAndThenWaitsForChanges() throws Exception {
        List<AgentReport> reports = follow(state("r1", "starting"), state("r2", "active"), state("r3", "active"));

        assertThat(requests).containsExactly("GET", "signed PUT", "GET seen=r1", "GET seen=r2");
        assertThat(reports)
                .extracting(it -> ((AgentReport.Answered) it).browser())
                .containsExactly(BrowserState.STARTING, BrowserState.ACTIVE);
    }

    @ParameterizedTest
    @ValueSource(ints = {401, 503})
    void assignsAgainWhenTheAgentHasForgotten(int status) throws Exception {
        follow(state("r1", "active"), new Answer(status, ""), state("r2", "active"));

        assertThat(requests).containsExactly("GET", "signed PUT", "GET seen=r1", "signed PUT");
    }

    @Test
    void onlyAnUnassignedAgentIsSentTheLoginState() throws Exception {
        store.held = new Assignment.Logins(new byte[] {1}, null);

        follow(state("r1", "active"), new Answer(401, ""), state("r2", "active"));
        followFrom(state("r2", "active"), state("r2", "active"));

        assertThat(requests)
                .containsExactly("GET", "signed PUT with logins", "GET seen=r1", "signed PUT", "GET", "signed PUT");
    }

    @Test
    void anAgentIsNotAssignedWhileItsLoginStateCannotBeRead() throws Exception {
        store.failure = "Cannot read Secret";

        assertThat(follow()).containsExactly(new AgentReport.Withheld("Cannot read Secret"));
        assertThat(requests).containsExactly("GET");
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "{}", "<html>", "{\"revision\":\"r\",\"browser\":\"dancing\"}"})
    void nonsenseCountsAsNoAnswer(String body) throws Exception {
        assertThat(follow(new Answer(200, body))).singleElement().isInstanceOf(AgentReport.Unreachable.class);
    }

    @Test
    void aHugeAnswerIsNotRead() throws Exception {
        assertThat(follow(state("r".repeat(100_000), "active")))
                .singleElement()
                .isInstanceOf(AgentReport.Unreachable.class);
    }

    @Test
    void oneFailedFirstRequestDoesNotMakeARunningSessionUnready() throws Exception {
        List<AgentReport> reports =
                followFrom(state("r".repeat(100_000), "active"), state("r1", "active"), state("r1", "active"));

        assertThat(reports).singleElement().isInstanceOf(AgentReport.Answered.class);
    }

    @Test
    void aRefusalIsReportedWithoutTheToken() throws Exception {
        assertThat(follow(new Answer(403, "not " + TARGET.token())))
                .containsExactly(new AgentReport.Refused("not ***"));
    }

    @Test
    void aRefusalIsShownInItsOwnWordsAndNotAsJson() throws Exception {
        String problem = "{\"title\":\"forbidden\",\"status\":403,\"detail\":\"This is another pod.\"}";

        assertThat(follow(new Answer(403, problem))).containsExactly(new AgentReport.Refused("This is another pod."));
    }

    @Test
    void handoffsAreFewShortPlainLinesWithoutTheToken() throws Exception {
        String loud =
                "{\"lane\":\"a\",\"instruction\":\"Use\\n\\u001b %s %s\"}".formatted(TARGET.token(), "x".repeat(999));
        String body = "{\"revision\":\"r\",\"browser\":\"active\",\"handoffs\":[null,{}%s]}"
                .formatted(("," + loud).repeat(20));

        assertThat(((AgentReport.Answered) follow(new Answer(200, body)).getFirst()).handoffs())
                .hasSize(5)
                .containsOnly("Lane a: Use *** " + "x".repeat(151) + "…");
    }

    private static Answer state(String revision, String browser) {
        return new Answer(200, "{\"revision\":\"%s\",\"browser\":\"%s\"}".formatted(revision, browser));
    }

    /** Follows an unassigned agent that then gives these answers in turn, and returns each change of report. */
    private List<AgentReport> follow(Answer... answers) throws Exception {
        return followFrom(new Answer(503, ""), answers);
    }

    private List<AgentReport> followFrom(Answer first, Answer... answers) throws Exception {
        Queue<Answer> script = new ConcurrentLinkedQueue<>(List.of(first));
        script.addAll(List.of(answers));
        try (FakeAgent agent = new FakeAgent(request -> {
            requests.add(request);
            return script.remove();
        })) {
            List<AgentReport> reports = new ArrayList<>();
            AtomicReference<AgentPoller> poller = new AtomicReference<>();
            poller.set(new AgentPoller(
                    agent.client(),
                    TARGET,
                    store,
                    () -> reports.add(poller.get().report())));
            poller.get().runWhile(() -> !script.isEmpty(), () -> {});
            return reports;
        }
    }
}
