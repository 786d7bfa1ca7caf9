package dev.porthole.agent.page.input;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.page.dom.Dom;
import dev.porthole.agent.page.dom.Element;
import dev.porthole.agent.page.dom.Locator;
import dev.porthole.agent.page.dom.TypingListeners;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Text, into the element that was named and no other. */
public record Typing(Action action) {
    private static final Pattern ONE_LINE = Pattern.compile("\\P{Cntrl}+");
    private static final Pattern ISO_DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");

    private record Target(Field field, List<Element> dateParts) {}

    private record Filled(Field field, Field.Content content) {}

    public record Text(String text, int delayMillis, boolean clear, boolean submit) {}

    /** @param value what the field holds afterwards; null for a secret field */
    public record Typed(@Nullable String value) {}

    /** With no locator, the text goes where the focus is. */
    public Typed type(@Nullable Locator locator, Text text) {
        Target target = locator == null
                ? targetOf(focused(), text)
                : action.dom().on(locator, (named, attempt) -> {
                    Target found = targetOf(named, text);
                    Aim.at(found.field.element(), attempt, true);
                    return found;
                });
        Field field = target.field;
        action.begin(field.element().world());
        field.element().call("noteTarget");
        Optional<CodeBoxes> boxed = CodeBoxes.of(action, field, text.text);
        boolean mayCorrect = false;
        Typed typed;
        if (!target.dateParts.isEmpty()) {
            typed = new Typed(enterDate(target.dateParts, text.text));
        } else if (field.slider()) {
            typed = new Typed(new SliderKeys(action, field.element()).to(text.text));
        } else if (boxed.isPresent()) {
            typed = boxed.get().enter(text.text, text.clear).shown();
        } else {
            Filled filled = fill(field, text);
            field = filled.field;
            typed = filled.content.shown();
            mayCorrect = field.kind().equals("line");
        }
        if (text.submit) {
            return submit(field, typed, mayCorrect);
        }
        action.finishing(field.element().world());
        return typed;
    }

    private Element focused() {
        Dom.Focus focus = action.dom().focus();
        if (focus.nothing()) {
            throw ProblemKind.NOT_ACTIONABLE.because(
                    "No field has the focus. Name one by 'ref', 'name' or 'selector'.");
        }
        return focus.element();
    }

    private static Target targetOf(Element named, Text text) {
        List<Element> parts = ISO_DATE.matcher(text.text).matches()
                ? named.call("datePartsOf")
                        .valueStream()
                        .map(id -> named.world().element(id.asInt()))
                        .toList()
                : List.of();
        return new Target(Field.of(parts.isEmpty() ? named : parts.getFirst()), parts);
    }

    /** Text on the way to something else, such as a search among options. */
    void replace(Element element, String text) {
        fill(Field.of(element), new Text(text, 0, true, false));
        action.begin(element.world());
    }

    private Filled fill(Field field, Text text) {
        if (field.kind().equals("picked")) {
            action.finishing(field.element().world());
            field.element().call("pick", text.text);
            field.element().world().awaitFrames(1);
            return new Filled(field, field.content());
        }
        Field.Content inserted = insertWhole(field, text);
        if (inserted != null) {
            return new Filled(field, inserted);
        }
        Field focused = focus(field, !text.clear);
        if (text.clear) {
            clear(focused, text.text.isEmpty());
        }
        new KeyEntry(action, focused, text).enter();
        return new Filled(focused, focused.content());
    }

    /** Keys cost round trips, which are wasted on a page that hears none. Null leaves the text to the keys. */
    private Field.@Nullable Content insertWhole(Field field, Text text) {
        if (text.delayMillis > 0
                || !ONE_LINE.matcher(text.text).matches()
                || new TypingListeners(field.element().world()).exist()) {
            return null;
        }
        JsonNode before = field.element().call("beforeInsert", text.clear);
        if (before.isNull()) {
            return null;
        }
        action.keyboard().insert(text.text);
        Field.Content after = field.content();
        // Where nothing has changed, the keys find out why.
        return after.held().equals(before.asText()) ? null : after;
    }

