package dev.porthole.agent.page.dom;

import com.fasterxml.jackson.databind.JsonNode;

/** CSS pixels from the top left of a viewport. */
public record Point(double x, double y) {
    public static Point of(JsonNode json) {
        return new Point(json.path("x").asDouble(), json.path("y").asDouble());
    }

    public Point towards(Point other, double share) {
        return new Point(x + (other.x - x) * share, y + (other.y - y) * share);
    }

    public double distanceTo(Point other) {
        return Math.hypot(other.x - x, other.y - y);
    }
}
