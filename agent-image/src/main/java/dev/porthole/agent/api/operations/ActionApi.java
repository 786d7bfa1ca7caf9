package dev.porthole.agent.api.operations;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.porthole.agent.api.Call;
import dev.porthole.agent.api.Operation;
import dev.porthole.agent.page.dom.Locator;
import dev.porthole.agent.page.dom.Point;
import dev.porthole.agent.page.files.FileStore;
import dev.porthole.agent.page.input.Action;
import dev.porthole.agent.page.input.ActionEffects;
import dev.porthole.agent.page.input.Actions;
import dev.porthole.agent.page.input.Chord;
import dev.porthole.agent.page.input.Clicking;
import dev.porthole.agent.page.input.Dragging;
import dev.porthole.agent.page.input.Modifier;
import dev.porthole.agent.page.input.Mouse;
import dev.porthole.agent.page.input.PointerTarget;
import dev.porthole.agent.page.input.Pressing;
import dev.porthole.agent.page.input.Scrolling;
import dev.porthole.agent.page.input.Selecting;
import dev.porthole.agent.page.input.Typing;
import dev.porthole.agent.page.input.Uploading;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.support.schema.Doc;
import dev.porthole.agent.support.schema.Range;
import dev.porthole.agent.support.schema.Strings;
import dev.porthole.agent.support.schema.TextOrNull;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.Scope;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Acting on a page with the mouse and the keyboard. */
public record ActionApi(Actions actions, FileStore files) {
    static final String AT = "A point of the viewport, in place of an element.";

    record BrowserClickRequest(
            @JsonUnwrapped PointerTarget spot,
            @Doc(value = "Default: left.", obvious = true) Mouse.@Nullable Button button,

            @Doc("2 for a double click. Default: 1.") @Range(min = 1, max = 3) @Nullable
            Integer clickCount,

            @Doc(value = "Keys to hold during the click.", obvious = true) @Range(max = 4) @Nullable
            List<Modifier> modifiers,

            @JsonUnwrapped ObserveField observing) {}

    record BrowserTypeRequest(
            @JsonUnwrapped @Nullable Locator element,

            @Doc("A newline is Enter. A date input takes an ISO date.") @Range(max = 1_000_000)
            String text,

            @Doc("Milliseconds between keys. Default: 0.") @Range(max = 5_000) @Nullable
            Integer delay,

            @Doc("Replace what the field holds. Without it, the text is added.") @Nullable
            Boolean clear,

            @Doc("Press Enter afterwards.") @Nullable Boolean submit,
            @JsonUnwrapped ObserveField observing) {}

    record BrowserPressRequest(
            @Doc("A key or a chord, such as Enter, ArrowDown or Control+a.") @Range(min = 1, max = 100)
            String key,

            @Doc(value = "How many times. Default: 1.", obvious = true) @Range(min = 1, max = 1_000) @Nullable
            Integer repeat,

            @JsonUnwrapped @Nullable Locator element,
            @JsonUnwrapped ObserveField observing) {
        BrowserPressRequest {
            Chord.parse(key);
        }
    }

    record BrowserSelectRequest(
            @JsonUnwrapped Locator element,

            @Doc("An option's value or label, or a list of them.")
            Strings value,

            @JsonUnwrapped ObserveField observing) {}

    record BrowserPoint(
            @Range(max = 100_000) double x,
            @Range(max = 100_000) double y) {
        Point point() {
            return new Point(x, y);
        }
    }

    record BrowserHoverRequest(
            @JsonUnwrapped @Nullable Locator element,
            @Doc(AT) @Nullable BrowserPoint at,
            @JsonUnwrapped ObserveField observing) {
        BrowserHoverRequest {
            if ((element == null) == (at == null)) {
                throw ProblemKind.INVALID_REQUEST.because(
                        "Give exactly one of the fields 'selector', 'ref', 'name' and 'at'.");
            }
        }
    }

    record BrowserDragRequest(
            @Doc(value = "What to pick up.", obvious = true) PointerTarget from,
            @Doc(value = "Where to let go.", obvious = true) PointerTarget to,
            @JsonUnwrapped ObserveField observing) {}

