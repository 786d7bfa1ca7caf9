package dev.porthole.agent.chromium;

import dev.porthole.agent.support.Deadline;

/** Work that lives in each browser that the supervisor runs. */
public interface Tenant {
    /**
     * Prepares a new browser, which counts as active only afterwards. A failure fails the start.
     *
     * @param recovering whether it replaces one that was lost
     */
    void moveIn(Browser browser, boolean recovering, Deadline deadline);

    /** The last chance to use a browser that is being stopped on purpose. */
    default void moveOut(Browser browser, Deadline deadline) {}
}
