package dev.porthole.agent.page.tabs;

import dev.porthole.agent.chromium.Launch;
import dev.porthole.agent.chromium.cdp.CdpSession;
import dev.porthole.agent.support.Deadline;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Sizes the agent's window so that the page, and nothing else, fills the display. */
final class WindowSizing {
    private final CdpSession browser;
    private final Launch launch;
    private final Set<Integer> fitted = ConcurrentHashMap.newKeySet();

    WindowSizing(CdpSession browser, Launch launch) {
        this.browser = browser;
        this.launch = launch;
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
              const check = () => innerWidth === %d && innerHeight === %d && done();
              addEventListener('resize', check);
              check();
              setTimeout(done, 1000);
            })""".formatted(
                        launch.width(), launch.height()));
    }
}
