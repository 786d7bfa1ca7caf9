package dev.porthole.agent.api.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.porthole.agent.page.tabs.SessionLanes;
import dev.porthole.common.ProblemKind;
import java.security.MessageDigest;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * The open MCP sessions. A session works in its client's fixed lane, which outlasts it. Only when another session is
 * open there does it get a lane of its own, which ends with it.
 */
final class McpSessions {
    static final int MAX_SESSIONS = 128;

    /** Its changing fields are guarded by the {@link McpSessions}. */
    static final class Session {
        final String id;
        private final byte[] owner;
        private String lane;
        private boolean ownsLane;
        private boolean untold;
        private Instant lastUsedAt;
        private int calls;

        private Session(String id, McpClient client, Instant now) {
            this.id = id;
            this.owner = client.owner().getBytes(UTF_8);
            this.lane = client.lane();
            this.lastUsedAt = now;
        }

        private void moveAside() {
            lane = SessionLanes.newName();
            ownsLane = true;
            untold = true;
        }
    }

    interface Work<T> {
        /** @param movedAside whether this is the session's first call in a lane of its own */
        T run(String lane, boolean movedAside);
    }

    private final Map<String, Session> open = new LinkedHashMap<>();
    private final InstantSource clock;
    private final McpLanes lanes;

    McpSessions(InstantSource clock, McpLanes lanes) {
        this.clock = clock;
        this.lanes = lanes;
    }

    Session open(McpClient client) {
        return open(client, UUID.randomUUID().toString());
    }

    /** To any token but the one that opened it, a session does not exist. One of the gateway's opens at its first call. */
    synchronized Session find(McpClient client, String id) {
        Session session = open.get(id);
        if (session == null && client.viaGateway()) {
            return open(client, id);
        }
        if (session == null
                || !MessageDigest.isEqual(session.owner, client.owner().getBytes(UTF_8))) {
            throw ProblemKind.NOT_FOUND.because(
                    "This token has no such MCP session. Send 'initialize' to start a new one.");
        }
        return session;
    }

    <T> T use(Session session, Work<T> work) {
        String lane;
        boolean untold;
        synchronized (this) {
            session.calls++;
            lane = session.lane;
            untold = session.untold;
            session.untold = false;
        }
        try {
            return work.run(lane, untold);
        } finally {
            boolean leftBehind;
            synchronized (this) {
                session.calls--;
                session.lastUsedAt = clock.instant();
                leftBehind = session.ownsLane && !open.containsKey(session.id);
            }
            // The work may have opened a tab after the end had closed the others.
            if (leftBehind) {
                lanes.close(lane);
            }
        }
    }

    void end(Session session) {
        String own;
        synchronized (this) {
            open.remove(session.id);
            own = session.ownsLane ? session.lane : null;
        }
        if (own != null) {
            lanes.close(own);
        }
    }

    private synchronized Session open(McpClient client, String id) {
        makeRoom();
        Session session = new Session(id, client, clock.instant());
        // At the gateway, the URL already tells clients apart, and LangChain opens a session for each of its parallel
        // calls.
        if (client.namedLane() == null && !client.viaGateway()) {
            Instant longAgo = clock.instant().minus(McpLanes.IDLE);
            List<Session> there = open.values().stream()
                    .filter(it -> it.lane.equals(session.lane))
                    .toList();
            if (there.stream().anyMatch(it -> it.calls > 0 || it.lastUsedAt.isAfter(longAgo))) {
                session.moveAside();
            } else {
                there.forEach(Session::moveAside);
            }
        }
        open.put(id, session);
        return session;
    }

    private void makeRoom() {
        if (open.size() >= MAX_SESSIONS) {
            Session spare = open.values().stream()
                    .filter(session -> session.calls == 0 && !lanes.hasTabs(session.lane))
                    .min(Comparator.comparing(session -> session.lastUsedAt))
                    .orElseThrow(() -> ProblemKind.TOO_LARGE.because("A browser has at most " + MAX_SESSIONS
                            + " MCP sessions, and all are in use. End one with DELETE /mcp."));
            open.remove(spare.id);
        }
    }
}
