package dev.porthole.agent.api.http;

import dev.porthole.protocol.Scope;
import java.util.Set;

/** A socket through which a person watches. */
public interface ViewingRoute extends SocketRoute {
    @Override
    default Set<Scope> scopes() {
        return Set.of(Scope.FULL, Scope.CONTROL, Scope.VIEW);
    }

    @Override
    default boolean isViewing() {
        return true;
    }
}
