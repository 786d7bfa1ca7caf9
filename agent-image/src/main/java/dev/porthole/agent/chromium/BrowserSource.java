package dev.porthole.agent.chromium;

import dev.porthole.agent.support.Deadline;
import java.util.List;

/** Where the supervisor gets a browser from. */
public interface BrowserSource {
    /** Names of the programs that a start would need and not find. */
    List<String> missing();

    /** Refuses settings that no start could meet. That is the caller's mistake, and no failure of the browser. */
    default void check(Launch launch) {}

    /** Gives a browser that answers CDP, or cleans up and throws. */
    Browser open(Launch launch, Deadline deadline);
}
