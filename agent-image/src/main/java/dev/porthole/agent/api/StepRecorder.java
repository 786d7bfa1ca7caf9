package dev.porthole.agent.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.agent.human.handoff.Handoffs;
import dev.porthole.agent.human.handoff.LaneUse;
import dev.porthole.agent.human.timeline.Drivers;
import dev.porthole.agent.human.timeline.Entry;
import dev.porthole.agent.human.timeline.Happening;
import dev.porthole.agent.human.timeline.KeptArguments;
import dev.porthole.agent.human.timeline.Timeline;
import dev.porthole.agent.page.dom.Dom;
import dev.porthole.agent.page.read.Screenshots;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.security.Caller;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gives each operation its entry in the timeline. */
public record StepRecorder(Timeline timeline, Drivers drivers, Handoffs handoffs) {
    /** Pages for people ask for these every second, which would bury all else. A model's are kept. */
    private static final Set<String> POLLED = Set.of(
            "/status",
            "/tabs",
            "/lanes",
            "/console",
            "/network",
            "/files",
            "/recordings",
            "/contexts",
            "/handoffs",
            "/handoffs/{id}",
            "/timeline",
            "/timeline/{seq}/screenshot");

    private static final int PICTURE_MILLIS = 2_000;
    private static final int PICTURE_QUALITY = 60;

    /** One request, which tells of its tab once it has found that. */
    final class Step {
        private final String by;
        private final boolean drives;
        private volatile String lane = "";
        private volatile @Nullable Tab tab;
        private volatile Runnable leave = () -> {};

        private Step(String by, boolean drives) {
            this.by = by;
            this.drives = drives;
        }

        void in(String name) {
            if (!name.equals(lane)) {
                lane = name;
                leave.run();
                leave = drives ? drivers.begin(by, Drivers.Way.REQUEST, name) : () -> {};
            }
        }

        void on(Tab found) {
            tab = found;
            in(requireNonNullElse(found.lane(), lane));
        }
    }

    Object record(Operation<?, ?> operation, Caller caller, ObjectNode arguments, Function<Step, Object> request) {
        boolean reads = operation.method() == Operation.Method.GET;
        Step step = new Step(Drivers.nameOf(caller), !reads);
        if (reads && !caller.isModel() && POLLED.contains(operation.path())) {
            return request.apply(step);
        }
        long start = System.nanoTime();
        Object answer = null;
        Problem.Body failure = null;
        try {
            answer = Drivers.serving(step.by, () -> request.apply(step));
            return answer;
        } catch (Problem problem) {
            failure = problem.body();
            throw problem;
        } finally {
            step.leave.run();
            long millis = Duration.ofNanos(System.nanoTime() - start).toMillis();
            JsonNode told = answer != null && operation.path().matches("/(type|batch|sign-in|wait|navigate)")
                    ? Json.MAPPER.valueToTree(answer)
                    : Json.object();
            Tab tab = step.tab;
            Optional<byte[]> picture =
                    tab != null && !reads && !operation.path().startsWith("/handoffs")
                            ? picture(tab, step.lane)
                            : Optional.empty();
            long seq = timeline.add(new Happening(
                    Entry.Kind.OPERATION,
                    step.by,
                    step.lane,
                    operation.route(),
                    KeptArguments.of(arguments, fields -> told.has("found") || wasShown(fields, arguments, told)),
                    failure != null ? failure.title() : outcomeOf(operation, told),
                    failure != null ? detailOf(failure.title(), failure.detail()) : detailOf(told),
                    millis,
                    tab == null ? "" : tab.url()));
            picture.ifPresent(jpeg -> timeline.pictures().put(seq, jpeg));
        }
    }

    private static String outcomeOf(Operation<?, ?> operation, JsonNode told) {
        String own = operation.path().equals("/sign-in") ? told.path("outcome").asText(Entry.OK) : Entry.OK;
        return told.path("found").asBoolean(true) ? told.at("/error/title").asText(own) : ProblemKind.TIMEOUT.slug();
    }

    private static @Nullable String detailOf(JsonNode told) {
        if (told.hasNonNull("error")) {
            return detailOf(
                    told.at("/error/title").asText(), told.at("/error/detail").asText());
        }
        int status = told.path("status").asInt();
        return status >= 400 ? "The site answered with HTTP " + status + "." : null;
    }

    /** These kinds quote the request or its script, which may hold a password that no field has told of. So does a length. */
    private static @Nullable String detailOf(String kind, String detail) {
        return kind.matches("invalid-request|script-error")
                ? null
                : detail.replaceAll("(?<= characters), not \\d+", "");
    }

    /** Typing gives the field's value back unless the field is secret. */
    private static boolean wasShown(JsonNode fields, ObjectNode arguments, JsonNode told) {
        JsonNode steps = arguments.path("steps");
        List<JsonNode> answers = fields.equals(arguments)
                ? List.of(told)
                : IntStream.range(0, Math.min(steps.size(), told.path("results").size()))
                        .filter(i -> fields.equals(steps.get(i)))
                        .mapToObj(i -> told.path("results").path(i))
                        .toList();
        return !answers.isEmpty() && answers.stream().allMatch(it -> it.hasNonNull("value"));
    }

    /** As for a model, a hand-off or a sign-in keeps it out, and takes back one that was under way. */
    private Optional<byte[]> picture(Tab tab, String lane) {
        if (!timeline.pictures().wanted()
                || tab.state().closed()
                || tab.state().now().dialog() != null) {
            return Optional.empty();
        }
        Deadline deadline = Deadline.inMillis(PICTURE_MILLIS);
        LaneUse use = handoffs.laneUse(true);
        try {
            return Optional.of(use.run(() -> {
                use.enter(lane);
                return tab.inTurn(
                        deadline,
                        () -> new Screenshots(
                                        new Dom(tab, deadline), Screenshots.Format.JPEG, PICTURE_QUALITY, false, null)
                                .viewport());
            }));
        } catch (Problem none) {
            return Optional.empty();
        }
    }
}
