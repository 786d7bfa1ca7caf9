package dev.porthole.agent.page.read;

import dev.porthole.agent.page.dom.DocumentScript;
import dev.porthole.agent.page.dom.Dom;
import dev.porthole.agent.page.dom.World;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.support.Deadline;

/** The wait for what an action has started. Make it before the action. */
public final class Settling {
    /** A request that takes longer may be one that never ends. */
    private static final long SETTLE_MILLIS = 2_000;
    /** A script's animation is over by then, and a page that still changes always does. */
    private static final long SCRIPT_MILLIS = 600;

    private final long nanos = System.nanoTime();

    /** Waits for the requests and animations that have begun since. False when a request has outlasted that. */
    public boolean await(Dom page, long requestsSince) {
        Tab tab = page.tab();
        Deadline enough =
                page.deadline().atMost(Math.min(SETTLE_MILLIS, page.deadline().remainingMillis() / 2));
        Deadline scripts = enough.atMost(SCRIPT_MILLIS);
        boolean animated = false;
        while (true) {
            boolean fetching =
                    tab.traffic().isFetching(requestsSince) || tab.state().now().navigating();
            if (enough.passed()) {
                return !fetching;
            }
            if (fetching) {
                tab.state().await(enough.atMost(10), never -> false);
                scripts = enough.atMost(SCRIPT_MILLIS);
                continue;
            }
            long requests = tab.traffic().begun();
            DocumentScript.Activity activity = page.onCurrentPage(() -> {
                World main = page.main();
                main.inPage().watchChanges((System.nanoTime() - nanos) / 1e6);
                return main.afterFrames(2).pageActivity();
            });
            // The page hears of an animation's end a frame after it.
            boolean ending = animated;
            animated = activity.animating();
            if (!animated
                    && !ending
                    && (!activity.changed() || scripts.passed())
                    && !tab.traffic().isFetching(requests)
                    && !tab.state().now().navigating()) {
                return true;
            }
        }
    }
}
