package dev.porthole.agent.human.view;

import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.support.Deadline;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One viewer's input, on its way to the page. Each event waits for the one before it, or a key could overtake the click
 * that chose its field. Moves that arrive meanwhile become one.
 */
final class InputQueue {
    private static final Logger LOG = LoggerFactory.getLogger(InputQueue.class);
    private static final int MAX_EVENTS = 4_096;
    private static final int MAX_CHARACTERS = 2_000_000;

    /** A page that takes longer over an event is stuck, and must not hold up the tab that the person turns to. */
    private static final long PATIENCE_MILLIS = 2_000;

    private sealed interface Entry {
        int characters();
    }

    /** Input stays with the tab that the person saw, even when another has come to the front since. */
    private record Input(Tab tab, InputEvent event) implements Entry {
        @Override
        public int characters() {
            return event instanceof InputEvent.Text text ? text.text().length() : 0;
        }
    }

    /** What takes several steps, and must keep its place among the input. */
    private record Work(int characters, Runnable run) implements Entry {}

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
        Optional<InputEvent> merged = waiting.peekLast() instanceof Input last && last.tab.equals(tab)
                ? last.event.merge(event)
                : Optional.empty();
        Entry entry = new Input(tab, merged.orElse(event));
        if (merged.isPresent()) {
            waiting.removeLast();
        } else {
            requireRoom(entry.characters());
        }
        letGo = switch (event) {
            case InputEvent.Mouse mouse ->
                (mouse.buttons() & 1) == 0 ? null : new Input(tab, new InputEvent.Mouse("up", mouse.at(), 0, 0, 0, 0));
            case InputEvent.Touch touch ->
                touch.isDown() ? new Input(tab, new InputEvent.Touch("cancel", touch.at())) : null;
            default -> letGo;
        };
        enqueue(entry);
    }

    /** Work that is input for that tab, and holds so many characters. */
    void add(Tab tab, int size, Runnable work) {
        add(size, () -> deliver(tab, work));
    }

    synchronized void add(int size, Runnable work) {
        requireRoom(size);
        enqueue(new Work(size, work));
    }

    /** For the agent's own work, which is never refused. */
    synchronized void then(Runnable work) {
        enqueue(new Work(0, work));
    }

    /** A person who leaves in the middle of a drag does not leave the button down. */
    synchronized void finish() {
        if (letGo != null) {
            enqueue(letGo);
        }
    }

    private void requireRoom(int more) {
        if (waiting.size() >= MAX_EVENTS || characters + more > MAX_CHARACTERS) {
            throw ProblemKind.TOO_LARGE.because(
                    "Input is arriving faster than the page takes it. Wait for the page to catch up.");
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
            try {
                switch (entry) {
                    case Input(Tab tab, InputEvent event) ->
                        deliver(
                                tab,
                                () -> tab.await(
                                        event.sendTo(tab.session()),
                                        Deadline.inMillis(PATIENCE_MILLIS),
                                        "the page to take input"));
                    case Work work -> work.run.run();
                }
            } catch (Problem heldUp) {
                // A dialog, a crash or a closed tab. The viewer's state shows each of them.
            } catch (RuntimeException e) {
                LOG.error("A person's input failed", e);
            }
        }
    }

    private void deliver(Tab tab, Runnable input) {
        if (tab.state().now().dialog() == null) {
            controls.entered(tab).join();
            input.run();
        }
    }
}
