package dev.porthole.agent.chromium.cdp;

import dev.porthole.agent.support.Deadline;
import org.jspecify.annotations.Nullable;

/** A blank page of the agent's own, which is in no window and no list of tabs. It costs a renderer until it is closed. */
public record HiddenPage(CdpSession browser, String id, CdpSession session) implements AutoCloseable {
    /**
     * Chromium refuses unless it has another page.
     *
     * @param contextId null for the browser's own context
     */
    public static HiddenPage open(CdpSession browser, @Nullable String contextId, Deadline deadline) {
        // spotless:off
        String id = browser.call(deadline, "Target.createTarget", "url", "about:blank", "hidden", true,
                "background", true, "browserContextId", contextId).path("targetId").asText();
        // spotless:on
        try {
            return new HiddenPage(
                    browser,
                    id,
                    browser.child(browser.call(deadline, "Target.attachToTarget", "targetId", id, "flatten", true)));
        } catch (RuntimeException e) {
            close(browser, id);
            throw e;
        }
    }

    @Override
    public void close() {
        close(browser, id);
    }

    private static void close(CdpSession browser, String id) {
        browser.tell("Target.closeTarget", "targetId", id);
    }
}
