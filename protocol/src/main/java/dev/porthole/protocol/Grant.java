package dev.porthole.protocol;

import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a token says of its holder.
 *
 * @param lane the only lane that the holder sees, when set
 * @param handoff the hand-off that the token dies with, when set
 * @param id by which it can be revoked alone, from {@link Tokens#newId}
 * @param name of its holder, for the audit log
 * @param madeFrom the ids of the tokens that it dies with
 */
public record Grant(
        Scope scope,
        @Nullable String lane,
        @Nullable Instant expiresAt,
        @Nullable String handoff,
        @Nullable String id,
        @Nullable String name,
        @Nullable List<String> madeFrom) {
    public static Grant of(Scope scope) {
        return of(scope, null, null, null);
    }

    public static Grant of(Scope scope, @Nullable String lane, @Nullable Instant expiresAt, @Nullable String handoff) {
        return new Grant(scope, lane, expiresAt, handoff, null, null, null);
    }

    public Grant identified(String id, @Nullable String name) {
        return new Grant(scope, lane, expiresAt, handoff, id, name, madeFrom);
    }

    public Grant madeFrom(Grant maker) {
        List<String> ids = maker.lineage();
        return new Grant(scope, lane, expiresAt, handoff, id, name, ids.isEmpty() ? null : ids);
    }

    /** The ids whose revocation ends this token. */
    public List<String> lineage() {
        return Stream.concat(Stream.ofNullable(madeFrom).flatMap(List::stream), Stream.ofNullable(id))
                .toList();
    }
}
