package dev.porthole.agent.page.dom;

/** A box in CSS pixels from the top left of a viewport. */
public record Rect(double x, double y, double width, double height) {

    public boolean contains(Point point) {
        return point.x() >= x && point.y() >= y && point.x() < x + width && point.y() < y + height;
    }

    /** The middle of the part that lies within the other box. */
    public Point middleWithin(Rect other) {
        return new Point(
                (Math.max(x, other.x) + Math.min(x + width, other.x + other.width)) / 2,
                (Math.max(y, other.y) + Math.min(y + height, other.y + other.height)) / 2);
    }
}
