package dev.porthole.agent.human.view;

import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.support.Deadline;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One viewer's input, on its way to the page. Each event waits for the one before it, or a key could overtake the click
 * that chose its field. Moves that arrive meanwhile become one.
 */
final class InputQueue {
    private static final int MAX_EVENTS = 4_096;
    private static final int MAX_CHARACTERS = 2_000_000;

    /** A page that takes longer over an event is stuck, and must not hold up the tab that the person turns to. */
    private static final long PATIENCE_MILLIS = 2_000;

    /** Input stays with the tab that the person saw, even when another has come to the front since. */
    private record Entry(Tab tab, InputEvent event) {
        int characters() {
            return event instanceof InputEvent.Text text ? text.text().length() : 0;
        }
    }

    private final ControlScript controls;
    private final Deque<Entry> waiting = new ArrayDeque<>();
    private int characters;
    private boolean draining;

    /** What would let go of the mouse button or finger that is down. */
    private @Nullable Entry letGo;

    InputQueue(ControlScript controls) {
        this.controls = controls;
    }

    synchronized void add(Tab tab, InputEvent event) {
        Entry last = waiting.peekLast();
        Optional<InputEvent> merged = last != null && last.tab.equals(tab) ? last.event.merge(event) : Optional.empty();
        Entry entry = new Entry(tab, merged.orElse(event));
        if (merged.isPresent()) {
            waiting.removeLast();
        } else if (waiting.size() >= MAX_EVENTS || characters + entry.characters() > MAX_CHARACTERS) {
            throw ProblemKind.TOO_LARGE.because("Input is arriving faster than the page takes it.");
        }
        letGo = switch (event) {
            case InputEvent.Mouse mouse ->
                (mouse.buttons() & 1) == 0 ? null : new Entry(tab, new InputEvent.Mouse("up", mouse.at(), 0, 0, 0, 0));
            case InputEvent.Touch touch ->
                touch.isDown() ? new Entry(tab, new InputEvent.Touch("cancel", touch.at())) : null;
            default -> letGo;
        };
        enqueue(entry);
    }

    /** A person who leaves in the middle of a drag does not leave the button down. */
    synchronized void finish() {
        if (letGo != null) {
            enqueue(letGo);
        }
    }

    private void enqueue(Entry entry) {
        waiting.addLast(entry);
        characters += entry.characters();
        if (!draining) {
            draining = true;
            Thread.ofVirtual().name("viewer-input").start(this::drain);
        }
    }

    private synchronized @Nullable Entry next() {
        Entry entry = waiting.pollFirst();
        draining = entry != null;
        characters -= entry == null ? 0 : entry.characters();
        return entry;
    }

    private void drain() {
        for (Entry entry = next(); entry != null; entry = next()) {
            Tab tab = entry.tab;
            try {
                if (tab.state().now().dialog() == null) {
                    controls.entered(tab).join();
                    tab.await(
                            entry.event.sendTo(tab.session()),
                            Deadline.inMillis(PATIENCE_MILLIS),
                            "the page to take input");
                }
            } catch (Problem heldUp) {
                // A dialog, a crash or a closed tab. The viewer's state shows each of them.
            }
        }
    }
}
