package dev.porthole.agent.security;

import dev.porthole.protocol.Grant;
import dev.porthole.protocol.Scope;
import java.time.Instant;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A token lasts as long as the latest one that has its id and its name, once that has been shown. So whoever checks a
 * person's role can give short tokens, and the person's sockets stay open from one to the next.
 */
final class TokenRenewals {
    private record Holder(String id, String name, Scope scope) {}

    private final Map<Holder, Instant> ends = new ConcurrentHashMap<>();

    /** Notes the grant, and says when it ends now. Empty for never. */
    Optional<Instant> endOf(Grant grant, Instant now) {
        Instant own = grant.expiresAt();
        if (own == null || grant.id() == null || grant.name() == null) {
            return Optional.ofNullable(own);
        }
        Holder holder = new Holder(grant.id(), grant.name(), grant.scope());
        if (!ends.containsKey(holder)) {
            ends.values().removeIf(now::isAfter);
        }
        // A person who may only take over gets only a control token, and must not keep a full one alive with it.
        for (Scope scope : grant.scope() == Scope.FULL ? EnumSet.allOf(Scope.class) : EnumSet.of(grant.scope())) {
            ends.merge(
                    new Holder(holder.id, holder.name, scope), own, (one, other) -> one.isAfter(other) ? one : other);
        }
        return Optional.of(ends.getOrDefault(holder, own));
    }
}
