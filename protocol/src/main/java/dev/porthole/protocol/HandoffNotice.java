package dev.porthole.protocol;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A hand-off of whose start or end the webhooks have yet to hear. The agent remembers who has been told, so that an
 * operator that restarts tells nobody twice.
 *
 * @param state {@link #PENDING}, or how it ended
 * @param by who ended it
 * @param told the operator's own marks, from {@link Told}
 */
public record HandoffNotice(
        String id,
        String lane,
        String instruction,
        String state,
        @Nullable String by,
        List<String> told) {
    public static final String PENDING = "pending";
    public static final int MAX_LISTED = 8;
    public static final int MAX_CHARS = 400;

    /** @param settled the state of which every webhook has now heard, if that is so */
    public record Told(
            String podUid,
            String id,
            List<String> marks,
            @Nullable String settled) {}
}
