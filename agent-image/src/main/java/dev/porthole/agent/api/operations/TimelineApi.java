package dev.porthole.agent.api.operations;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.api.Binary;
import dev.porthole.agent.api.Call;
import dev.porthole.agent.api.Operation;
import dev.porthole.agent.human.timeline.Entry;
import dev.porthole.agent.human.timeline.Timeline;
import dev.porthole.agent.page.logs.Har;
import dev.porthole.agent.page.logs.NetworkLog;
import dev.porthole.agent.security.mask.Mask;
import dev.porthole.agent.support.schema.Doc;
import dev.porthole.agent.support.schema.Range;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What has happened in the session. Whoever asks, typed secrets are masked. */
public record TimelineApi(Timeline timeline, NetworkLog network, Supplier<Mask> mask, String version) {
    private static final int DEFAULT_LIMIT = 200;

    record BrowserTimelineQuery(
            @Doc("Only entries with a higher seq. Default: from the oldest that is kept.")
            @Range(min = 0, max = 1e15)
            @Nullable
            Long after,

            @Doc("How many to give at most. Default: 200.") @Range(min = 1, max = 1_000) @Nullable
            Integer limit) {}

    record BrowserTimelineResponse(
            @Doc("Oldest first. Ask again with the last seq until there are none.")
            List<Entry> entries) {}

    record BrowserTimelineStepRequest(
            @Doc("The entry's seq.") long seq) {}

    record BrowserHarResponse(@Doc("As HAR 1.2 defines it.") JsonNode log) {}

    public List<Operation<?, ?>> operations() {
        return List.of(
                Operation.get("/timeline", BrowserTimelineQuery.class, BrowserTimelineResponse.class)
                        .named("getBrowserTimeline", "List what has happened: who did what, and how it went.")
                        .passive()
                        .onAgent((call, query) -> new BrowserTimelineResponse(allowed(call)
                                .after(
                                        requireNonNullElse(query.after, 0L),
                                        requireNonNullElse(query.limit, DEFAULT_LIMIT)))),
                Operation.get("/timeline/{seq}/screenshot", BrowserTimelineStepRequest.class, Binary.class)
                        .named("getBrowserTimelineScreenshot", "Get the page after a step, as a JPEG.")
                        .passive()
                        .onAgent((call, request) -> new Binary(
                                "image/jpeg",
                                allowed(call).pictures().read(request.seq).orElseThrow(this::noPicture))),
                Operation.get("/har", Operation.Nothing.class, BrowserHarResponse.class)
                        .named(
                                "getBrowserHar",
                                "Get the network log as HAR 1.2, without cookies, authorization headers or bodies.")
                        .onLane((call, nothing) -> new BrowserHarResponse(
                                Har.of(network.detailed(call.seenLanesEvenIfStopped()), mask.get(), version))));
    }

    private Problem noPicture() {
        return ProblemKind.NOT_FOUND.because(
                timeline.pictures().wanted()
                        ? "That entry has no picture. Only the latest actions have one, and none while a person or a sign-in has the lane."
                        : "Steps have pictures only with spec.timeline.screenshots, or serve --timeline-screenshots.");
    }

    private Timeline allowed(Call call) {
        call.caller().requireAllLanes("The timeline covers every lane");
        return timeline;
    }
}
