package dev.porthole.agent.human.recording;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.porthole.agent.support.schema.Doc;
import dev.porthole.agent.support.schema.SchemaName;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A video of the display, finished or not. */
@SchemaName("BrowserRecordingInfo")
public record Recording(
        String id,
        State state,

        @Doc("The lane whose current tab it shows.") @Nullable
        String lane,

        @Doc("Why it ended, unless it was asked to stop.") @Nullable
        String reason,

        Instant startedAt,
        int fps,
        @Doc("In device pixels.") int width,
        int height,

        @Doc("The video's length, which leaves out its pauses.")
        long durationMs,

        long sizeBytes) {

    public enum State {
        @JsonProperty("recording")
        RECORDING,
        @JsonProperty("paused")
        PAUSED,
        @JsonProperty("finished")
        FINISHED,
        @JsonProperty("interrupted")
        INTERRUPTED
    }

    Recording in(State next, @Nullable String why) {
        return new Recording(id, next, lane, why, startedAt, fps, width, height, durationMs, sizeBytes);
    }

    Recording measuring(long millis, long bytes) {
        return new Recording(id, state, lane, reason, startedAt, fps, width, height, millis, bytes);
    }
}
