package dev.porthole.agent.security;

import dev.porthole.protocol.Grant;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A token lasts as long as the latest one that has its id and its name, once that has been shown. So whoever checks a
 * person's role can give short tokens, and the person's sockets stay open from one to the next.
 */
final class TokenRenewals {
    private record Holder(String id, String name) {}

    private final Map<Holder, Instant> ends = new ConcurrentHashMap<>();

    /** Notes the grant, and says when it ends now. Empty for never. */
    Optional<Instant> endOf(Grant grant, Instant now) {
        Instant own = grant.expiresAt();
        if (own == null || grant.id() == null || grant.name() == null) {
            return Optional.ofNullable(own);
        }
        Holder holder = new Holder(grant.id(), grant.name());
        if (!ends.containsKey(holder)) {
            ends.values().removeIf(now::isAfter);
        }
        return Optional.of(ends.merge(holder, own, (one, other) -> one.isAfter(other) ? one : other));
    }
}
