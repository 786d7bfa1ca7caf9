package dev.porthole.agent.page.input;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.util.ArrayList;
import java.util.List;

/** A key, and the modifiers that are held for it. */
public record Chord(List<Modifier> modifiers, Key key) {
    /** Reads {@code Enter}, {@code a}, {@code Control+Shift+z} or {@code Control++}. */
    public static Chord parse(String text) {
        int split = text.lastIndexOf('+', text.length() - 2);
        List<Modifier> modifiers = new ArrayList<>();
        if (split >= 0) {
            for (String name : text.substring(0, split).split("\\+", -1)) {
                modifiers.add(Modifier.of(key(name)).orElseThrow(() -> invalid(name, "is no modifier")));
            }
        }
        return of(modifiers, key(text.substring(split + 1)));
    }

    static Chord of(List<Modifier> modifiers, Key named) {
        Key key = named;
        if (modifiers.contains(Modifier.SHIFT)) {
            key = key.withShift(true);
        } else if (!modifiers.isEmpty() && key.code().startsWith("Key")) {
            // Control+A is how people write the shortcut. They do not mean Shift.
            key = key.withShift(false);
        }
        return new Chord(modifiers.stream().distinct().toList(), key);
    }

    private static Key key(String name) {
        return Key.named(name).orElseThrow(() -> invalid(name, "is no key"));
    }

    private static Problem invalid(String name, String complaint) {
        return ProblemKind.INVALID_REQUEST.because(
                "Field 'key': " + TextNode.valueOf(name) + " " + complaint
                        + ". Give a character or a name such as Enter, Tab, Escape or ArrowDown, after any of Control+, Shift+, Alt+ and Meta+. For text, use /type.");
    }
}
