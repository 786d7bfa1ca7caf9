package dev.porthole.operator.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.porthole.operator.agent.AgentReport;
import dev.porthole.operator.api.BrowserSession;
import dev.porthole.protocol.BrowserState;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SessionCensusTest extends Scene {
    private final MeterRegistry meters = new SimpleMeterRegistry();
    private final SessionCensus census = new SessionCensus(meters);

    @Test
    void sessionsAreCountedByNamespaceUntilTheLastHasGone() {
        loginProblem = "The disk is full.";
        report = new AgentReport.Answered(
                "a1", BrowserState.ACTIVE, "Chrome/1", null, List.of("Sign in"), false, false, false, List.of(), null);
        pass();
        BrowserSession waiting = session;
        running(Fixtures.session("typo", "uid-2", "{browser: {timezone: Mars/Olympus}}"));
        pod = null;
        report = null;
        pass();
        session.getMetadata().setNamespace("other");

        census.count(Stream.of(waiting, session));

        assertThat(meters.get("porthole.sessions")
                        .tags("namespace", "other", "phase", "failed")
                        .gauge()
                        .value())
                .isOne();
        assertThat(meters.get("porthole.sessions")
                        .tags("namespace", "other", "phase", "ready")
                        .gauge()
                        .value())
                .isZero();
        assertThat(meters.get("porthole.sessions.troubled").gauges())
                .map(it -> it.getId().getTag("reason") + " "
                        + it.getId().getTag("namespace").equals("other"))
                .containsExactlyInAnyOrder("HumanNeeded false", "SaveFailed false", "InvalidSpec true");

        census.count(Stream.of());
        assertThat(meters.getMeters()).isEmpty();
    }
}
