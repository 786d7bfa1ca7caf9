package dev.porthole.agent.api;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.dom.Locator;
import dev.porthole.agent.files.FileStore;
import dev.porthole.agent.input.Action;
import dev.porthole.agent.input.Actions;
import dev.porthole.agent.input.Choosing;
import dev.porthole.agent.input.Chord;
import dev.porthole.agent.input.Clicking;
import dev.porthole.agent.input.Dragging;
import dev.porthole.agent.input.Followed;
import dev.porthole.agent.input.Modifier;
import dev.porthole.agent.input.Mouse;
import dev.porthole.agent.input.Pressing;
import dev.porthole.agent.input.Scrolling;
import dev.porthole.agent.input.Spot;
import dev.porthole.agent.input.Typing;
import dev.porthole.agent.input.Uploading;
import dev.porthole.agent.operation.Call;
import dev.porthole.agent.operation.Operation;
import dev.porthole.agent.page.Tab;
import dev.porthole.agent.problem.ProblemKind;
import dev.porthole.agent.schema.Doc;
import dev.porthole.agent.schema.Range;
import dev.porthole.protocol.Scope;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Acting on a page with the mouse and the keyboard. */
public record ActionApi(Actions actions, FileStore files) {
    record BrowserClickRequest(
            @JsonUnwrapped Spot spot,
            @Doc("Default: left.") Mouse.@Nullable Button button,

            @Doc("2 for a double click. Default: 1.") @Range(min = 1, max = 3) @Nullable
            Integer clickCount,

            @Doc("Keys to hold during the click.") @Range(max = 4) @Nullable
            List<Modifier> modifiers) {}

    record BrowserTypeRequest(
            @JsonUnwrapped Locator element,

            @Doc("A newline is Enter. A date input takes an ISO date.") @Range(max = 1_000_000)
            String text,

            @Doc("Milliseconds between keys. Default: 0.") @Range(max = 5_000) @Nullable
            Integer delay,

            @Doc("Replace what the field holds. Without it, the text is added.") @Nullable
            Boolean clear,

            @Doc("Press Enter afterwards.") @Nullable Boolean submit) {}

    record BrowserPressRequest(
            @Doc("A key or a chord, such as Enter, ArrowDown or Control+a.") @Range(min = 1, max = 100)
            String key,

            @JsonUnwrapped @Nullable Locator element) {}

    record BrowserSelectRequest(
            @JsonUnwrapped Locator element,

            @Doc("An option's value or label, or a list of them.")
            JsonNode value) {}

    record BrowserHoverRequest(@JsonUnwrapped Locator element) {}

    record BrowserDragRequest(
            @Doc("What to pick up.") Spot from,
            @Doc("Where to let go.") Spot to) {}

    record BrowserScrollRequest(
            @JsonUnwrapped @Nullable Locator element,

            @Doc("Pixels to the right; negative for left.") @Range(min = -1e9, max = 1e9) @Nullable
            Double x,

            @Doc("Pixels down; negative for up.") @Range(min = -1e9, max = 1e9) @Nullable
            Double y,

            @Doc("A page that way, or to the top or bottom, in place of x and y.")
            Scrolling.@Nullable Direction direction) {
        BrowserScrollRequest {
            boolean distance = x != null || y != null;
            if (direction != null ? distance : !distance && element == null) {
                throw ProblemKind.INVALID_REQUEST.because(
                        "Give the field 'direction', or else 'x' or 'y'. An element alone is scrolled into view.");
            }
        }
    }

    record BrowserUploadRequest(
            @JsonUnwrapped Locator element,

            @Doc("The name or path of a staged file, or a list of them.")
            JsonNode path) {}

    record BrowserActionResponse(boolean ok, @JsonUnwrapped Followed followed) {}

    record BrowserClickResponse(
            boolean ok,

            @Doc("The state of a checkbox, radio button or switch afterwards.") @Nullable
            Boolean checked,

            @JsonUnwrapped Followed followed) {}

    record BrowserTypeResponse(
            boolean ok,

            @Doc("What the field holds now. Null when the last key replaced the page or opened a dialog.")
            @JsonInclude(JsonInclude.Include.ALWAYS)
            @Nullable
            String value,

            @JsonUnwrapped Followed followed) {}

    record BrowserSelectResponse(
            boolean ok,
            @Doc("What is selected now.") @Nullable List<String> values,
            @JsonUnwrapped Followed followed) {}

    record BrowserScrollResponse(
            boolean ok,
            @JsonUnwrapped Scrolling.Position position,
            @JsonUnwrapped Followed followed) {}

