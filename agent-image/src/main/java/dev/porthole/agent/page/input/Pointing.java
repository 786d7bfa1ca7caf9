package dev.porthole.agent.page.input;

import dev.porthole.agent.page.dom.DocumentScript;
import dev.porthole.agent.page.dom.Element;
import dev.porthole.agent.page.dom.Point;
import dev.porthole.agent.page.dom.World;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The mouse for a caller who sees only pictures: it goes to points, and its left button can stay down between requests. */
public record Pointing(Action action, Keys keys) {
    private static final int STEPS = 10;

    /** Kept with the tab's document, since a press ends with the page that got it. */
    private static final class Held {
        final Grip grip = new Grip();
        boolean moved;
    }

    public void click(Point at, Mouse.Button button, int count) {
        requireUp();
        if (button == Mouse.Button.LEFT) {
            elementAt(at).ifPresent(DropDowns::beforePress);
        }
        action.keyboard()
                .holdingKeys(
                        keys.plain(),
                        () -> new Clicking(action, button, count, keys.modifiers())
                                .click(new PointerTarget(null, at.x(), at.y())));
    }

    /** With the button down, this drags. */
    public void move(Point from, Point to) {
        World main = action.dom().main();
        Aim.checked(to, main);
        Held held = held();
        action.finishing(main);
        withKeys(() -> {
            if (held == null) {
                mouse().move(to);
                main.awaitFrames(1);
            } else {
                carry(held, List.of(from, to));
            }
        });
    }

    public void down(Point at) {
        requireUp();
        World main = action.dom().main();
        elementAt(at).ifPresent(DropDowns::beforePress);
        action.finishing(main);
        mouse().move(at);
        main.realm().memory().put(Held.class, new Held());
        mouse().down(at, Mouse.Button.LEFT, 1);
    }

    public void up(Point at) {
        World main = action.dom().main();
        if (!(main.realm().memory().remove(Held.class) instanceof Held held)) {
            throw ProblemKind.NOT_ACTIONABLE.because("The left button is not down in this page.");
        }
        action.maySubmit();
        action.finishingAt(at, main);
        held.grip.letGo(mouse(), at);
        main.awaitFrames(2);
    }

    public void drag(List<Point> path) {
        requireUp();
        World main = action.dom().main();
        path.forEach(point -> Aim.checked(point, main));
        action.begin(main);
        withKeys(() -> {
            Held held = new Held();
            try {
                mouse().move(path.getFirst());
                mouse().down(path.getFirst(), Mouse.Button.LEFT, 1);
                main.awaitFrames(1);
                carry(held, path);
            } catch (Problem e) {
                held.grip.cancel(main.tab(), path.getFirst());
                throw e;
            }
            action.finishing(main);
            held.grip.letGo(mouse(), path.getLast());
        });
        main.awaitFrames(2);
    }

    /** True when what lies there can go no further that way. */
    public boolean scroll(Point at, double x, double y) {
        AtomicBoolean atEnd = new AtomicBoolean();
        withKeys(() -> atEnd.set(new Scrolling(action, keys.modifiers())
                .scroll(at, new Scrolling.Distance(x, y, false))
                .atEnd()));
        return atEnd.get();
    }

    private void carry(Held held, List<Point> path) {
        World main = action.dom().main();
        Runnable stopIntercepting = held.grip.intercept(main.tab());
        try {
            Point at = path.getFirst();
            // A line that is drawn point by point needs no steps between them.
            int steps = Math.ceilDiv(STEPS, path.size() - 1);
            for (Point next : path.subList(1, path.size())) {
                if (!held.moved && !next.equals(at)) {
                    held.moved = true;
                    Element source = elementAt(at).orElse(null);
                    World world = source == null ? main : source.world();
                    world.inPage().watchDrag(List.of(new DocumentScript.DragEnd(source, at)));
                    at = held.grip.setOff(mouse(), world, at, next);
                }
                held.grip.travel(mouse(), main, at, next, steps);
                at = next;
            }
            Grip.awaitRest(main);
            held.grip.linger(mouse(), main, at);
        } finally {
            stopIntercepting.run();
        }
    }

    private Optional<Element> elementAt(Point at) {
        return action.dom().elementAt(Aim.checked(at, action.dom().main()));
    }

    private @Nullable Held held() {
        return (Held) action.dom().main().realm().memory().get(Held.class);
    }

    private void requireUp() {
        if (held() != null) {
            throw ProblemKind.NOT_ACTIONABLE.because("The left button is still down. Release it with left_mouse_up.");
        }
    }

    private void withKeys(Runnable work) {
        action.keyboard().holdingKeys(keys.all(), work);
    }

    private Mouse mouse() {
        return new Mouse(action.dom().tab(), action.dom().deadline(), keys.modifiers());
    }
}
