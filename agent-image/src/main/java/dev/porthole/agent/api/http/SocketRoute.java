package dev.porthole.agent.api.http;

import dev.porthole.agent.security.Caller;
import dev.porthole.agent.support.socket.Peer;
import dev.porthole.protocol.Scope;
import java.util.Map;
import java.util.Set;

/** A WebSocket endpoint. */
public interface SocketRoute {
    String path();

    Set<Scope> scopes();

    /** Whether a client keeps the session in use just by being connected. Otherwise only its messages do. */
    default boolean isViewing() {
        return false;
    }

    /** Runs before the upgrade, so a problem that it throws is an HTTP answer. */
    Peer accept(Caller caller, Map<String, String> query);
}
