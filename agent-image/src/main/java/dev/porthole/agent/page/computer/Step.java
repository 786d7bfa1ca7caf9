package dev.porthole.agent.page.computer;

import dev.porthole.agent.page.dom.Point;
import dev.porthole.agent.page.dom.Rect;
import dev.porthole.agent.page.input.Keys;
import dev.porthole.agent.page.input.Mouse;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One action of a computer-use tool, whichever vendor's it was. A null point is where the pointer is. */
public sealed interface Step {
    int MAX_SECONDS = 100;
    int MAX_TEXT = 10_000;
    int MAX_COORDINATE = 100_000;

    /** How long it is asked to take. */
    default long millis() {
        return 0;
    }

    /** A step that sends the page nothing. */
    sealed interface Passive extends Step {}

    record Look() implements Passive {}

    record Zoom(Rect region) implements Passive {}

    record Locate() implements Passive {}

    record Wait(long millis) implements Passive {}

    record Click(@Nullable Point at, Mouse.Button button, int count, Keys held) implements Step {}

    record Move(Point to, Keys held) implements Step {}

    record Down(@Nullable Point at) implements Step {}

    record Up(@Nullable Point at) implements Step {}

    /** @param path the points after the first */
    record Drag(@Nullable Point from, List<Point> path, Keys held) implements Step {}

    record Scroll(@Nullable Point at, double x, double y, Keys held) implements Step {}

    record Press(Keys keys, int times) implements Step {}

    record Hold(Keys keys, long millis) implements Step {}

    record Type(String text) implements Step {
        public Type {
            text = text.replace("\r\n", "\n").replace('\r', '\n');
        }
    }

    /** Back, for -1, or forward. */
    record Traverse(int pages) implements Step {}
}
