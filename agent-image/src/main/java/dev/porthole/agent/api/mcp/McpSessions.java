package dev.porthole.agent.api.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.porthole.agent.page.tabs.SessionLanes;
import dev.porthole.agent.security.Caller;
import dev.porthole.common.ProblemKind;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The open MCP sessions and their lanes. Most clients leave without a word, so an idle session loses its tabs. It can
 * still be used, until its place is needed.
 *
 * @param <P> the protocol's side of a session
 */
final class McpSessions<P> {
    static final int MAX_SESSIONS = 128;
    static final Duration IDLE = Duration.ofMinutes(30);

    /** Its changing fields are guarded by the {@link McpSessions}. */
    static final class Session<P> {
        final String id = UUID.randomUUID().toString();
        final P protocol;
        final String lane;
        private final byte[] token;
        private final boolean ownsLane;
        private Instant lastUsedAt;
        private int calls;
        private boolean holdsTabs;
        private boolean lostTabs;
        private CompletableFuture<Boolean> laneClosed = CompletableFuture.completedFuture(true);

        private Session(Caller caller, P protocol, Instant now) {
            String tokensLane = caller.grant().lane();
            this.protocol = protocol;
            this.lane = requireNonNullElse(tokensLane, SessionLanes.newName());
            this.token = caller.token().getBytes(UTF_8);
            this.ownsLane = tokensLane == null;
            this.lastUsedAt = now;
        }
    }

    interface Work<T> {
        /** @param lostTabs whether the session's tabs were closed since its last call */
        T run(boolean lostTabs);
    }

    private final Map<String, Session<P>> open = new LinkedHashMap<>();
    private final InstantSource clock;
    private final Consumer<String> closeLane;

    McpSessions(InstantSource clock, Consumer<String> closeLane) {
        this.clock = clock;
        this.closeLane = closeLane;
    }

    synchronized Session<P> open(Caller caller, P protocol) {
        if (open.size() >= MAX_SESSIONS) {
            Session<P> spare = open.values().stream()
                    .filter(session -> session.calls == 0 && !session.holdsTabs)
                    .min(Comparator.comparing(session -> session.lastUsedAt))
                    .orElseThrow(() -> ProblemKind.TOO_LARGE.because("A browser has at most " + MAX_SESSIONS
                            + " MCP sessions, and all are in use. End one with DELETE /mcp."));
            open.remove(spare.id);
        }
        Session<P> session = new Session<>(caller, protocol, clock.instant());
        open.put(session.id, session);
        return session;
    }

    /** To any token but the one that opened it, a session does not exist. */
    synchronized Session<P> find(Caller caller, @Nullable String id) {
        if (id == null) {
            throw ProblemKind.INVALID_REQUEST.because(
                    "Send 'initialize' first, and then its answer's Mcp-Session-Id header with every request.");
        }
        Session<P> session = open.get(id);
        if (session == null
                || !MessageDigest.isEqual(session.token, caller.token().getBytes(UTF_8))) {
            throw ProblemKind.NOT_FOUND.because(
                    "This token has no such MCP session. Send 'initialize' to start a new one.");
        }
        return session;
    }

    /** Runs work in the session's lane. The session is not idle meanwhile, however long it takes. */
    <T> T use(Session<P> session, Work<T> work) {
        boolean lostTabs;
        CompletableFuture<Boolean> laneClosed;
        synchronized (this) {
            session.calls++;
            session.holdsTabs = session.ownsLane;
            lostTabs = session.lostTabs;
            session.lostTabs = false;
            laneClosed = session.laneClosed;
        }
        try {
            laneClosed.join();
            return work.run(lostTabs);
        } finally {
            boolean ended;
            synchronized (this) {
                session.calls--;
                session.lastUsedAt = clock.instant();
                ended = !open.containsKey(session.id);
            }
            // The work may have opened a tab after the end had closed the others.
            if (ended && session.ownsLane) {
                closeLane.accept(session.lane);
            }
        }
    }

    /** A token's lane outlives the session, since it is not the session's to close. */
    void end(Session<P> session) {
        synchronized (this) {
            open.remove(session.id);
        }
        if (session.ownsLane) {
            closeLane.accept(session.lane);
        }
    }

    void closeIdleLanes() {
        CompletableFuture<Boolean> closed = new CompletableFuture<>();
        List<Session<P>> idle;
        synchronized (this) {
            Instant longAgo = clock.instant().minus(IDLE);
            idle = open.values().stream()
                    .filter(session -> session.holdsTabs && session.calls == 0 && session.lastUsedAt.isBefore(longAgo))
                    .toList();
            for (Session<P> session : idle) {
                session.holdsTabs = false;
                session.lostTabs = true;
                session.laneClosed = closed;
            }
        }
        try {
            idle.forEach(session -> closeLane.accept(session.lane));
        } finally {
            closed.complete(true);
        }
    }
}
