package dev.porthole.agent.page.computer;

import dev.porthole.agent.page.input.Chord;
import dev.porthole.agent.support.schema.Json;
import java.util.stream.Collectors;

/** The browser's own shortcuts, which keys that are sent to a page never reach. */
final class Shortcuts {
    enum Meaning {
        RELOAD,
        BACK,
        FORWARD,
        /** It works on a part of the browser's window that the picture does not have. */
        WINDOW,
        NONE
    }

    private Shortcuts() {}

    static Meaning of(Chord chord) {
        return switch (nameOf(chord)) {
            case "F5", "Control+F5", "Control+r", "Control+Shift+R" -> Meaning.RELOAD;
            case "Alt+ArrowLeft" -> Meaning.BACK;
            case "Alt+ArrowRight" -> Meaning.FORWARD;
            case "Control+l",
                    "Control+t",
                    "Control+n",
                    "Control+w",
                    "Control+f",
                    "Control+Tab",
                    "Control++",
                    "Control+=",
                    "Control+-",
                    "F12" -> Meaning.WINDOW;
            default -> Meaning.NONE;
        };
    }

    static String nameOf(Chord chord) {
        return chord.modifiers().stream()
                        .sorted()
                        .map(it -> Json.nameOf(it) + "+")
                        .collect(Collectors.joining())
                + chord.key().value();
    }
}
