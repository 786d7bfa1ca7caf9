package dev.porthole.agent.page.computer;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.porthole.agent.page.dom.Bundle;
import dev.porthole.agent.page.dom.Point;
import dev.porthole.agent.page.dom.Rect;
import dev.porthole.agent.page.dom.World;
import dev.porthole.agent.page.input.Mouse;
import dev.porthole.agent.page.tabs.Dialog;
import dev.porthole.agent.page.tabs.Navigator;
import dev.porthole.agent.security.mask.Mask;
import dev.porthole.agent.support.schema.LongText;
import dev.porthole.common.ProblemKind;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/**
 * A JavaScript dialog as a model sees and answers it. The browser gives no picture of a tab that one holds up, and some
 * vendors' loops can pass the model nothing else.
 */
final class DialogCard {
    private static final Bundle<CardScript> CARD = new Bundle<>("dialog-card", CardScript.class);

    interface CardScript {
        String draw(Card card, Rect shown, double scale);
    }

    /** @param text what its field holds, if it has one */
    record Card(
            String title,
            String message,
            @Nullable String text,
            Rect box,
            Rect field,
            Rect ok,
            @Nullable Rect cancel) {}

    private static final Rect BOX = new Rect(10, 10, 300, 300);
    private static final Rect FIELD = new Rect(26, 216, 268, 32);
    private static final Rect CANCEL = new Rect(106, 260, 88, 34);
    private static final Rect OK = new Rect(206, 260, 88, 34);

    private static final int MAX_MESSAGE_CHARS = 2_000;

    private final Dialog dialog;
    private String text;

    /** A prompt's suggestion starts out selected. */
    private boolean selected = true;

    DialogCard(Dialog dialog) {
        this.dialog = dialog;
        this.text = requireNonNullElse(dialog.defaultText(), "");
    }

    /** A page may ask the same thing twice, and what was typed for the first must not answer the second. */
    @SuppressWarnings("ReferenceEquality")
    boolean isFor(Dialog open) {
        return open == dialog;
    }

    String describe() {
        return "A dialog is open (" + dialog.type() + ": " + TextNode.valueOf(message()) + "). "
                + (isPrompt() ? "Type the answer. " : "") + "Click OK or press Enter to accept it, or press Escape.";
    }

    /** Throws for a step that means nothing to the dialog. */
    void take(Step step, Point pointer, Navigator navigator) {
        String key =
                step instanceof Step.Press press ? Shortcuts.nameOf(press.keys().chord()) : "";
        Point click = step instanceof Step.Click it && it.button() == Mouse.Button.LEFT
                ? requireNonNullElse(it.at(), pointer)
                : new Point(-1, -1);
        if (key.equals("Enter") || OK.contains(click)) {
            navigator.answerDialog(true, isPrompt() ? text : null);
        } else if (key.equals("Escape") || (canCancel() && CANCEL.contains(click))) {
            navigator.answerDialog(false, null);
        } else if (isPrompt() && step instanceof Step.Type(String typed)) {
            text = (selected ? "" : text) + typed.replace("\n", "");
            selected = false;
            if (typed.endsWith("\n")) {
                navigator.answerDialog(true, text);
            }
        } else if (isPrompt() && (key.equals("Control+a") || FIELD.contains(click))) {
            selected = true;
        } else if (isPrompt() && step instanceof Step.Press press && key.equals("Backspace")) {
            int left = selected ? 0 : Math.max(0, text.codePointCount(0, text.length()) - press.times());
            text = text.substring(0, text.offsetByCodePoints(0, left));
        } else if (!(step instanceof Step.Move)) {
            throw ProblemKind.DIALOG_OPEN.because("The action was not done. " + describe());
        }
    }

    /** @param blank a page of the agent's own to draw in */
    byte[] picture(World blank, Rect shown, double scale) {
        String title = dialog.type().equals("beforeunload") ? "Leave this page?" : "This page says";
        String held = isPrompt() ? Mask.current().apply(text) : null;
        Card card = new Card(title, message(), held, BOX, FIELD, OK, canCancel() ? CANCEL : null);
        return Base64.getDecoder().decode(blank.inPage(CARD).draw(card, shown, scale));
    }

    private String message() {
        return LongText.shortened(Mask.current().apply(dialog.message()), MAX_MESSAGE_CHARS);
    }

    private boolean isPrompt() {
        return dialog.type().equals("prompt");
    }

    private boolean canCancel() {
        return !dialog.type().equals("alert");
    }
}
