package dev.porthole.agent.page.input;

import static java.util.Objects.requireNonNull;

import dev.porthole.agent.page.dom.Element;
import dev.porthole.agent.page.dom.ElementScript.Aimed;
import dev.porthole.agent.page.dom.ElementScript.Aiming;
import dev.porthole.agent.page.dom.ElementScript.Alignment;
import dev.porthole.agent.page.dom.Findable;
import dev.porthole.agent.page.dom.Point;
import dev.porthole.agent.page.dom.Rect;
import dev.porthole.agent.page.dom.World;
import dev.porthole.common.ProblemKind;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A point at which the mouse reaches an element, through every frame around it.
 *
 * @param surface what takes the mouse: the element, or the label or thumb that is drawn for it
 * @param inFrame the point in the element's own viewport
 * @param point the point in the tab's viewport
 */
record Aim(Element surface, Point inFrame, Point point) {
    /** A fixed banner may cover one place and not the next. After each scroll comes an attempt that lets it arrive. */
    private static final List<Alignment> ALIGNMENTS = List.of(Alignment.values());

    /** After so many attempts an element that never stands still is taken as it is. The guard still checks the hit. */
    private static final int ATTEMPTS_FOR_STILLNESS = 14;

    /** Moves nothing but the scroll position, and that only when an earlier attempt has failed. */
    static Aiming how(Findable element, int attempt, boolean mustBeEnabled) {
        Alignment scroll = attempt % 2 == 0 ? null : ALIGNMENTS.get(attempt / 2 % ALIGNMENTS.size());
        return new Aiming(scroll, mustBeEnabled, !element.world().isMain());
    }

    static Aim at(Element element, int attempt, boolean mustBeEnabled) {
        return of(element.inPage().aim(how(element, attempt, mustBeEnabled)));
    }

    /** The first of the page's points that no frame around it covers. */
    static Aim of(Aimed aimed) {
        List<? extends @Nullable Point> points = aimed.points();
        for (Element frame : aimed.surface().world().owners()) {
            points = frame.inPage().pointsOutside(points);
        }
        int first = 0;
        while (points.get(first) == null) {
            first++;
        }
        return new Aim(aimed.surface(), aimed.points().get(first), requireNonNull(points.get(first)));
    }

    /** Brings the mouse onto the element, and returns once the page agrees that it is there and the element is still. */
    static Aim hover(Element element, int attempt, boolean mustBeEnabled, Mouse mouse) {
        Aim aim = of(element.inPage().aimAndWatch(how(element, attempt, mustBeEnabled)));
        return aim.approach(aim.surface.inPage()::isUnderMouse, attempt, mouse);
    }

    /** Hovers, and leaves the page's guard armed for the press. */
    Aim arm(int attempt, Mouse mouse) {
        return approach(surface.inPage()::armUnderMouse, attempt, mouse);
    }

    private Aim approach(BiPredicate<Point, Boolean> arrived, int attempt, Mouse mouse) {
        do {
            mouse.move(point);
        } while (!arrived.test(inFrame, attempt < ATTEMPTS_FOR_STILLNESS));
        return this;
    }

    /** A point that the caller gave, which must be in the viewport. */
    static Point checked(Point point, World main) {
        Rect viewport = main.inPage().viewport();
        if (!viewport.contains(point)) {
            throw ProblemKind.NOT_ACTIONABLE.because(
                    "The point (%.0f, %.0f) is outside the viewport of %.0f by %.0f. Scroll first."
                            .formatted(point.x(), point.y(), viewport.width(), viewport.height()));
        }
        return point;
    }
}
