package dev.porthole.agent.human.handoff;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One request for a person, as it stands.
 *
 * @param latestEnd how far the person can put off {@code expiresAt}
 * @param note what the person wrote when they finished
 */
public record Handoff(
        String id,
        String lane,
        String instruction,
        Instant createdAt,
        Instant expiresAt,
        Instant latestEnd,
        State state,
        @Nullable String note) {

    public enum State {
        PENDING,
        DONE,
        DECLINED,
        CANCELLED,
        EXPIRED
    }

    public boolean isPending() {
        return state == State.PENDING;
    }

    public boolean isExtendable() {
        return expiresAt.isBefore(latestEnd);
    }

    Handoff extended(Duration by) {
        Instant later = Collections.min(List.of(expiresAt.plus(by), latestEnd));
        return new Handoff(id, lane, instruction, createdAt, later, latestEnd, state, note);
    }

    Handoff ended(State how, @Nullable String withNote) {
        return new Handoff(id, lane, instruction, createdAt, expiresAt, latestEnd, how, withNote);
    }
}