    public List<Operation<?, ?>> operations() {
        return List.of(
                declare(
                                "/click",
                                BrowserClickRequest.class,
                                BrowserClickResponse.class,
                                "Click an element, or a point, with the real mouse. It scrolls to the element, waits for a navigation that follows, and fails with the obstacle when a person could not click there.")
                        .onTab(this::click),
                declare(
                                "/type",
                                BrowserTypeRequest.class,
                                BrowserTypeResponse.class,
                                "Type into a field or an editor with real keys. Set clear to replace its text. The answer has what the field holds afterwards, which a mask may have changed.")
                        .typing()
                        .onTab(this::type),
                declare(
                                "/press",
                                BrowserPressRequest.class,
                                BrowserActionResponse.class,
                                "Press one key or chord, on an element or on whatever has the focus.")
                        .typing()
                        .onTab((tab, request, call) -> plain(
                                tab,
                                call,
                                action -> new Pressing(action).press(request.element, Chord.parse(request.key)))),
                declare(
                                "/select",
                                BrowserSelectRequest.class,
                                BrowserSelectResponse.class,
                                "Choose options of a select, a combobox or a listbox.")
                        .typing()
                        .onTab(this::select),
                declare(
                                "/hover",
                                BrowserHoverRequest.class,
                                BrowserActionResponse.class,
                                "Move the mouse onto an element, to open a menu or a tooltip.")
                        .onTab((tab, request, call) ->
                                plain(tab, call, action -> new Clicking(action).hover(request.element))),
                declare(
                                "/drag",
                                BrowserDragRequest.class,
                                BrowserActionResponse.class,
                                "Drag from an element or a point to another: to reorder, to drop, or to move a slider's thumb.")
                        .onTab((tab, request, call) ->
                                plain(tab, call, action -> new Dragging(action).drag(request.from, request.to))),
                declare(
                                "/scroll",
                                BrowserScrollRequest.class,
                                BrowserScrollResponse.class,
                                "Scroll the page, or the nearest scrollable box of an element. Other actions scroll by themselves, so use this for lists that load more as they move.")
                        .onTab(this::scroll),
                declare(
                                "/upload",
                                BrowserUploadRequest.class,
                                BrowserActionResponse.class,
                                "Give a staged or downloaded file to a file input, or to the button that asks for one.")
                        .onTab(this::upload));
    }

    private static <I, O> Operation.Builder<I, O> declare(
            String path, Class<I> input, Class<O> output, String description) {
        String verb = path.substring(1);
        return Operation.post(path, input, output)
                .named("browser" + Character.toUpperCase(verb.charAt(0)) + verb.substring(1), description)
                .asTool("browser_" + verb)
                .alsoFor(Scope.AGENT);
    }

    private BrowserClickResponse click(Tab tab, BrowserClickRequest request, Call call) {
        Actions.Done<Boolean> done = act(
                tab,
                call,
                action -> new Clicking(
                                action,
                                requireNonNullElse(request.button, Mouse.Button.LEFT),
                                requireNonNullElse(request.clickCount, 1),
                                requireNonNullElse(request.modifiers, List.of()))
                        .click(request.spot));
        return new BrowserClickResponse(true, done.value(), done.followed());
    }

    private BrowserTypeResponse type(Tab tab, BrowserTypeRequest request, Call call) {
        Typing.Text text = new Typing.Text(
                request.text,
                requireNonNullElse(request.delay, 0),
                Boolean.TRUE.equals(request.clear),
                Boolean.TRUE.equals(request.submit));
        Actions.Done<String> done = act(tab, call, action -> new Typing(action).type(request.element, text));
        return new BrowserTypeResponse(true, done.value(), done.followed());
    }

    private BrowserSelectResponse select(Tab tab, BrowserSelectRequest request, Call call) {
        List<String> values = oneOrMany(request.value, "value");
        Actions.Done<List<String>> done =
                act(tab, call, action -> new Choosing(action).select(request.element, values));
        return new BrowserSelectResponse(true, done.value(), done.followed());
    }

    private BrowserScrollResponse scroll(Tab tab, BrowserScrollRequest request, Call call) {
        Actions.Done<Scrolling.Position> done = act(
                tab,
                call,
                action -> request.direction != null
                        ? new Scrolling(action).scroll(request.element, request.direction)
                        : new Scrolling(action)
                                .scroll(
                                        request.element,
                                        requireNonNullElse(request.x, 0.0),
                                        requireNonNullElse(request.y, 0.0),
                                        false));
        return new BrowserScrollResponse(true, requireNonNull(done.value()), done.followed());
    }

    private BrowserActionResponse upload(Tab tab, BrowserUploadRequest request, Call call) {
        List<String> paths = oneOrMany(request.path, "path").stream()
                .map(name -> files.find(name, call.lane(), call::sees, call.deadline())
                        .path())
                .toList();
        if (paths.isEmpty()) {
            throw ProblemKind.INVALID_REQUEST.because("Field 'path' must name at least one file.");
        }
        return plain(tab, call, action -> new Uploading(action).upload(request.element, paths));
    }

    private BrowserActionResponse plain(Tab tab, Call call, Function<Action, @Nullable Void> work) {
        return new BrowserActionResponse(true, act(tab, call, work).followed());
    }

    private <T> Actions.Done<T> act(Tab tab, Call call, Function<Action, @Nullable T> work) {
        return actions.run(call.dom(tab), call.tabs(), work);
    }

    private static List<String> oneOrMany(JsonNode given, String field) {
        List<JsonNode> all = given.isArray() ? given.valueStream().toList() : List.of(given);
        if (!all.stream().allMatch(JsonNode::isTextual)) {
            throw ProblemKind.INVALID_REQUEST.because("Field '" + field + "' must be a string or a list of strings.");
        }
        return all.stream().map(JsonNode::asText).toList();
    }
}
