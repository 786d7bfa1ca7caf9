package dev.porthole.agent.page.input;

import static java.util.Objects.requireNonNull;

import dev.porthole.agent.page.dom.DocumentScript;
import dev.porthole.agent.page.dom.Element;
import dev.porthole.agent.page.dom.ElementScript;
import dev.porthole.agent.page.dom.ElementScript.Remains;
import dev.porthole.agent.page.dom.ElementScript.TypingPlan;
import dev.porthole.agent.page.dom.Field;
import dev.porthole.agent.page.dom.Locator;
import dev.porthole.agent.page.dom.TypingListeners;
import dev.porthole.agent.security.mask.Mask;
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

    private record Filled(Field field, ElementScript.Entered entered) {}

    public record Text(String text, int delayMillis, boolean clear, boolean submit) {}

    /** @param value what the field holds afterwards; null for a secret field */
    public record Typed(@Nullable String value) {
        static Typed of(Field.Content content) {
            return new Typed(content.secret() ? null : content.concealed() ? Mask.TEXT : content.held());
        }
    }

    /** With no locator, the text goes where the focus is. */
    public Typed type(@Nullable Locator locator, Text text) {
        boolean date = ISO_DATE.matcher(text.text).matches();
        TypingPlan target = locator == null
                ? focused().inPage().prepareTyping(date, null)
                : action.dom().inOneCall(locator, (named, attempt) -> {
                    TypingPlan found = named.inPage().prepareTyping(date, Aim.how(named, attempt, true));
                    Aim.of(requireNonNull(found.aimed()));
                    return found;
                });
        Field field = target.field();
        action.begin(field.element().world());
        Optional<CodeBoxes> boxed = CodeBoxes.of(action, field, text.text);
        boolean mayCorrect = false;
        DocumentScript.Effects followed = null;
        Typed typed;
        if (!target.dateParts().isEmpty()) {
            typed = new Typed(enterDate(target.dateParts(), text.text));
        } else if (field.slider()) {
            typed = new Typed(new SliderKeys(action, field.element()).to(text.text));
        } else if (boxed.isPresent()) {
            typed = Typed.of(boxed.get().enter(text.text, text.clear));
        } else {
            Filled filled = fill(field, text);
            field = filled.field;
            typed = Typed.of(filled.entered.content());
            mayCorrect = field.kind() == Field.Kind.LINE;
            followed = filled.entered.effects();
        }
        if (text.submit) {
            return submit(field, typed, mayCorrect);
        }
        action.finishing(field.element().world());
        if (followed != null) {
            action.saw(followed);
        }
        return typed;
    }

    private Element focused() {
        DocumentScript.Focused focus = action.dom().focus();
        if (focus.nothing()) {
            throw ProblemKind.NOT_ACTIONABLE.because(
                    "No field has the focus. Name one by 'ref', 'name' or 'selector'.");
        }
        return focus.element();
    }

    /** Text on the way to something else, such as a search among options. */
    void replace(Element element, String text) {
        fill(element.inPage().fieldOf(), new Text(text, 0, true, false));
        action.begin(element.world());
    }

    private Filled fill(Field field, Text text) {
        if (field.kind() == Field.Kind.PICKED) {
            action.finishing(field.element().world());
            field.element().inPage().pick(text.text);
            return new Filled(field, field.element().afterFrames(1).afterTyping());
        }
        ElementScript.Entered inserted = insertWhole(field, text);
        if (inserted != null) {
            return new Filled(field, inserted);
        }
        Field focused = focus(field, !text.clear);
        if (text.clear) {
            clear(focused, text.text.isEmpty());
        }
        new KeyEntry(action, focused.element(), focused.kind(), text).enter();
        return new Filled(focused, focused.element().afterFrames(0).afterTyping());
    }

    /** Keys cost round trips, which are wasted on a page that hears none. Null leaves the text to the keys. */
    private ElementScript.@Nullable Entered insertWhole(Field field, Text text) {
        if (text.delayMillis > 0
                || !ONE_LINE.matcher(text.text).matches()
                || new TypingListeners(field.element().world()).exist()) {
            return null;
        }
        String before = field.element().inPage().beforeInsert(text.clear);
        if (before == null) {
            return null;
        }
        action.keyboard().insert(text.text);
        ElementScript.Entered after = field.element().afterFrames(0).afterTyping();
        // Where nothing has changed, the keys find out why.
        return after.content().held().equals(before) ? null : after;
    }

    /** The order of the parts depends on the locale, so each gets its own digits. */
    private String enterDate(List<Element> parts, String date) {
        List<String> digits = List.of(date.split("-", -1));
        for (int i = 0; i < parts.size(); i++) {
            Element part = parts.get(i);
            clear(focus(part.inPage().fieldOf(), false), false);
            for (char digit : digits.get(i).toCharArray()) {
                action.keyboard().type(String.valueOf(digit));
                part.world().awaitFrames(1);
            }
        }
        String held = "%04d-%02d-%02d"
                .formatted(parts.stream().map(part -> part.inPage().partValue()).toArray());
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
                Field.Content corrected = field.element().afterFrames(1).contentOf();
                return corrected.held().isEmpty() ? typed : Typed.of(corrected);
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
        boolean hadFocus = element.inPage().ensureFocus();
        Field focused = field;
        // Masks and editors place their caret a moment after the focus.
        if (!(hadFocus ? element.inPage() : element.afterFrames(1)).takesKeys()) {
            // Some fields come to life, or are swapped for another, only on a click.
            new Clicking(action).click(element);
            action.begin(element.world());
            focused = element.afterFrames(1).fieldAfterClick();
        }
        if (!hadFocus && toEnd && focused.kind() != Field.Kind.UNKNOWN) {
            if (focused.isEditor()) {
                action.keyboard().press("Control+End");
            } else {
                focused.element().inPage().caretToEnd();
            }
            focused.element().world().awaitFrames(1);
        }
        return focused;
    }

    private void clear(Field field, boolean leaveEmpty) {
        String before = field.element().inPage().contentOf().held();
        if (before.isEmpty()) {
            // Backspace in an empty field deletes something else, such as the last tag.
            return;
        }
        selectAll(field);
        if (leaveEmpty) {
            action.finishing(field.element().world());
        }
        Remains left;
        int presses = 0;
        // The part of a date ignores the selection, and loses a digit at a time.
        do {
            action.keyboard().press("Backspace");
            left = field.element().afterFrames(1).remains();
        } while (++presses < before.length() && left.digits());
        if (leaveEmpty && left.held().equals(before) && left.value()) {
            throw field.element().cannot("kept its text when it was deleted");
        }
        if (!leaveEmpty && !field.isEditor() && left.valueOrZero()) {
            // The page has put a value such as 0 back, and the text must replace that too.
            selectAll(field);
        }
    }

    private void selectAll(Field field) {
        if (field.whole()) {
            action.keyboard().press("Control+a");
        } else {
            field.element().inPage().selectContent();
        }
        field.element().world().awaitFrames(field.kind() == Field.Kind.LINE ? 0 : 1);
    }
}
