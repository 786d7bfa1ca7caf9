package dev.porthole.agent.page.computer;

import static dev.porthole.agent.page.computer.VendorJson.reading;
import static java.util.Map.entry;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.agent.page.dom.Point;
import dev.porthole.agent.page.dom.Rect;
import dev.porthole.agent.page.input.Keys;
import dev.porthole.agent.page.input.Mouse;
import dev.porthole.agent.support.schema.Range;
import dev.porthole.common.ProblemKind;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads Anthropic's tools {@code computer_20241022} to {@code computer_20251124}, and {@code computer_toolset_20260801}. */
public final class AnthropicSteps {
    private static final int PIXELS_A_NOTCH = 100;

    private enum Direction {
        UP,
        DOWN,
        LEFT,
        RIGHT
    }

    /** The toolset has a tool for each action, so only the block says which it is. */
    private record Block(
            String type,
            String name,
            JsonNode input,
            @Nullable String id,
            @Nullable String toolset_name,
            @Nullable JsonNode caller) {}

    private record Nothing() {}

    private record At(@Nullable List<Integer> coordinate) {}

    private record To(List<Integer> coordinate) {}

    /** @param key what the reference implementation calls the keys to hold */
    private record Click(
            @Nullable List<Integer> coordinate,
            @Nullable String text,
            @Nullable String key) {}

    private record Drag(
            @Nullable List<Integer> start_coordinate,
            List<Integer> coordinate,
            @Nullable String text) {}

    private record Scroll(
            @Nullable List<Integer> coordinate,
            Direction scroll_direction,
            @Range(max = 100) int scroll_amount,
            @Nullable String text) {}

    private record Press(
            @Range(min = 1, max = 200) String text,
            @Range(min = 1, max = 100) @Nullable Integer repeat) {}

    private record Hold(
            @Range(min = 1, max = 200) String text,
            @Range(max = Step.MAX_SECONDS) double duration) {}

    private record Text(@Range(max = Step.MAX_TEXT) String text) {}

    private record Wait(@Range(max = Step.MAX_SECONDS) double duration) {}

    private record Zoom(List<Integer> region) {}

    private static final Map<String, Function<ObjectNode, List<Step>>> ACTIONS = Map.ofEntries(
            one("screenshot", Nothing.class, _ -> new Step.Look()),
            one("cursor_position", Nothing.class, _ -> new Step.Locate()),
            one("zoom", Zoom.class, AnthropicSteps::zoom),
            one("wait", Wait.class, it -> new Step.Wait(millis(it.duration))),
            click("left_click", Mouse.Button.LEFT, 1),
            click("right_click", Mouse.Button.RIGHT, 1),
            click("middle_click", Mouse.Button.MIDDLE, 1),
            click("double_click", Mouse.Button.LEFT, 2),
            click("triple_click", Mouse.Button.LEFT, 3),
            one("mouse_move", To.class, it -> new Step.Move(point("coordinate", it.coordinate), Keys.NONE)),
            one("left_mouse_down", At.class, it -> new Step.Down(pointOrNull("coordinate", it.coordinate))),
            one("left_mouse_up", At.class, it -> new Step.Up(pointOrNull("coordinate", it.coordinate))),
            one("left_click_drag", Drag.class, AnthropicSteps::drag),
            one("scroll", Scroll.class, AnthropicSteps::scroll),
            one("type", Text.class, it -> new Step.Type(it.text)),
            one("hold_key", Hold.class, it -> new Step.Hold(Keys.parse("text", it.text), millis(it.duration))),
            entry("key", reading(Press.class, AnthropicSteps::presses)));

    private AnthropicSteps() {}

    /** Takes a {@code tool_use} block, or its input where that has the action. */
    public static List<Step> of(JsonNode json) {
        VendorJson given = VendorJson.of("anthropic", json);
        if (!json.path("type").asText().equals("tool_use")) {
            return given.action("action", ACTIONS);
        }
        Block block = given.as(Block.class);
        if (block.toolset_name != null && !block.toolset_name.equals("computer")) {
            throw ProblemKind.INVALID_REQUEST.because("Field 'anthropic.toolset_name' must be computer.");
        }
        VendorJson input = VendorJson.of("anthropic.input", block.input.deepCopy());
        if (!block.name.equals("computer")) {
            if (input.fields().has("action")) {
                throw ProblemKind.INVALID_REQUEST.because(
                        "Unknown field 'anthropic.input.action'. Only the tool named computer has it.");
            }
            input.fields().put("action", block.name);
        }
        return input.action("action", ACTIONS);
    }

