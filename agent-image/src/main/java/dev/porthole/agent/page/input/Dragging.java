package dev.porthole.agent.page.input;

import static java.util.Objects.requireNonNullElse;

import dev.porthole.agent.page.dom.DocumentScript;
import dev.porthole.agent.page.dom.Dom;
import dev.porthole.agent.page.dom.Element;
import dev.porthole.agent.page.dom.HiddenStructure;
import dev.porthole.agent.page.dom.Point;
import dev.porthole.agent.page.dom.World;
import dev.porthole.agent.support.Deadline;
import dev.porthole.common.ProblemKind;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Drags from one place to another, and checks that the page took it. */
public final class Dragging {
    /** The browser may answer for a drop before the page has it, and the page may ask its server. */
    private static final long DROP_MILLIS = 1_000;

    private record End(World world, @Nullable Element element, Point point) {
        DocumentScript.DragEnd place() {
            return new DocumentScript.DragEnd(element, point);
        }
    }

    private final Action action;
    private final Dom dom;
    private final Mouse mouse;
    private final Grip grip = new Grip();

    public Dragging(Action action) {
        this.action = action;
        this.dom = action.dom();
        this.mouse = new Mouse(dom);
    }

    /** Gives false when the page took the drag and shows no change, and else nothing. */
    public @Nullable Boolean drag(PointerTarget from, PointerTarget to) {
        // The target first, so that nothing is picked up that cannot be put down.
        End target = end(to, (element, attempt) -> Aim.at(element, attempt, false));
        End source = end(from, (element, attempt) -> Aim.hover(element, attempt, true, mouse));
        long requests = dom.tab().traffic().begun();
        if (inOneDocument(source, target)) {
            source.world.inPage().watchDrag(List.of(source.place(), target.place()));
        } else {
            Stream.of(source, target).forEach(end -> end.world.inPage().watchDrag(List.of(end.place())));
        }
        Point listStep = source.element != null && target.element != null && inOneDocument(source, target)
                ? source.element.inPage().beginSorting(target.element)
                : null;
        Runnable stopIntercepting = grip.intercept(dom.tab());
        boolean released = false;
        boolean pickedUp;
        try {
            Point goal = carry(source, target, listStep);
            pickedUp = grip.carriesData() || source.world.inPage().isPickedUp();
            action.finishing(target.world);
            released = true;
            release(goal, target);
        } finally {
            if (!released) {
                grip.cancel(dom.tab(), source.point);
            }
            stopIntercepting.run();
        }
        if (movesAnEnd(source, target)) {
            if (listStep != null && target.world.inPage().missedInList()) {
                throw ProblemKind.NOT_ACTIONABLE.because(
                        "The list put the item elsewhere than next to its target. Take a snapshot to see the new order.");
            }
            return null;
        }
        if (listStep != null
                || (!pickedUp && dom.tab().traffic().begun() == requests && !mayTakeUnseen(source, target))) {
            throw ProblemKind.NOT_ACTIONABLE.because(
                    "The drag was made, and nothing moved. The element may not be draggable, or only by a handle.");
        }
        boolean mayHaveWorked = isPicture(source)
                || Stream.of(source, target).anyMatch(end -> end.world.inPage().pageChanged());
        return mayHaveWorked ? null : false;
    }

    private static boolean inOneDocument(End one, End other) {
        return one.world.realm().equals(other.world.realm());
    }

    private boolean movesAnEnd(End source, End target) {
        Deadline soon = dom.deadline().atMost(DROP_MILLIS);
        // Until what was carried has slid back, the page only seems to have changed.
        Grip.awaitRest(source.world);
        while (!source.world.afterFrames(1).dragMoved()
                && !target.world.inPage().dragMoved()) {
            if (soon.passed() || isPicture(source)) {
                return false;
            }
        }
        return true;
    }

    private boolean mayTakeUnseen(End source, End target) {
        return isPicture(source)
                || Stream.of(source, target).anyMatch(end -> {
                    new HiddenStructure(end.world).findListeners();
                    return elementOf(end)
                            .filter(element -> element.inPage().takesDrags())
                            .isPresent();
                });
    }

    private boolean isPicture(End end) {
        return elementOf(end).filter(element -> element.inPage().isPicture()).isPresent();
    }

    private Optional<Element> elementOf(End end) {
        return Optional.ofNullable(end.element).or(() -> dom.elementAt(end.point));
    }

    private End end(PointerTarget spot, BiFunction<Element, Integer, Aim> aiming) {
        if (spot.element() == null) {
            return new End(dom.main(), null, Aim.checked(spot.point(), dom.main()));
        }
        Aim aim = dom.on(spot.element(), aiming);
        return new End(aim.surface().world(), aim.surface(), aim.point());
    }

    /** Gives where to let go. */
    private Point carry(End source, End target, @Nullable Point listStep) {
        if (target.element == null) {
            grip.arrive(mouse, source.world, pickUp(source, target.point), target.point, target.world);
            return target.point;
        }
        Carrying carrying = new Carrying(grip, mouse, source.world, target.element, listStep);
        Point goal = carrying.goalInView().orElse(null);
        return carrying.carry(pickUp(source, goal), goal);
    }

    private Point pickUp(End source, @Nullable Point visibleGoal) {
        action.begin(source.world);
        mouse.move(source.point);
        mouse.down(source.point, Mouse.Button.LEFT, 1);
        source.world.awaitFrames(1);
        Point heading = requireNonNullElse(visibleGoal, new Point(source.point.x() + 20, source.point.y()));
        return grip.setOff(mouse, source.world, source.point, heading);
    }

    private void release(Point goal, End target) {
        grip.letGo(mouse, goal);
        if (!grip.carriesData()) {
            target.world.awaitFrames(1);
            return;
        }
        target.world.awaitFrames(2);
        Deadline arrival = dom.deadline().atMost(DROP_MILLIS);
        while (target.element != null && !target.world.inPage().wasDropped()) {
            if (arrival.passed()) {
                throw target.element.cannot("did not accept the drop");
            }
            target.world.awaitFrames(1);
        }
        if (target.element != null && target.world.inPage().droppedOffTarget()) {
            throw target.element.cannot("scrolled away at the last moment, and the drop landed beside it");
        }
    }
}