    record BrowserScrollRequest(
            @JsonUnwrapped @Nullable Locator element,

            @Doc("Pixels to the right; negative for left.") @Range(min = -1e9, max = 1e9) @Nullable
            Double x,

            @Doc("Pixels down; negative for up.") @Range(min = -1e9, max = 1e9) @Nullable
            Double y,

            @Doc("A page that way, or to the top or bottom, in place of x and y.")
            Scrolling.@Nullable Direction direction,

            @Doc(AT) @Nullable BrowserPoint at,
            @JsonUnwrapped ObserveField observing) {
        Scrolling.Distance distance() {
            return direction != null
                    ? direction.distance()
                    : new Scrolling.Distance(requireNonNullElse(x, 0.0), requireNonNullElse(y, 0.0), false);
        }

        BrowserScrollRequest {
            if (element != null && at != null) {
                throw ProblemKind.INVALID_REQUEST.because("Give an element or the field 'at', not both.");
            }
            boolean distance = x != null || y != null;
            if (direction != null ? distance : !distance && element == null) {
                throw ProblemKind.INVALID_REQUEST.because(
                        "Give the field 'direction', or else 'x' or 'y'. An element alone is scrolled into view.");
            }
        }
    }

    record BrowserUploadRequest(
            @JsonUnwrapped @Nullable Locator element,

            @Doc("The name or path of a staged file, or a list of them.")
            Strings path,

            @JsonUnwrapped ObserveField observing) {
        BrowserUploadRequest {
            if (path.all().isEmpty()) {
                throw ProblemKind.INVALID_REQUEST.because("Field 'path' must name at least one file.");
            }
        }
    }

    /** The fields that end every action's answer. */
    record Aftermath(
            @JsonUnwrapped ActionEffects effects,
            @Doc(ObserveField.CHANGES) @Nullable String changes) {}

    private record Acted<T>(@Nullable T value, Aftermath aftermath) {}

    record BrowserActionResponse(boolean ok, @JsonUnwrapped Aftermath aftermath) {}

    record BrowserDragResponse(
            boolean ok,

            @Doc("False when the page took the drag, and nothing in it has moved or changed.") @Nullable
            Boolean moved,

            @JsonUnwrapped Aftermath aftermath) {}

    record BrowserClickResponse(
            boolean ok,

            @Doc("The state of a checkbox, radio button or switch afterwards.") @Nullable
            Boolean checked,

            @JsonUnwrapped Aftermath aftermath) {}

    record BrowserTypeResponse(
            boolean ok,

            @Doc(
                    "What the field holds now. Absent for a secret field. Null when the last key replaced the page or opened a dialog.")
            @Nullable
            TextOrNull value,

            @JsonUnwrapped Aftermath aftermath) {}

    record BrowserSelectResponse(
            boolean ok,

            @Doc("What is selected now. Absent where a list that the page draws does not say.") @Nullable
            List<String> values,

            @JsonUnwrapped Aftermath aftermath) {}

    record BrowserScrollResponse(
            boolean ok,
            @JsonUnwrapped Scrolling.Position position,
            @JsonUnwrapped Aftermath aftermath) {}

