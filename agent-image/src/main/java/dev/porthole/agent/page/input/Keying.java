package dev.porthole.agent.page.input;

import dev.porthole.agent.page.dom.Dom;
import dev.porthole.agent.page.dom.Element;
import dev.porthole.agent.page.dom.ElementScript;
import dev.porthole.agent.page.dom.TypingListeners;
import dev.porthole.agent.support.Deadline;
import dev.porthole.common.ProblemKind;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The keyboard for a caller who sees only pictures: it names no element, and all goes where the focus is. */
public record Keying(Action action) {
    /** As a desktop repeats a key that is held. */
    private static final long FIRST_REPEAT_MILLIS = 500;

    private static final long REPEAT_MILLIS = 40;

    /** What goes to one field, or the key that may lead to the next. */
    private static final Pattern PIECE = Pattern.compile("[^\\t\\n]+|[\\t\\n]");

    private static final Pattern CHARACTER = Pattern.compile("\\X");

    public void press(Keys keys, int times) {
        DropDowns.beforeKey(action.dom().focus().element(), keys.chord());
        action.keyboard().holdingKeys(keys.besideChord(), () -> new Pressing(action).press(null, keys.chord(), times));
    }

    public void hold(Keys keys, long millis) {
        Element focused = action.dom().focus().element();
        Chord chord = keys.chord();
        DropDowns.beforeKey(focused, chord);
        focused.inPage().noteTarget();
        action.finishing(focused.world());
        List<Key> down = keys.plain().isEmpty()
                ? keys.all()
                : Stream.of(
                                chord.modifiers().stream().map(Modifier::key).toList(),
                                keys.besideChord(),
                                List.of(chord.key()))
                        .flatMap(List::stream)
                        .toList();
        action.keyboard().holdingKeys(down, () -> {
            Deadline release = action.dom().deadline().atMost(millis);
            release.pause(FIRST_REPEAT_MILLIS);
            while (!release.passed()) {
                action.keyboard().repeat(chord);
                release.pause(REPEAT_MILLIS);
            }
        });
    }

    /** The part of a text that goes to what has the focus now. A tab or a line break may move the focus, or leave the page. */
    public static String nextPiece(Dom dom, String text) {
        return dom.focus().element().inPage().keyUse() == ElementScript.KeyUse.LINES
                ? text
                : PIECE.matcher(text).results().findFirst().orElseThrow().group();
    }

    /** Types a {@link #nextPiece}. False when no field has the focus, and it went to the page's own listeners. */
    public boolean type(String piece) {
        Element focused = action.dom().focus().element();
        ElementScript.KeyUse use = focused.inPage().keyUse();
        if (use != ElementScript.KeyUse.LINES && (piece.equals("\t") || piece.equals("\n"))) {
            press(Keys.parse("text", piece.equals("\t") ? "Tab" : "Enter"), 1);
        } else if (use == ElementScript.KeyUse.LINE || use == ElementScript.KeyUse.LINES) {
            if (focused.inPage().hasSelected(piece)) {
                // The field would look unchanged, as if it had refused the text.
                press(Keys.parse("text", "Backspace"), 1);
            }
            new Typing(action).type(null, new Typing.Text(piece, 0, false, false));
        } else {
            strike(focused, piece, use);
            return use == ElementScript.KeyUse.CHOICE;
        }
        return true;
    }

    private void strike(Element focused, String piece, ElementScript.KeyUse use) {
        if (use == ElementScript.KeyUse.NONE && !new TypingListeners(focused.world()).exist()) {
            throw ProblemKind.NOT_ACTIONABLE.because("No field has the focus. Click one first.");
        }
        action.begin(focused.world());
        CHARACTER.matcher(piece).results().forEach(character -> {
            if (character.end() == piece.length()) {
                action.finishing(focused.world());
            }
            action.keyboard().type(character.group());
        });
    }
}
