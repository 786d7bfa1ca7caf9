package dev.porthole.agent.page.input;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.porthole.common.ProblemKind;
import java.util.List;

/** Keys that are down together, in the order in which they go down. Unlike in a {@link Chord}, any key may be held. */
public record Keys(List<Key> all) {
    public static final Keys NONE = new Keys(List.of());

    private static final int MAX_KEYS = 8;

    /** Reads {@code ctrl+shift}, {@code Page_Down} or {@code ctrl++}. */
    public static Keys parse(String field, String combination) {
        // A plus that starts a name is the key of that name.
        return named(field, List.of(combination.split("(?<=[^+])\\+", -1)));
    }

    public static Keys named(String field, List<String> names) {
        if (names.size() > MAX_KEYS) {
            throw ProblemKind.INVALID_REQUEST.because("Field '" + field + "' has more than " + MAX_KEYS + " keys.");
        }
        return new Keys(names.stream()
                .map(
                        name -> Key.named(name)
                                .orElseThrow(
                                        () -> ProblemKind.INVALID_REQUEST.because(
                                                "Field '" + field + "': " + TextNode.valueOf(name)
                                                        + " is no key. Give a character, or a name such as Enter, Escape, Down or ctrl. For text, use the action 'type'.")))
                .distinct()
                .toList());
    }

    public List<Modifier> modifiers() {
        return all.stream().flatMap(key -> Modifier.of(key).stream()).distinct().toList();
    }

    /** Those that are no modifiers. */
    List<Key> plain() {
        return all.stream().filter(key -> Modifier.of(key).isEmpty()).toList();
    }

    /** The last key that is no modifier, with the modifiers. Of modifiers alone, the last is the key. */
    public Chord chord() {
        List<Modifier> modifiers = modifiers();
        return plain().isEmpty()
                ? Chord.of(modifiers.subList(0, modifiers.size() - 1), all.getLast())
                : Chord.of(modifiers, plain().getLast());
    }

    /** What is held around the {@link #chord}. */
    List<Key> besideChord() {
        return plain().subList(0, Math.max(0, plain().size() - 1));
    }
}
