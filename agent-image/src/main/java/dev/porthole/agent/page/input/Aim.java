package dev.porthole.agent.page.input;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.page.dom.Element;
import dev.porthole.agent.page.dom.Point;
import dev.porthole.agent.page.dom.Rect;
import dev.porthole.agent.page.dom.World;
import dev.porthole.common.ProblemKind;
import java.util.List;

/**
 * A point at which the mouse reaches an element, through every frame around it.
 *
 * @param surface what takes the mouse: the element, or the label or thumb that is drawn for it
 * @param inFrame the point in the element's own viewport
 * @param point the point in the tab's viewport
 */
record Aim(Element surface, Point inFrame, Point point) {
    /** A fixed banner may cover one place and not the next. After each scroll comes an attempt that lets it arrive. */
    private static final List<String> ALIGNMENTS = List.of("center", "end", "start");

    /** After so many attempts an element that never stands still is taken as it is. The guard still checks the hit. */
    private static final int ATTEMPTS_FOR_STILLNESS = 14;

    /** Moves nothing but the scroll position, and that only when an earlier attempt has failed. */
    static Aim at(Element element, int attempt, boolean mustBeEnabled) {
        return with("aim", element, attempt, mustBeEnabled);
    }

    private static Aim with(String function, Element element, int attempt, boolean mustBeEnabled) {
        String alignment = attempt % 2 == 0 ? null : ALIGNMENTS.get(attempt / 2 % ALIGNMENTS.size());
        World world = element.world();
        JsonNode aimed = element.call(function, alignment, mustBeEnabled, !world.isMain());
        JsonNode points = aimed.path("points");
        for (Element frame : world.owners()) {
            points = frame.call("pointsOutside", points);
        }
        int first = 0;
        while (points.get(first).isNull()) {
            first++;
        }
        return new Aim(
                world.element(aimed.path("surface").asInt()),
                Point.of(aimed.path("points").get(first)),
                Point.of(points.get(first)));
    }

    /** Brings the mouse onto the element, and returns once the page agrees that it is there and the element is still. */
    static Aim hover(Element element, int attempt, boolean mustBeEnabled, Mouse mouse) {
        return approach("isUnderMouse", element, attempt, mustBeEnabled, mouse);
    }

    /** Hovers, and leaves the page's guard armed for the press. */
    static Aim forPress(Element element, int attempt, Mouse mouse) {
        return approach("armUnderMouse", element, attempt, true, mouse);
    }

    private static Aim approach(String check, Element element, int attempt, boolean mustBeEnabled, Mouse mouse) {
        Aim aim = with("aimAndWatch", element, attempt, mustBeEnabled);
        do {
            mouse.move(aim.point);
        } while (!aim.surface
                .call(check, aim.inFrame, attempt < ATTEMPTS_FOR_STILLNESS)
                .asBoolean());
        return aim;
    }

    /** A point that the caller gave, which must be in the viewport. */
    static Point checked(Point point, World main) {
        Rect viewport = Rect.of(main.core("viewport"));
        if (!viewport.contains(point)) {
            throw ProblemKind.NOT_ACTIONABLE.because(
                    "The point (%.0f, %.0f) is outside the viewport of %.0f by %.0f. Scroll first."
                            .formatted(point.x(), point.y(), viewport.width(), viewport.height()));
        }
        return point;
    }
}
