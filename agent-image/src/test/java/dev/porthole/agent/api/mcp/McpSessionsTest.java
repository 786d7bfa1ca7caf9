package dev.porthole.agent.api.mcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.porthole.agent.security.Caller;
import dev.porthole.protocol.Grant;
import dev.porthole.protocol.Scope;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class McpSessionsTest {
    private static final Caller CALLER = new Caller(Grant.of(Scope.AGENT), "token", "http://agent");

    private Instant now = Instant.EPOCH;
    private final List<String> closed = new ArrayList<>();
    private final McpSessions<String> sessions = new McpSessions<>(() -> now, closed::add);

    @Test
    void anIdleSessionLosesItsTabsAndIsToldOnce() {
        McpSessions.Session<String> session = used(CALLER);
        sessions.closeIdleLanes();
        assertThat(closed).isEmpty();

        idle();
        idle();

        assertThat(closed).containsExactly(session.lane);
        assertThat(hasLostTabs(sessions.find(CALLER, session.id))).isTrue();
        assertThat(hasLostTabs(session)).isFalse();
    }

    @Test
    void aSessionIsNotIdleWhileACallBlocks() {
        sessions.use(used(CALLER), lostTabs -> {
            idle();
            return "done";
        });
        sessions.closeIdleLanes();

        assertThat(closed).isEmpty();
    }

    @Test
    void aTokensLaneIsNeverClosed() {
        McpSessions.Session<String> session = used(new Caller(Grant.of(Scope.AGENT, "mine", null, null), "other", ""));
        idle();
        sessions.end(session);

        assertThat(session.lane).isEqualTo("mine");
        assertThat(closed).isEmpty();
    }

    @Test
    void aCallThatOutlivesItsSessionLeavesNoLane() {
        McpSessions.Session<String> session = used(CALLER);
        sessions.use(session, lostTabs -> {
            sessions.end(session);
            closed.clear();
            return "done";
        });

        assertThat(closed).containsExactly(session.lane);
    }

    @Test
    void onlyASessionWithoutTabsMakesRoomForANewOne() {
        List<McpSessions.Session<String>> all = Stream.generate(() -> used(CALLER))
                .limit(McpSessions.MAX_SESSIONS)
                .toList();
        assertThatThrownBy(() -> used(CALLER)).hasMessageContaining("at most 128 MCP sessions");

        idle();
        used(CALLER);

        assertThatThrownBy(() -> sessions.find(CALLER, all.getFirst().id)).hasMessageContaining("no such MCP session");
        assertThat(sessions.find(CALLER, all.get(1).id)).isSameAs(all.get(1));
    }

    private McpSessions.Session<String> used(Caller caller) {
        McpSessions.Session<String> session = sessions.open(caller, "protocol");
        assertThat(hasLostTabs(session)).isFalse();
        return session;
    }

    private boolean hasLostTabs(McpSessions.Session<String> session) {
        return sessions.use(session, lostTabs -> lostTabs);
    }

    private void idle() {
        now = now.plus(McpSessions.IDLE).plusSeconds(1);
        sessions.closeIdleLanes();
    }
}
