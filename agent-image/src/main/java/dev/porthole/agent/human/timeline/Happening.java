package dev.porthole.agent.human.timeline;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.support.schema.LongText;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** An {@link Entry} that has no place in the timeline yet. */
public record Happening(
        Entry.Kind kind,
        String by,
        String lane,
        @Nullable String operation,
        @Nullable JsonNode args,
        String outcome,
        @Nullable String detail,
        @Nullable Long ms,
        String url) {
    /** Long enough that a typed secret is rarely cut in two, which would hide it from the mask. */
    private static final int MAX_CHARS = 8_192;

    static Happening of(Entry.Kind kind, String by, String lane, @Nullable JsonNode args, String outcome, String url) {
        return new Happening(kind, by, lane, null, args, outcome, null, null, url);
    }

    Happening because(@Nullable String why) {
        return new Happening(kind, by, lane, operation, args, outcome, why, ms, url);
    }

    Entry numbered(long seq, Instant at) {
        return new Entry(
                seq,
                at,
                by,
                lane,
                kind,
                operation,
                args,
                outcome,
                detail == null ? null : LongText.shortened(detail, MAX_CHARS),
                ms,
                url.startsWith("data:") ? "data:" : LongText.shortened(url, MAX_CHARS),
                null);
    }
}
