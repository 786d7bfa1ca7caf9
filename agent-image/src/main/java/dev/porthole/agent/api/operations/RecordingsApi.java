package dev.porthole.agent.api.operations;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.porthole.agent.api.Binary;
import dev.porthole.agent.api.Call;
import dev.porthole.agent.api.Operation;
import dev.porthole.agent.human.recording.Recording;
import dev.porthole.agent.human.recording.Recordings;
import dev.porthole.agent.support.schema.Doc;
import dev.porthole.agent.support.schema.Range;
import dev.porthole.common.ProblemKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Videos of the display. */
public record RecordingsApi(Recordings recordings) {
    private static final int DEFAULT_FPS = 10;

    record BrowserStartRecordingRequest(
            @Doc("Frames a second. Default: 10.") @Range(min = 1, max = 60) @Nullable
            Integer fps,

            @Doc("The recording ends before its file passes this size. Default: 128 MiB.")
            @Range(min = Recordings.MIN_BYTES, max = Recordings.MAX_BYTES)
            @Nullable
            Integer maxBytes) {}

    record BrowserRecordingRequest(
            @Doc("The recording's id, as GET /recordings lists it.")
            String id) {}

    record BrowserRecordingsResponse(List<Recording> recordings) {}

    public List<Operation<?, ?>> operations() {
        return List.of(
                Operation.post("/recordings", BrowserStartRecordingRequest.class, Recording.class)
                        .named(
                                "startBrowserRecording",
                                "Record a lane's current tab, whichever that becomes. It pauses while a hand-off is pending.")
                        .creating()
                        .onLane(this::start),
                Operation.post("/recordings/{id}/stop", BrowserRecordingRequest.class, Recording.class)
                        .named("stopBrowserRecording", "End a recording, unless it has ended.")
                        .onAgent((call, request) -> allowed(call).stop(request.id, call.deadline())),
                Operation.get("/recordings", Operation.Nothing.class, BrowserRecordingsResponse.class)
                        .named("getBrowserRecordings", "List the recordings, oldest first.")
                        .onAgent((call, nothing) ->
                                new BrowserRecordingsResponse(allowed(call).list())),
                Operation.get("/recordings/{id}", BrowserRecordingRequest.class, Binary.class)
                        .named("getBrowserRecording", "Get a recording as a WebM video, as far as it has been made.")
                        .onAgent((call, request) ->
                                new Binary("video/webm", allowed(call).read(request.id))),
                Operation.delete("/recordings/{id}", BrowserRecordingRequest.class, Operation.Ok.class)
                        .named("deleteBrowserRecording", "End a recording and remove it.")
                        .onAgent((call, request) -> {
                            allowed(call).delete(request.id, call.deadline());
                            return Operation.Ok.OK;
                        }));
    }

    private Recording start(Call call, BrowserStartRecordingRequest request) {
        Recordings allowed = allowed(call);
        if (call.namedTab() != null) {
            throw ProblemKind.INVALID_REQUEST.because(
                    "A recording follows a lane, so it takes no 'tabId'. Activate the tab, and name its lane.");
        }
        // A lane with no tab would leave another's on the display, so it gets its first.
        String lane = requireNonNull(call.tab().lane());
        return allowed.start(
                lane,
                requireNonNullElse(request.fps, DEFAULT_FPS),
                requireNonNullElse(request.maxBytes, Recordings.MAX_BYTES),
                call.deadline());
    }

    private Recordings allowed(Call call) {
        call.caller().requireAllLanes("A recording shows the whole display");
        return recordings;
    }
}
