package dev.porthole.agent.page.computer;

import static dev.porthole.agent.page.computer.VendorJson.reading;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.agent.page.dom.Point;
import dev.porthole.agent.page.input.Keys;
import dev.porthole.agent.page.input.Mouse;
import dev.porthole.agent.support.schema.Range;
import dev.porthole.common.ProblemKind;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads OpenAI's tools {@code computer}, whose call has a list of actions, and {@code computer_use_preview}. */
public final class OpenAiSteps {
    private static final int MAX_ACTIONS = 50;

    /** The action has no duration. */
    private static final long WAIT_MILLIS = 1_000;

    private enum Button {
        LEFT,
        RIGHT,
        WHEEL,
        BACK,
        FORWARD
    }

    private record ComputerCall(
            @Nullable String type,
            @Nullable JsonNode action,
            @Nullable List<JsonNode> actions,
            @Nullable List<JsonNode> pending_safety_checks,
            @Nullable String id,
            @Nullable String call_id,
            @Nullable String status) {}

    private record Nothing() {}

    private record Spot(
            @Range(max = Step.MAX_COORDINATE) int x,
            @Range(max = Step.MAX_COORDINATE) int y) {
        Point point() {
            return new Point(x, y);
        }
    }

    private record At(@JsonUnwrapped Spot spot, @Nullable List<String> keys) {}

    private record Click(
            @JsonUnwrapped Spot spot,
            @Nullable Button button,
            @Nullable List<String> keys) {}

    private record Drag(
            @Range(min = 2, max = 200) List<Spot> path,
            @Nullable List<String> keys) {}

    private record Scroll(
            @JsonUnwrapped Spot spot,

            @Range(min = -Step.MAX_COORDINATE, max = Step.MAX_COORDINATE)
            int scroll_x,

            @Range(min = -Step.MAX_COORDINATE, max = Step.MAX_COORDINATE)
            int scroll_y,

            @Nullable List<String> keys) {}

    private record Press(@Range(min = 1, max = 8) List<String> keys) {}

    private record Text(@Range(max = Step.MAX_TEXT) String text) {}

    private static final Map<String, Function<ObjectNode, Step>> ACTIONS = Map.of(
            "screenshot", reading(Nothing.class, _ -> new Step.Look()),
            "wait", reading(Nothing.class, _ -> new Step.Wait(WAIT_MILLIS)),
            "click", reading(Click.class, OpenAiSteps::click),
            "double_click",
                    reading(At.class, it -> new Step.Click(it.spot.point(), Mouse.Button.LEFT, 2, keys(it.keys))),
            "move", reading(At.class, it -> new Step.Move(it.spot.point(), keys(it.keys))),
            "drag", reading(Drag.class, OpenAiSteps::drag),
            "scroll",
                    reading(
                            Scroll.class,
                            it -> new Step.Scroll(it.spot.point(), it.scroll_x, it.scroll_y, keys(it.keys))),
            "keypress", reading(Press.class, it -> new Step.Press(keys(it.keys), 1)),
            "type", reading(Text.class, it -> new Step.Type(it.text)));

    private OpenAiSteps() {}

    /** Takes a {@code computer_call}, its {@code actions} or its {@code action}. */
    public static List<Step> of(JsonNode json) {
        if (json.isArray()) {
            return all("openai", json.valueStream().toList());
        }
        VendorJson given = VendorJson.of("openai", json);
        boolean whole = json.has("type")
                ? json.path("type").asText().equals("computer_call")
                : json.has("actions") || json.has("action");
        if (!whole) {
            return List.of(given.action("type", ACTIONS));
        }
        ComputerCall call = given.as(ComputerCall.class);
        if (call.pending_safety_checks != null && !call.pending_safety_checks.isEmpty()) {
            throw ProblemKind.INVALID_REQUEST.because(
                    "Field 'openai.pending_safety_checks' is not empty. Once they are acknowledged, send the call's actions alone.");
        }
        List<JsonNode> actions = requireNonNullElse(call.actions, List.of());
        if (call.action == null) {
            return all("openai.actions", actions);
        }
        if (!actions.isEmpty()) {
            throw ProblemKind.INVALID_REQUEST.because("Give 'openai.action' or 'openai.actions', not both.");
        }
        return List.of(one("openai.action", call.action));
    }

    private static List<Step> all(String path, List<JsonNode> actions) {
        if (actions.isEmpty() || actions.size() > MAX_ACTIONS) {
            throw ProblemKind.INVALID_REQUEST.because(
                    "Field '" + path + "' must have 1 to " + MAX_ACTIONS + " actions.");
        }
        return IntStream.range(0, actions.size())
                .mapToObj(index -> one(path + "[" + index + "]", actions.get(index)))
                .toList();
    }

    private static Step one(String path, JsonNode action) {
        return VendorJson.of(path, action).action("type", ACTIONS);
    }

    private static Step click(Click it) {
        Keys held = keys(it.keys);
        return switch (requireNonNullElse(it.button, Button.LEFT)) {
            case LEFT -> new Step.Click(it.spot.point(), Mouse.Button.LEFT, 1, held);
            case RIGHT -> new Step.Click(it.spot.point(), Mouse.Button.RIGHT, 1, held);
            case WHEEL -> new Step.Click(it.spot.point(), Mouse.Button.MIDDLE, 1, held);
            case BACK -> new Step.Traverse(-1);
            case FORWARD -> new Step.Traverse(1);
        };
    }

    private static Step drag(Drag it) {
        List<Point> path = it.path.stream().map(Spot::point).toList();
        return new Step.Drag(path.getFirst(), path.subList(1, path.size()), keys(it.keys));
    }

    /** The models write every key in capitals, and mean no Shift by it. */
    private static Keys keys(@Nullable List<String> names) {
        return names == null
                ? Keys.NONE
                : Keys.named(
                        "keys",
                        names.stream()
                                .map(name -> name.matches("[A-Z]") ? name.toLowerCase(Locale.ROOT) : name)
                                .toList());
    }
}
