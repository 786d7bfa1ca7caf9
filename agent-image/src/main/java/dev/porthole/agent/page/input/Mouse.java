package dev.porthole.agent.page.input;

import dev.porthole.agent.chromium.cdp.CdpInput;
import dev.porthole.agent.page.dom.Dom;
import dev.porthole.agent.page.dom.Point;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.schema.Json;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Real mouse events. Each method returns once the page has handled them. */
public record Mouse(Tab tab, Deadline deadline, List<Modifier> held) {
    public enum Button {
        LEFT(1),
        RIGHT(2),
        MIDDLE(4);

        private final int bit;

        Button(int bit) {
            this.bit = bit;
        }
    }

    Mouse(Dom dom) {
        this(dom.tab(), dom.deadline(), List.of());
    }

    void move(Point to) {
        send("mouseMoved", to, null, 0, 0);
    }

    /** Does not wait. The page gets a move with its next frame, or just before the next press. */
    void moveAhead(Point to) {
        var _ = new CdpInput(tab.session()).mouse("mouseMoved", to.x(), to.y(), "none", 0, 0, Modifier.bits(held));
    }

    void dragTo(Point to) {
        send("mouseMoved", to, Button.LEFT, Button.LEFT.bit, 0);
    }

    void down(Point at, Button button, int count) {
        send("mousePressed", at, button, button.bit, count);
    }

    void up(Point at, Button button, int count) {
        send("mouseReleased", at, button, 0, count);
    }

    void click(Point at, Button button, int count) {
        try {
            down(at, button, count);
        } finally {
            up(at, button, count);
        }
    }

    void wheel(Point at, double x, double y) {
        await(new CdpInput(tab.session()).wheel(at.x(), at.y(), x, y, Modifier.bits(held)));
    }

    private void send(String type, Point at, @Nullable Button button, int buttons, int count) {
        String which = button == null ? "none" : Json.nameOf(button);
        await(new CdpInput(tab.session()).mouse(type, at.x(), at.y(), which, buttons, count, Modifier.bits(held)));
    }

    private void await(CompletableFuture<?> event) {
        tab.requireAlive();
        tab.await(event, deadline, "the page to handle the mouse (a script may be keeping it busy)");
    }
}
