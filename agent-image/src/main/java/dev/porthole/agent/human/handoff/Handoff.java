package dev.porthole.agent.human.handoff;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One request for a person, as it stands.
 *
 * @param note what the person wrote when they finished
 */
public record Handoff(
        String id,
        String lane,
        String instruction,
        Instant createdAt,
        Instant expiresAt,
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

    Handoff ended(State how, @Nullable String withNote) {
        return new Handoff(id, lane, instruction, createdAt, expiresAt, how, withNote);
    }
}
