package dev.porthole.agent.page.tabs;

import dev.porthole.agent.chromium.Launch;
import dev.porthole.agent.chromium.cdp.CdpSession;
import dev.porthole.agent.support.Deadline;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Sizes the agent's window so that the page, and nothing else, fills the display. */
final class WindowSizing {
    /** Chromium makes no window with tabs narrower, whatever it is asked. */
    private static final int NARROWEST_WINDOW = 500;

    private final CdpSession browser;
    private final Launch launch;
    private final Set<Integer> fitted = ConcurrentHashMap.newKeySet();

    WindowSizing(CdpSession browser, Launch launch) {
        this.browser = browser;
        this.launch = launch;
    }

    /** A page that must be narrower than any window takes its window's left part, which is the part on the display. */
    void narrow(Tab tab) {
        if (launch.width() < NARROWEST_WINDOW) {
            tab.session()
                    .tell(
                            "Emulation.setDeviceMetricsOverride",
                            "width",
                            launch.width(),
                            "height",
                            launch.height(),
                            "deviceScaleFactor",
                            0,
                            "mobile",
                            false);
        }
    }

    /** The browser ignores an override that is the same as the session's last, even when another has replaced that. */
    void narrowAgain(Tab tab) {
        if (launch.width() < NARROWEST_WINDOW) {
            tab.session().tell("Emulation.clearDeviceMetricsOverride");
            narrow(tab);
        }
    }

    /**
     * A tab that comes to the front is stretched to its window again, and its pictures get a blank margin. One that somebody
     * has given another size is left alone. Never waits.
     */
    void trim(Tab tab) {
        if (launch.width() < NARROWEST_WINDOW) {
            var _ = tab.session()
                    .send("Runtime.evaluate", "expression", hasOwnSize(), "silent", true)
                    .thenAccept(answer -> {
                        if (answer.at("/result/value").asBoolean()) {
                            tab.session()
                                    .tell(
                                            "Emulation.setVisibleSize",
                                            "width",
                                            launch.width(),
                                            "height",
                                            launch.height());
                        }
                    });
        }
    }

    private String hasOwnSize() {
        return "innerWidth === %d && innerHeight === %d".formatted(launch.width(), launch.height());
    }

    /** With no window manager there is no full screen, so the toolbar is moved off the top of the display. */
    void fit(Tab tab, Deadline deadline) {
        int window = browser.call(deadline, "Browser.getWindowForTarget", "targetId", tab.id())
                .path("windowId")
                .asInt();
        if (fitted.contains(window)) {
            return;
        }
        browser.call(
                deadline,
                "Browser.setContentsSize",
                "windowId",
                window,
                "width",
                launch.width(),
                "height",
                launch.height());
        int outerHeight = browser.call(deadline, "Browser.getWindowBounds", "windowId", window)
                .path("bounds")
                .path("height")
                .asInt();
        browser.call(
                deadline,
                "Browser.setWindowBounds",
                "windowId",
                window,
                "bounds",
                CdpSession.params("left", 0, "top", launch.height() - outerHeight));
        fitted.add(window);
        // The page hears of its new size a little later.
        tab.call(deadline, "Runtime.evaluate", "awaitPromise", true, "expression", """
            new Promise(done => {
              const check = () => %s && done();
              addEventListener('resize', check);
              check();
              setTimeout(done, 1000);
            })""".formatted(hasOwnSize()));
    }
}