    /** The order of the parts depends on the locale, so each gets its own digits. */
    private String enterDate(List<Element> parts, String date) {
        List<String> digits = List.of(date.split("-", -1));
        for (int i = 0; i < parts.size(); i++) {
            Element part = parts.get(i);
            clear(focus(Field.of(part), false), false);
            for (char digit : digits.get(i).toCharArray()) {
                action.keyboard().type(String.valueOf(digit));
                part.world().awaitFrames(1);
            }
        }
        String held = "%04d-%02d-%02d"
                .formatted(parts.stream()
                        .map(part -> part.call("partValue").asInt())
                        .toArray());
        if (!held.equals(date)) {
            throw parts.getFirst().cannot("is part of a date that did not take the text, and now holds " + held);
        }
        return held;
    }

    /** Enter may correct the value, as a number is brought into its range. A field that it empties has sent the value. */
    private Typed submit(Field field, Typed typed, boolean mayCorrect) {
        action.maySubmit();
        action.finishing(field.element().world());
        try {
            action.keyboard().press("Enter");
            if (mayCorrect) {
                field.element().world().awaitFrames(1);
                Field.Content corrected = field.content();
                return corrected.held().isEmpty() ? typed : corrected.shown();
            }
        } catch (Problem e) {
            if (e.kind() != ProblemKind.STALE_REF && !action.isResult(e)) {
                throw e;
            }
        }
        return typed;
    }

    private Field focus(Field field, boolean toEnd) {
        Element element = field.element();
        boolean hadFocus = element.call("hasFocus").asBoolean();
        if (!hadFocus && !field.kind().equals("unknown")) {
            element.call("focus");
            // Masks and editors place their caret a moment after the focus.
            element.world().awaitFrames(1);
        }
        Field focused = field;
        if (!element.call("hasFocus").asBoolean() || element.call("isReadOnly").asBoolean()) {
            // Some fields come to life, or are swapped for another, only on a click.
            new Clicking(action).click(element);
            action.begin(element.world());
            element.world().awaitFrames(1);
            focused = Field.of(element.related("focusedField").orElseThrow());
            if (focused.element().call("isReadOnly").asBoolean()) {
                throw focused.element().cannot("is read-only");
            }
        }
        if (!hadFocus && toEnd && !focused.kind().equals("unknown")) {
            if (focused.isEditor()) {
                action.keyboard().press("Control+End");
            } else {
                focused.element().call("caretToEnd");
            }
            focused.element().world().awaitFrames(1);
        }
        return focused;
    }

    private void clear(Field field, boolean leaveEmpty) {
        String before = field.held();
        if (before.isEmpty()) {
            // Backspace in an empty field deletes something else, such as the last tag.
            return;
        }
        selectAll(field);
        if (leaveEmpty) {
            action.finishing(field.element().world());
        }
        action.keyboard().press("Backspace");
        field.element().world().awaitFrames(1);
        // The part of a date ignores the selection, and loses a digit at a time.
        for (int i = 1;
                i < before.length() && field.element().call("hasDigitsLeft").asBoolean();
                i++) {
            action.keyboard().press("Backspace");
            field.element().world().awaitFrames(1);
        }
        String after = field.held();
        if (leaveEmpty
                && after.equals(before)
                && field.element().call("holdsMoreThanMask").asBoolean()) {
            throw field.element().cannot("kept its text when it was deleted");
        }
        if (!leaveEmpty
                && !field.isEditor()
                && field.element().call("holdsMoreThanMask", true).asBoolean()) {
            // The page has put a value such as 0 back, and the text must replace that too.
            selectAll(field);
        }
    }

    private void selectAll(Field field) {
        if (field.whole()) {
            action.keyboard().press("Control+a");
        } else {
            field.element().call("selectContent");
        }
        field.element().world().awaitFrames(1);
    }
}
