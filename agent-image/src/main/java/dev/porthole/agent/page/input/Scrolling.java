package dev.porthole.agent.page.input;

import dev.porthole.agent.page.dom.DocumentScript.Axis;
import dev.porthole.agent.page.dom.DocumentScript.ScrollPosition;
import dev.porthole.agent.page.dom.Element;
import dev.porthole.agent.page.dom.Locator;
import dev.porthole.agent.page.dom.Point;
import dev.porthole.agent.page.dom.Rect;
import dev.porthole.agent.page.dom.World;
import dev.porthole.agent.support.schema.Doc;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Moves an element's nearest scrollable box, or the page. */
public record Scrolling(Action action, List<Modifier> held) {
    private static final double ALL_THE_WAY = 1e6;

    /** In pages of the box. */
    public enum Direction {
        UP(0, -1),
        DOWN(0, 1),
        LEFT(-1, 0),
        RIGHT(1, 0),
        TOP(0, -ALL_THE_WAY),
        BOTTOM(0, ALL_THE_WAY);

        private final double x;
        private final double y;

        Direction(double x, double y) {
            this.x = x;
            this.y = y;
        }

        public Distance distance() {
            return new Distance(x, y, true);
        }
    }

    public record Position(
            @Doc("Pixels that the box is scrolled to the right. Absent for a widget that scrolls by itself.") @Nullable
            Integer x,

            @Doc("Pixels that the box is scrolled down.") @Nullable
            Integer y,

            @Doc("Whether it can go no further that way.") boolean atEnd) {}

    /** @param inPages whether it counts pages of the box, and not pixels */
    public record Distance(double x, double y, boolean inPages) {
        boolean isNone() {
            return x == 0 && y == 0;
        }

        /** The axis that it goes further along comes first. */
        List<Distance> byAxis() {
            List<Distance> both = List.of(new Distance(0, y, inPages), new Distance(x, 0, inPages));
            return isNone()
                    ? List.of(this)
                    : (Math.abs(x) > Math.abs(y) ? both.reversed() : both)
                            .stream().filter(part -> !part.isNone()).toList();
        }

        Axis axis() {
            return Math.abs(x) > Math.abs(y) ? Axis.X : Axis.Y;
        }
    }

    private record Moved(Element box, Distance by) {}

    public Scrolling(Action action) {
        this(action, List.of());
    }

    /** With no distance, it brings the element into view. Each axis moves the box that scrolls along it. */
    public Position scroll(@Nullable Locator locator, Distance distance) {
        Element element = locator == null ? null : action.dom().find(locator);
        World world = element == null ? action.dom().main() : element.world();
        action.begin(world);
        if (element != null && distance.isNone()) {
            element.reveal();
        }
        List<Moved> moved = distance.byAxis().stream()
                .flatMap(part -> (element == null ? pageScroller(world, part.axis()) : scrollerOf(element, part.axis()))
                        .map(box -> new Moved(box, part)).stream())
                .toList();
        if (moved.isEmpty() && !distance.isNone()) {
            if (element != null) {
                Aim aim = action.dom().patiently(attempt -> Aim.at(element, attempt, false));
                return wheel(element, aim.point(), distance);
            }
            Rect viewport = world.inPage().viewport();
            return scroll(viewport.middleWithin(viewport), distance);
        }
        moved.forEach(each -> each.box.inPage().scrollBy(each.by.x, each.by.y, each.by.inPages));
        return positionAfter(moved, world);
    }

    /** Turns the wheel at a point of the viewport, so that a map or a canvas there hears of it too. */
    public Position scroll(Point at, Distance distance) {
        World main = action.dom().main();
        Element element = action.dom().elementAt(Aim.checked(at, main)).orElse(null);
        action.begin(main);
        if (element == null) {
            return positionAfter(List.of(), main);
        }
        List<Moved> moved = distance.byAxis().stream()
                .flatMap(part -> scrollerOf(element, part.axis()).map(box -> new Moved(box, part)).stream())
                .toList();
        if (moved.isEmpty()) {
            return wheel(element, at, distance);
        }
        double unit = distance.inPages ? moved.getFirst().box.inPage().pageOf(distance.axis()) : 1;
        turnWheel(at, distance, unit);
        return positionAfter(moved, main);
    }

    private Position positionAfter(List<Moved> moved, World otherwise) {
        World world = moved.isEmpty() ? otherwise : moved.getFirst().box.world();
        // A virtualised list hears of the scroll in one frame, and draws its rows in the next.
        world.awaitFrames(2);
        List<ScrollPosition> places = moved.stream()
                .map(each -> each.box.world().inPage().scrollPosition(each.box, each.by.x, each.by.y))
                .toList();
        ScrollPosition first = places.isEmpty() ? world.inPage().scrollPosition(null, 0, 0) : places.getFirst();
        action.finishing(world);
        return new Position(first.x(), first.y(), places.stream().allMatch(ScrollPosition::atEnd));
    }

    /** Editors and maps that scroll by themselves listen for the wheel, and only what they draw shows that they moved. */
    private Position wheel(Element element, Point at, Distance distance) {
        double unit = distance.inPages ? element.inPage().pageOf(distance.axis()) : 1;
        boolean allTheWay = distance.inPages && Math.abs(distance.y) == ALL_THE_WAY;
        boolean moved;
        boolean ever = false;
        do {
            String before = element.inPage().layoutAround();
            turnWheel(at, distance, unit);
            moved = !element.afterFrames(2).layoutAround().equals(before);
            ever |= moved;
        } while (allTheWay && moved && !action.dom().patience().passed());
        action.finishing(element.world());
        // Where a picture has moved to cannot be seen, so it is never said to be at its end.
        boolean picture = element.inPage().isPicture();
        return ever || picture || !element.inPage().isPlainPage()
                ? new Position(null, null, !moved && !picture)
                : new Position(0, 0, true);
    }

    private void turnWheel(Point at, Distance distance, double unit) {
        Mouse mouse = new Mouse(action.dom().tab(), action.dom().deadline(), held);
        mouse.move(at);
        mouse.wheel(
                at,
                Math.clamp(distance.x * unit, -ALL_THE_WAY, ALL_THE_WAY),
                Math.clamp(distance.y * unit, -ALL_THE_WAY, ALL_THE_WAY));
    }

    /** The element's nearest scrollable box, from inside it if it is a frame, and out through the frames around it. */
    private Optional<Element> scrollerOf(Element element, Axis axis) {
        Optional<Element> inside = element.inPage().isFrame() ? insideFrame(element, axis) : Optional.empty();
        return inside.or(() -> nearestScroller(element, axis))
                .or(() -> element.world().owners().stream()
                        .flatMap(frame -> nearestScroller(frame, axis).stream())
                        .findFirst());
    }

    private static Optional<Element> nearestScroller(Element element, Axis axis) {
        return Optional.ofNullable(element.world().inPage().scrollerOf(element, axis));
    }

    /** A page that does not scroll has its largest box or frame that does stand in. */
    private Optional<Element> pageScroller(World world, Axis axis) {
        Element page = world.inPage().scrollerOf(null, axis);
        if (page != null) {
            return Optional.of(page);
        }
        for (Element inner : world.inPage().innerScrollers(axis)) {
            Optional<Element> box = inner.inPage().isFrame() ? insideFrame(inner, axis) : Optional.of(inner);
            if (box.isPresent()) {
                return box;
            }
        }
        return Optional.empty();
    }

    private Optional<Element> insideFrame(Element frame, Axis axis) {
        return action.dom().inFrame(frame, inner -> pageScroller(inner, axis)).flatMap(box -> box);
    }
}
