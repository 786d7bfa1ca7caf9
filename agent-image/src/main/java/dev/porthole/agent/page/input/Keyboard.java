package dev.porthole.agent.page.input;

import dev.porthole.agent.chromium.cdp.CdpInput;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.support.Deadline;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Real key events. Each method returns once the page has handled them. */
public record Keyboard(Tab tab, Deadline deadline) {
    public void press(String chord) {
        press(Chord.parse(chord));
    }

    void press(Chord chord) {
        holding(chord.modifiers(), () -> await(stroke(chord.key(), chord.modifiers())));
    }

    /** One character as its key, or as an input method gives it where there is no such key. */
    void type(String character) {
        Key.typing(character).ifPresentOrElse(key -> await(stroke(key, List.of())), () -> compose(character));
    }

    /** Keys that follow one another without waiting for the page's answer to each. */
    void typeAll(List<Key> keys) {
        await(CompletableFuture.allOf(
                keys.stream().map(key -> stroke(key, List.of())).toArray(CompletableFuture<?>[]::new)));
    }

    /** Text that arrives whole, as from an input method. */
    void insert(String text) {
        tab.call(deadline, "Input.insertText", "text", text);
    }

    /** An event that types and does nothing. */
    void releaseNothing() {
        await(send(false, new Key("Unidentified", "", 0, "", false), 0, ""));
    }

    void holding(List<Modifier> modifiers, Runnable work) {
        holdingKeys(modifiers.stream().map(Modifier::key).toList(), work);
    }

    void holdingKeys(List<Key> keys, Runnable work) {
        List<Key> held = new ArrayList<>();
        try {
            for (Key key : keys) {
                held.add(key);
                List<Modifier> modifiers = new Keys(held).modifiers();
                await(send(true, key, bits(key, modifiers), textOf(key, modifiers)));
            }
            work.run();
        } finally {
            while (!held.isEmpty()) {
                Key released = held.removeLast();
                var _ = send(false, released, bits(released, new Keys(held).modifiers()), "");
            }
        }
    }

    /** What a key that is being held sends again and again. A modifier does not. */
    void repeat(Chord chord) {
        Key key = chord.key();
        if (Modifier.of(key).isEmpty()) {
            await(new CdpInput(tab.session())
                    .repeatKey(
                            key.value(),
                            key.code(),
                            key.keyCode(),
                            key.location(),
                            textOf(key, chord.modifiers()),
                            bits(key, chord.modifiers())));
        }
    }

    /** A list that filters on key events must hear of these characters too. */
    private void compose(String character) {
        Key unidentified = new Key("Unidentified", "", 229, "", false);
        await(send(true, unidentified, 0, ""));
        insert(character);
        await(send(false, unidentified, 0, ""));
    }

    private CompletableFuture<?> stroke(Key key, List<Modifier> held) {
        int bits = bits(key, held);
        return CompletableFuture.allOf(send(true, key, bits, textOf(key, held)), send(false, key, bits, ""));
    }

    private static int bits(Key key, List<Modifier> held) {
        return Modifier.bits(held) | (key.shifted() ? Modifier.bits(List.of(Modifier.SHIFT)) : 0);
    }

    private static String textOf(Key key, List<Modifier> held) {
        return held.stream().allMatch(Modifier.SHIFT::equals) ? key.text() : "";
    }

    private CompletableFuture<?> send(boolean down, Key key, int modifiers, String text) {
        return new CdpInput(tab.session())
                .key(down, key.value(), key.code(), key.keyCode(), key.location(), text, modifiers);
    }

    private void await(CompletableFuture<?> event) {
        tab.await(event, deadline, "the page to handle a key (a script may be keeping it busy)");
    }
}
