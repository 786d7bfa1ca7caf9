package dev.porthole.agent.page.tabs;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.chromium.cdp.CdpSession;
import dev.porthole.agent.support.Deadline;
import java.util.function.Predicate;

/** A browser that the agent has started. Every tab in it is the agent's, and waits to be set up before its page runs. */
record OwnHost(CdpSession browser, WindowSizing windows) implements TabHost {

    @Override
    public void attachToNewTabs(Predicate<JsonNode> isPopupOfOurs, Deadline deadline) {
        browser.call(
                deadline,
                "Target.setAutoAttach",
                "autoAttach",
                true,
                "waitForDebuggerOnStart",
                true,
                "flatten",
                true,
                "filter",
                TabHost.pagesOnly());
    }

    @Override
    public String createTab(Deadline deadline) {
        return browser.call(deadline, "Target.createTarget", "url", "about:blank", "background", true)
                .path("targetId")
                .asText();
    }

    @Override
    public void setUp(Tab tab, TabSetup setup) {
        windows.narrow(tab);
        setup.fit(tab, tab.id(), tab.session());
        hidePasskeyWindow(tab);
    }

    @Override
    public void sizeWindowOf(Tab tab, Deadline deadline) {
        windows.fit(tab, deadline);
    }

    @Override
    public void mayBeInFront(Tab tab) {
        windows.trim(tab);
    }

    @Override
    public void clientLeft(Tab tab) {
        hidePasskeyWindow(tab);
        windows.narrowAgain(tab);
    }

    @Override
    public boolean hasOnlyOurTabs() {
        return true;
    }

    /** The window that asks for a passkey takes all of its tab's input, and nobody could see it. */
    private static void hidePasskeyWindow(Tab tab) {
        tab.session().tell("WebAuthn.enable", "enableUI", false);
    }
}
