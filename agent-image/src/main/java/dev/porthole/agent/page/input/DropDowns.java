package dev.porthole.agent.page.input;

import dev.porthole.agent.page.dom.Element;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A select's list is a window of the browser's own, which no screenshot shows. These have the page draw it instead. */
public record DropDowns(Action action) {
    private static final Set<String> OPENING_KEYS = Set.of(" ", "Enter", "F4");

    static void beforePress(Element pressed) {
        pressed.inPage().drawListInPage();
    }

    static void beforeKey(Element focused, Chord chord) {
        String key = chord.key().value();
        if (OPENING_KEYS.contains(key)
                || (key.startsWith("Arrow") && chord.modifiers().contains(Modifier.ALT))) {
            focused.inPage().drawListInPage();
        }
    }

    /** Opens a list again, in the page, that a script or another route has opened in the browser's window. */
    public @Nullable Void reopen(Element select) {
        action.finishing(select.world());
        select.inPage().focus();
        action.keyboard().press("Escape");
        select.afterFrames(1).drawListInPage();
        action.keyboard().press("Space");
        select.world().awaitFrames(2);
        return null;
    }
}