    private static <F> Map.Entry<String, Function<ObjectNode, List<Step>>> one(
            String name, Class<F> fields, Function<F, Step> meaning) {
        return entry(name, reading(fields, it -> List.of(meaning.apply(it))));
    }

    private static Map.Entry<String, Function<ObjectNode, List<Step>>> click(
            String name, Mouse.Button button, int count) {
        return one(name, Click.class, it -> {
            if (it.text != null && it.key != null) {
                throw ProblemKind.INVALID_REQUEST.because("Give the keys to hold in 'text' or in 'key', not both.");
            }
            Keys held = it.key == null ? held("text", it.text) : held("key", it.key);
            return new Step.Click(pointOrNull("coordinate", it.coordinate), button, count, held);
        });
    }

    private static Step drag(Drag it) {
        return new Step.Drag(
                pointOrNull("start_coordinate", it.start_coordinate),
                List.of(point("coordinate", it.coordinate)),
                held("text", it.text));
    }

    private static Step scroll(Scroll it) {
        int pixels = it.scroll_amount * PIXELS_A_NOTCH;
        Point at = pointOrNull("coordinate", it.coordinate);
        Keys held = held("text", it.text);
        return switch (it.scroll_direction) {
            case UP -> new Step.Scroll(at, 0, -pixels, held);
            case DOWN -> new Step.Scroll(at, 0, pixels, held);
            case LEFT -> new Step.Scroll(at, -pixels, 0, held);
            case RIGHT -> new Step.Scroll(at, pixels, 0, held);
        };
    }

    /** As in xdotool, a space parts one combination from the next. */
    private static List<Step> presses(Press it) {
        List<String> combinations =
                it.text.isBlank() ? List.of(it.text) : List.of(it.text.strip().split(" +", -1));
        if (combinations.size() > 1 && requireNonNullElse(it.repeat, 1) > 1) {
            throw ProblemKind.INVALID_REQUEST.because("Field 'repeat' needs a single key or combination in 'text'.");
        }
        return combinations.stream()
                .<Step>map(each -> new Step.Press(Keys.parse("text", each), requireNonNullElse(it.repeat, 1)))
                .toList();
    }

    private static Step zoom(Zoom it) {
        List<Integer> edges = pixels("region", it.region, 4, "[x0, y0, x1, y1]");
        Rect region = new Rect(edges.get(0), edges.get(1), edges.get(2) - edges.get(0), edges.get(3) - edges.get(1));
        if (region.width() < 1 || region.height() < 1) {
            throw ProblemKind.INVALID_REQUEST.because("Field 'region' must have x1 over x0, and y1 over y0.");
        }
        return new Step.Zoom(region);
    }

    private static Keys held(String field, @Nullable String combination) {
        return combination == null || combination.isEmpty() ? Keys.NONE : Keys.parse(field, combination);
    }

    private static @Nullable Point pointOrNull(String field, @Nullable List<Integer> pair) {
        return pair == null ? null : point(field, pair);
    }

    private static Point point(String field, List<Integer> pair) {
        pixels(field, pair, 2, "[x, y]");
        return new Point(pair.getFirst(), pair.getLast());
    }

    private static List<Integer> pixels(String field, List<Integer> given, int count, String form) {
        if (given.size() != count || given.stream().anyMatch(each -> each < 0 || each > Step.MAX_COORDINATE)) {
            throw ProblemKind.INVALID_REQUEST.because(
                    "Field '" + field + "' must be " + form + ", each from 0 to " + Step.MAX_COORDINATE + ".");
        }
        return given;
    }

    private static long millis(double seconds) {
        return Math.round(seconds * 1_000);
    }
}
