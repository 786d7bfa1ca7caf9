package dev.porthole.agent.page.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.agent.chromium.cdp.CdpInput;
import dev.porthole.agent.page.dom.Point;
import dev.porthole.agent.page.dom.World;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.support.Deadline;
import org.jspecify.annotations.Nullable;

/** The left button while it is down. A drag that the page turns into HTML drag and drop is carried on as one. */
final class Grip {
    /** Libraries wait for the pointer to travel a few pixels, and some take the step that starts the drag for nothing else. */
    private static final double[] FIRST_STEPS_PX = {3, 8, 12};

    private static final int STEPS = 10;

    /** Sortable lists look at where the pointer is on a timer. */
    private static final int LINGERING_FRAMES = 4;

    /** A list takes no notice of the pointer while its items slide, so the pointer waits for them. */
    private static final long SLIDING_MILLIS = 700;

    private static final long TOLD_MILLIS = 1_000;

    private volatile @Nullable JsonNode carried;
    private boolean entered;

    /** Keeps an HTML drag from the desktop, where no event could end it. Running the result stops that. */
    Runnable intercept(Tab tab) {
        Runnable stopListening = tab.session().on("Input.dragIntercepted", event -> carried = event.path("data"));
        tab.session().tell("Input.setInterceptDrags", "enabled", true);
        return () -> {
            stopListening.run();
            tab.session().tell("Input.setInterceptDrags", "enabled", false);
        };
    }

    boolean carriesData() {
        return carried != null;
    }

    /** Makes the small moves that start a drag, and gives where they ended. The world must be watching the drag. */
    Point setOff(Mouse mouse, World world, Point from, Point heading) {
        Point at = from;
        for (double pixels : FIRST_STEPS_PX) {
            at = from.towards(heading, Math.min(1, pixels / Math.max(1, from.distanceTo(heading))));
            step(mouse, world, at);
        }
        Deadline told = mouse.deadline().atMost(TOLD_MILLIS);
        while (carried == null && !told.passed() && world.inPage().dragStarted()) {
            world.awaitFrames(1);
        }
        return at;
    }

    void travel(Mouse mouse, World world, Point from, Point to, int steps) {
        for (int i = 1; i <= steps; i++) {
            step(mouse, world, from.towards(to, (double) i / steps));
        }
    }

    /** Travels to a goal in that document, and gives the page the time to take it in. */
    void arrive(Mouse mouse, World world, Point from, Point goal, World there) {
        travel(mouse, world, from, goal, from.equals(goal) ? 1 : STEPS);
        awaitRest(there);
        linger(mouse, world, goal);
    }

    void linger(Mouse mouse, World world, Point at) {
        for (int i = 0; i < LINGERING_FRAMES; i++) {
            step(mouse, world, at);
        }
    }

    static void awaitRest(World world) {
        Deadline enough = world.deadline().atMost(SLIDING_MILLIS);
        while (!enough.passed() && world.inPage().isAnimating()) {
            world.awaitFrames(1);
        }
    }

    void letGo(Mouse mouse, Point at) {
        if (carried == null) {
            mouse.up(at, Mouse.Button.LEFT, 1);
        } else {
            dragEvent(mouse, "drop", at);
        }
    }

    /** Never waits, since it follows a failure. */
    void cancel(Tab tab, Point at) {
        if (carried instanceof ObjectNode data) {
            // A drop that allows nothing. CDP's own cancelling would not tell the page that the drag has ended.
            // spotless:off
            tab.session().tell("Input.dispatchDragEvent", "type", "drop", "x", at.x(), "y", at.y(),
                    "data", data.deepCopy().put("dragOperationsMask", 0));
            // spotless:on
        }
        tab.session().tell("Input.cancelDragging");
        var _ = new CdpInput(tab.session()).mouse("mouseReleased", at.x(), at.y(), "left", 0, 0, 0);
    }

    private void step(Mouse mouse, World world, Point to) {
        if (carried == null) {
            mouse.dragTo(to);
        } else {
            dragEvent(mouse, entered ? "dragOver" : "dragEnter", to);
            entered = true;
        }
        world.awaitFrames(1);
    }

    private void dragEvent(Mouse mouse, String type, Point at) {
        // spotless:off
        mouse.tab().call(mouse.deadline(), "Input.dispatchDragEvent", "type", type, "x", at.x(), "y", at.y(),
                "data", carried, "modifiers", Modifier.bits(mouse.held()));
        // spotless:on
    }
}
