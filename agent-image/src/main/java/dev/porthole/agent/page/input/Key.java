package dev.porthole.agent.page.input;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A key of a US keyboard.
 *
 * @param value what the page gets as {@code event.key}
 * @param text what it types; empty for a key that types nothing
 * @param shifted whether it takes Shift to type that
 */
public record Key(String value, String code, int keyCode, String text, boolean shifted) {
    private static final Map<String, Key> BY_CHARACTER = new HashMap<>();
    private static final Map<String, Key> BY_NAME = new HashMap<>();

    /** Each mark, and its X11 name where that is not its key's code. */
    private static final String X11_MARKS =
            "!exclam \"quotedbl #numbersign $dollar %percent &ampersand 'apostrophe (parenleft )parenright "
                    + "*asterisk +plus :colon <less >greater ?question @at ^asciicircum _underscore `grave {braceleft |bar }braceright ~asciitilde";

    static {
        for (char letter = 'A'; letter <= 'Z'; letter++) {
            printing("Key" + letter, letter, "" + Character.toLowerCase(letter) + letter);
        }
        for (int digit = 0; digit <= 9; digit++) {
            printing("Digit" + digit, '0' + digit, "" + digit + ")!@#$%^&*(".charAt(digit));
        }
        printing("Space", 32, " ");
        printing("Semicolon", 186, ";:");
        printing("Equal", 187, "=+");
        printing("Comma", 188, ",<");
        printing("Minus", 189, "-_");
        printing("Period", 190, ".>");
        printing("Slash", 191, "/?");
        printing("Backquote", 192, "`~");
        printing("BracketLeft", 219, "[{");
        printing("Backslash", 220, "\\|");
        printing("BracketRight", 221, "]}");
        printing("Quote", 222, "'\"");
        name(new Key("Enter", "Enter", 13, "\r", false), "Return", "Linefeed");
        name(new Key("Enter", "NumpadEnter", 13, "\r", false), "KP_Enter");
        for (int digit = 0; digit <= 9; digit++) {
            onKeypad("Numpad" + digit, 96 + digit, "" + digit, "KP_" + digit);
        }
        onKeypad("NumpadMultiply", 106, "*", "KP_Multiply");
        onKeypad("NumpadAdd", 107, "+", "KP_Add");
        onKeypad("NumpadSubtract", 109, "-", "KP_Subtract");
        onKeypad("NumpadDecimal", 110, ".", "KP_Decimal");
        onKeypad("NumpadDivide", 111, "/", "KP_Divide");
        for (String pair : X11_MARKS.split(" ", -1)) {
            name(requireNonNull(BY_CHARACTER.get(pair.substring(0, 1))), pair.substring(1));
        }
        name(new Key("Shift", "ShiftLeft", 16, "", false), "Shift_L");
        name(new Key("Control", "ControlLeft", 17, "", false), "Ctrl", "ControlOrMeta", "Control_L");
        name(new Key("Alt", "AltLeft", 18, "", false), "Option", "Alt_L");
        name(new Key("Meta", "MetaLeft", 91, "", false), "Cmd", "Command", "Super", "Win", "Meta_L", "Super_L");
        name(new Key("Shift", "ShiftRight", 16, "", false), "Shift_R");
        name(new Key("Control", "ControlRight", 17, "", false), "Control_R");
        name(new Key("Alt", "AltRight", 18, "", false), "Alt_R");
        name(new Key("Meta", "MetaRight", 92, "", false), "Meta_R", "Super_R");
        silent("Backspace", 8);
        silent("Tab", 9);
        silent("Pause", 19);
        silent("CapsLock", 20);
        silent("Escape", 27, "Esc");
        silent("PageUp", 33, "Prior");
        silent("PageDown", 34, "Next");
        silent("End", 35);
        silent("Home", 36);
        silent("ArrowLeft", 37, "Left");
        silent("ArrowUp", 38, "Up");
        silent("ArrowRight", 39, "Right");
        silent("ArrowDown", 40, "Down");
        silent("Insert", 45);
        silent("Delete", 46, "Del");
        silent("ContextMenu", 93, "Menu");
        silent("PrintScreen", 44, "Print");
        silent("NumLock", 144);
        silent("ScrollLock", 145);
        IntStream.rangeClosed(1, 24).forEach(number -> silent("F" + number, 111 + number));
    }

    /** The key that types this character, if a US keyboard has one. */
    static Optional<Key> typing(String character) {
        return Optional.ofNullable(BY_CHARACTER.get(character));
    }

    /** A character, or a name or code in any case. */
    static Optional<Key> named(String name) {
        boolean character = name.codePointCount(0, name.length()) == 1 && !Character.isISOControl(name.charAt(0));
        return character
                ? typing(name).or(() -> Optional.of(new Key(name, "", 0, name, false)))
                : Optional.ofNullable(BY_NAME.get(plain(name)));
    }

    /** X11 writes Page_Down for PageDown. */
    private static String plain(String name) {
        return name.replace("_", "").toLowerCase(Locale.ROOT);
    }

    /** As {@code event.location} gives it. */
    int location() {
        if (code.startsWith("Numpad")) {
            return 3;
        }
        return code.equals(value + "Left") ? 1 : code.equals(value + "Right") ? 2 : 0;
    }

    /** The same key with Shift held, or not. */
    Key withShift(boolean shift) {
        return BY_CHARACTER.values().stream()
                .filter(other -> other.code.equals(code) && other.shifted == shift)
                .findFirst()
                .orElse(this);
    }

    private static void printing(String code, int keyCode, String characters) {
        for (int i = characters.length() - 1; i >= 0; i--) {
            String character = characters.substring(i, i + 1);
            Key key = new Key(character, code, keyCode, character, i == 1);
            BY_CHARACTER.put(character, key);
            BY_NAME.put(code.toLowerCase(Locale.ROOT), key);
        }
    }

    private static void onKeypad(String code, int keyCode, String character, String alias) {
        name(new Key(character, code, keyCode, character, false), alias);
    }

    private static void silent(String name, int keyCode, String... aliases) {
        name(new Key(name, name, keyCode, "", false), aliases);
    }

    private static void name(Key key, String... aliases) {
        Stream.concat(Stream.of(key.value, key.code), Stream.of(aliases))
                .map(Key::plain)
                // The name "_" comes to nothing, and an empty name is no key.
                .filter(name -> !name.isEmpty())
                .forEach(name -> BY_NAME.putIfAbsent(name, key));
    }
}
