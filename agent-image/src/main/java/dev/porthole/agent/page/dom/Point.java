package dev.porthole.agent.page.dom;

/** CSS pixels from the top left of a viewport. */
public record Point(double x, double y) {

    public Point towards(Point other, double share) {
        return new Point(x + (other.x - x) * share, y + (other.y - y) * share);
    }

    public double distanceTo(Point other) {
        return Math.hypot(other.x - x, other.y - y);
    }
}
