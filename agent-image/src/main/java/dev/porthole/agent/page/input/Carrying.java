package dev.porthole.agent.page.input;

import dev.porthole.agent.page.dom.Element;
import dev.porthole.agent.page.dom.Point;
import dev.porthole.agent.page.dom.Rect;
import dev.porthole.agent.page.dom.World;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes what a drag holds onto an element. Browsers and libraries scroll while something is held near an edge, which
 * would slide a neighbour under the pointer. The target is then scrolled to the middle, and approached again.
 */
final class Carrying {
    private static final int APPROACHES = 8;

    /** How many of {@link Aim}'s attempts try each way to scroll the target from under what covers it. */
    private static final int AIMS = 7;

    private final Grip grip;
    private final Mouse mouse;
    private final World home;
    private final Element target;
    private final List<Element> frames;
    private final @Nullable Point listStep;

    /**
     * @param home the document in which the drag starts
     * @param listStep for a list that is being sorted, the length of an item, in the direction of the drag
     */
    Carrying(Grip grip, Mouse mouse, World home, Element target, @Nullable Point listStep) {
        this.grip = grip;
        this.mouse = mouse;
        this.home = home;
        this.target = target;
        this.frames = target.world().owners();
        this.listStep = listStep;
    }

    /** Call before the press. Empty when the source and the target do not fit on the screen together. */
    Optional<Point> goalInView() {
        watch();
        // A list needs the pointer just past the item's middle, which may be cut off.
        return aim(0).filter(point -> listStep == null || isMiddle(point)).map(this::pastMiddle);
    }

    /** Gives where to let go. */
    Point carry(Point from, @Nullable Point goalInView) {
        if (goalInView != null) {
            grip.arrive(mouse, home, from, goalInView, target.world());
            if (!slid()) {
                return goalInView;
            }
        }
        for (int i = 0; i < APPROACHES; i++) {
            Point shown = show();
            Optional<Point> reached = listStep == null ? reach(shown, shown) : reachItem(shown, listStep);
            if (reached.isPresent()) {
                return reached.get();
            }
        }
        throw target.cannot(
                "keeps scrolling away from the pointer. The drag was given up, and may have moved something");
    }

    /** Where a list puts an item depends on the side from which it comes, so the pointer starts from the item before. */
    private Optional<Point> reachItem(Point shown, Point step) {
        Point before = new Point(shown.x() - step.x(), shown.y() - step.y());
        grip.linger(mouse, home, before);
        Grip.awaitRest(target.world());
        return reach(before, pastMiddle(middleOf(target.reveal())));
    }

    /** Empty when the target has slid away meanwhile. */
    private Optional<Point> reach(Point from, Point goal) {
        watch();
        grip.arrive(mouse, home, from, goal, target.world());
        return slid() ? Optional.empty() : Optional.of(goal);
    }

    private void watch() {
        target.inPage().watchTarget(listStep != null);
        frames.forEach(frame -> frame.inPage().watchTarget(false));
    }

    private boolean slid() {
        return Stream.concat(Stream.of(target), frames.stream())
                .anyMatch(each -> each.world().inPage().targetSlid());
    }

    /** What a library carries would itself cover the target, so only an HTML drag looks for a free spot. */
    private Point show() {
        target.inPage().centre();
        target.reveal();
        for (int attempt = 0; grip.carriesData() && attempt < AIMS; attempt++) {
            Optional<Point> free = aim(attempt);
            if (free.isPresent()) {
                return free.get();
            }
            home.awaitFrames(1);
        }
        return middleOf(target.box());
    }

    private Optional<Point> aim(int attempt) {
        try {
            return Optional.of(Aim.at(target, attempt, false).point());
        } catch (Problem e) {
            if (e.kind() != ProblemKind.NOT_ACTIONABLE) {
                throw e;
            }
            return Optional.empty();
        }
    }

    private boolean isMiddle(Point point) {
        Rect box = target.box();
        return box.middleWithin(box).distanceTo(point) < 1;
    }

    private Point middleOf(Rect box) {
        World main = frames.isEmpty() ? target.world() : frames.getLast().world();
        return box.middleWithin(main.inPage().viewport());
    }

    /** A list puts an item before or after another by the half of it that the pointer is in. */
    private Point pastMiddle(Point middle) {
        if (listStep == null) {
            return middle;
        }
        Rect item = target.box();
        return Math.abs(listStep.x()) > Math.abs(listStep.y())
                ? new Point(middle.x() + Math.signum(listStep.x()) * Math.min(item.width() / 8, 4), middle.y())
                : new Point(middle.x(), middle.y() + Math.signum(listStep.y()) * Math.min(item.height() / 8, 4));
    }
}
