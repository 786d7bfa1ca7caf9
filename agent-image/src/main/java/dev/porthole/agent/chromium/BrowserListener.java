package dev.porthole.agent.chromium;

import dev.porthole.agent.support.Deadline;

/** Work that lives in each browser that the supervisor runs. */
public interface BrowserListener {
    /**
     * Prepares a new browser, which counts as active only afterwards. A failure fails the start.
     *
     * @param recovering whether it replaces one that was lost
     */
    void browserStarted(Browser browser, boolean recovering, Deadline deadline);

    /** The last chance to use a browser that is being stopped on purpose. */
    default void browserStopping(Browser browser, Deadline deadline) {}
}
