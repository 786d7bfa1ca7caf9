package dev.porthole.agent.chromium;

import dev.porthole.agent.support.Deadline;
import org.jspecify.annotations.Nullable;

/** What requests work in: the one browser that the supervisor runs, or the profiles of a person's own Chrome. */
public interface Browsers {

    /** Listeners hear of a start in the order in which they were added. */
    void add(BrowserListener listener);

    /** Never waits. Without a profile, it is active while any browser is. */
    Supervisor.Status status(@Nullable String profile);

    /** Waits for a browser that is on its way, and fails for one that is not. */
    Browser active(@Nullable String profile, Deadline deadline);
}