    public List<Operation<?, ?>> operations() {
        return List.of(
                declare(
                                "/click",
                                BrowserClickRequest.class,
                                BrowserClickResponse.class,
                                "Click an element, or a point. It scrolls there, waits for a navigation that follows, and fails with the obstacle when a person could not click.")
                        .onTab(this::click),
                declare(
                                "/type",
                                BrowserTypeRequest.class,
                                BrowserTypeResponse.class,
                                "Type into a field or an editor, or with no element where the focus is. The answer has what the field holds afterwards.")
                        .typing()
                        .onTab(this::type),
                declare(
                                "/press",
                                BrowserPressRequest.class,
                                BrowserActionResponse.class,
                                "Press one key or chord, on an element or on whatever has the focus.")
                        .typing()
                        .onTab(this::press),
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
                        .onTab(this::hover),
                declare(
                                "/drag",
                                BrowserDragRequest.class,
                                BrowserDragResponse.class,
                                "Drag from an element or a point to another: to reorder, to drop, or to move a slider's thumb.")
                        .onTab(this::drag),
                declare(
                                "/scroll",
                                BrowserScrollRequest.class,
                                BrowserScrollResponse.class,
                                "Scroll the page, or the nearest scrollable box of an element. Other actions scroll by themselves: this is for lists that load more.")
                        .onTab(this::scroll),
                declare(
                                "/upload",
                                BrowserUploadRequest.class,
                                BrowserActionResponse.class,
                                "Give a staged or downloaded file to a file input or to the button that asks for one. After fileChooser, it needs no element.")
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
        Acted<Boolean> done = act(
                tab,
                call,
                request.observing,
                action -> new Clicking(
                                action,
                                requireNonNullElse(request.button, Mouse.Button.LEFT),
                                requireNonNullElse(request.clickCount, 1),
                                requireNonNullElse(request.modifiers, List.of()))
                        .click(request.spot));
        return new BrowserClickResponse(true, done.value, done.aftermath);
    }

    private BrowserTypeResponse type(Tab tab, BrowserTypeRequest request, Call call) {
        Typing.Text text = new Typing.Text(
                request.text,
                requireNonNullElse(request.delay, 0),
                Boolean.TRUE.equals(request.clear),
                Boolean.TRUE.equals(request.submit));
        Acted<Typing.Typed> done =
                act(tab, call, request.observing, action -> new Typing(action).type(request.element, text));
        if (done.value == null) {
            return new BrowserTypeResponse(true, new TextOrNull(null), done.aftermath);
        }
        String held = done.value.value();
        return new BrowserTypeResponse(true, held == null ? null : new TextOrNull(held), done.aftermath);
    }

    private BrowserActionResponse press(Tab tab, BrowserPressRequest request, Call call) {
        return plain(
                tab,
                call,
                request.observing,
                action -> new Pressing(action)
                        .press(request.element, Chord.parse(request.key), requireNonNullElse(request.repeat, 1)));
    }

    private BrowserSelectResponse select(Tab tab, BrowserSelectRequest request, Call call) {
        Acted<List<String>> done = act(
                tab,
                call,
                request.observing,
                action -> new Selecting(action).select(request.element, request.value.all()));
        return new BrowserSelectResponse(true, done.value, done.aftermath);
    }

    private BrowserActionResponse hover(Tab tab, BrowserHoverRequest request, Call call) {
        return plain(
                tab,
                call,
                request.observing,
                action -> request.at != null
                        ? new Clicking(action).hover(request.at.point())
                        : new Clicking(action).hover(requireNonNull(request.element)));
    }

    private BrowserDragResponse drag(Tab tab, BrowserDragRequest request, Call call) {
        Acted<Boolean> done =
                act(tab, call, request.observing, action -> new Dragging(action).drag(request.from, request.to));
        return new BrowserDragResponse(true, done.value, done.aftermath);
    }

    private BrowserScrollResponse scroll(Tab tab, BrowserScrollRequest request, Call call) {
        Acted<Scrolling.Position> done = act(
                tab,
                call,
                request.observing,
                action -> request.at != null
                        ? new Scrolling(action).scroll(request.at.point(), request.distance())
                        : new Scrolling(action).scroll(request.element, request.distance()));
        return new BrowserScrollResponse(true, requireNonNull(done.value), done.aftermath);
    }

    private BrowserActionResponse upload(Tab tab, BrowserUploadRequest request, Call call) {
        List<String> paths = request.path.all().stream()
                .map(name -> files.find(name, call.lane(), call::sees, call.deadline())
                        .path())
                .toList();
        return plain(tab, call, request.observing, action -> new Uploading(action).upload(request.element, paths));
    }

    private BrowserActionResponse plain(
            Tab tab, Call call, ObserveField observing, Function<Action, @Nullable Void> work) {
        return new BrowserActionResponse(true, act(tab, call, observing, work).aftermath);
    }

    private <T> Acted<T> act(Tab tab, Call call, ObserveField observing, Function<Action, @Nullable T> work) {
        ObserveField.Changes changes = observing.begin(call, tab);
        Actions.Done<T> done = actions.run(call.dom(tab), call.tabs(), work);
        return new Acted<>(done.value(), new Aftermath(done.effects(), changes.read()));
    }
}
