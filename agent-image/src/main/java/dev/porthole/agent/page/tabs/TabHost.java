package dev.porthole.agent.page.tabs;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.agent.chromium.Browser;
import dev.porthole.agent.chromium.Launch;
import dev.porthole.agent.chromium.cdp.CdpSession;
import dev.porthole.agent.support.Deadline;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** How one kind of browser opens, sizes and closes the agent's tabs. A method with no deadline never waits. */
sealed interface TabHost permits OwnHost, GuestHost {

    static TabHost of(Browser running) {
        CdpSession browser = running.cdp().browser();
        Launch launch = running.launch();
        if (launch != null) {
            return new OwnHost(browser, new WindowSizing(browser, launch));
        }
        return running.profileId().isEmpty() ? new GuestHost.OverCdp(browser) : new GuestHost.ThroughExtension(browser);
    }

    /** The filter of targets that leaves out workers and the browser's own parts. */
    static List<ObjectNode> pagesOnly() {
        return List.of(CdpSession.params("type", "page"));
    }

    /** From now on, the browser attaches to each tab that is the agent's. */
    void attachToNewTabs(Predicate<JsonNode> isPopupOfOurs, Deadline deadline);

    /** Opens a blank tab in the background, and gives its id. It may not be attached yet. */
    String createTab(Deadline deadline);

    /** Readies a tab that has just been attached. */
    void setUp(Tab tab, TabSetup setup);

    /** For a tab that {@link #createTab} has opened. */
    default void sizeWindowOf(Tab tab, Deadline deadline) {}

    /** Puts right what coming to the front does to a tab. */
    default void mayBeInFront(Tab tab) {}

    /** Undoes what a CDP client's leaving does to a tab's settings. */
    default void clientLeft(Tab tab) {}

    default void beforeClosing(Set<String> tabIds, Deadline deadline) {}

    /** Whether the browser has no tabs but those that the agent knows of. */
    boolean hasOnlyOurTabs();

    /** Whether the default lane's new tabs may come to the front unasked. */
    default boolean showsNewTabs() {
        return true;
    }
}
