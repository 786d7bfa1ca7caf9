package dev.porthole.agent.api.mcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.porthole.agent.security.Caller;
import dev.porthole.protocol.Grant;
import dev.porthole.protocol.Scope;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class McpSessionsTest implements McpLanes.Browser {
    private static final McpClient CLIENT = client("token", null);

    private Instant now = Instant.EPOCH;
    private final List<String> closed = new ArrayList<>();
    private final Set<String> reopened = new HashSet<>();
    private final Set<String> handedOver = new HashSet<>();
    private final McpLanes lanes = new McpLanes(() -> now, this);
    private final McpSessions sessions = new McpSessions(() -> now, lanes);

    private record Seen(String lane, boolean movedAside, boolean lostTabs) {}

    @Test
    void aSessionForEachCallKeepsItsLane() {
        McpSessions.Session first = sessions.open(CLIENT);
        Seen before = call(first);
        sessions.end(first);

        assertThat(call(sessions.open(CLIENT))).isEqualTo(before).isEqualTo(new Seen(CLIENT.lane(), false, false));
        assertThat(closed).isEmpty();
        assertThat(client("other", null).lane()).isNotEqualTo(CLIENT.lane());
    }

    @Test
    void aSessionBesideAnotherGetsALaneOfItsOwnAndIsToldOnce() {
        sessions.open(CLIENT);
        McpSessions.Session second = sessions.open(CLIENT);

        Seen seen = call(second);
        assertThat(seen.movedAside).isTrue();
        assertThat(seen.lane).isNotEqualTo(CLIENT.lane());
        assertThat(call(second)).isEqualTo(new Seen(seen.lane, false, false));
        sessions.end(second);
        assertThat(closed).containsExactly(seen.lane);
    }

    @Test
    void anIdleSessionGivesTheFixedLaneUp() {
        McpSessions.Session left = sessions.open(CLIENT);
        idle();

        assertThat(call(sessions.open(CLIENT)).lane).isEqualTo(CLIENT.lane());
        assertThat(call(left).movedAside).isTrue();
    }

    @Test
    void anIdleLaneLosesItsTabsAndIsToldOnce() {
        McpSessions.Session session = sessions.open(CLIENT);
        call(session);
        lanes.closeUnused();
        assertThat(closed).isEmpty();
        idle();
        idle();

        assertThat(closed).containsExactly(CLIENT.lane());
        assertThat(call(sessions.find(CLIENT, session.id)).lostTabs).isTrue();
        assertThat(call(session).lostTabs).isFalse();
    }

    @Test
    void aLaneIsNotIdleWhileACallBlocksOrAPersonHasIt() {
        lanes.use(CLIENT.lane(), _ -> {
            idle();
            return "done";
        });
        handedOver.add(CLIENT.lane());
        idle();
        handedOver.clear();
        lanes.closeUnused();

        assertThat(closed).isEmpty();
    }

    @Test
    void aNamedLaneIsSharedAndNeverClosed() {
        McpClient named = client("token", "mine");
        sessions.open(named);
        McpSessions.Session session = sessions.open(named);
        assertThat(call(session)).isEqualTo(new Seen("mine", false, false));
        idle();
        sessions.end(session);

        assertThat(closed).isEmpty();
    }

    @Test
    void theLanesOfManyTokensMakeWayOldestFirst() {
        for (int i = 0; i < McpLanes.MAX_FIXED + 2; i++) {
            now = now.plusSeconds(1);
            call(sessions.open(client("job" + i, null)));
        }

        assertThat(closed)
                .containsExactly(
                        client("job0", null).lane(), client("job1", null).lane());
    }

    @Test
    void anEarlierPodsLaneIsClosedWhenItsTokenDoesNotReturn() {
        reopened.addAll(List.of(CLIENT.lane(), "default"));
        lanes.closeUnused();
        idle();

        assertThat(closed).containsExactly(CLIENT.lane());
    }

    @Test
    void aCallThatOutlivesItsSessionLeavesNoLane() {
        sessions.open(CLIENT);
        McpSessions.Session session = sessions.open(CLIENT);
        String lane = sessions.use(session, (own, _) -> {
            sessions.end(session);
            closed.clear();
            return own;
        });

        assertThat(closed).containsExactly(lane);
    }

    @Test
    void onlyASessionWithoutTabsMakesRoomForANewOne() {
        List<McpSessions.Session> all = Stream.generate(() -> sessions.open(CLIENT))
                .limit(McpSessions.MAX_SESSIONS)
                .toList();
        all.forEach(this::call);
        assertThatThrownBy(() -> sessions.open(CLIENT)).hasMessageContaining("at most 128 MCP sessions");
        idle();
        sessions.open(CLIENT);

        assertThatThrownBy(() -> sessions.find(CLIENT, all.getFirst().id)).hasMessageContaining("no such MCP session");
        assertThat(sessions.find(CLIENT, all.get(1).id)).isSameAs(all.get(1));
    }

    @Override
    public Set<String> lanes() {
        return reopened;
    }

    @Override
    public boolean personHas(String lane) {
        return handedOver.contains(lane);
    }

    @Override
    public void close(String lane) {
        closed.add(lane);
    }

    private static McpClient client(String token, String lane) {
        return new McpClient(
                new Caller(Grant.of(Scope.AGENT).identified(token, null), token, "http://agent"), lane, false);
    }

    private Seen call(McpSessions.Session session) {
        return sessions.use(
                session, (lane, movedAside) -> lanes.use(lane, lostTabs -> new Seen(lane, movedAside, lostTabs)));
    }

    private void idle() {
        now = now.plus(McpLanes.IDLE).plusSeconds(1);
        lanes.closeUnused();
    }
}
