package dev.porthole.agent.chromium;

import dev.porthole.agent.support.Deadline;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What requests work in: the one browser that the supervisor runs, or the profiles of a person's own Chrome. */
public interface Browsers {

    /** Listeners hear of a start in the order in which they were added. */
    void add(BrowserListener listener);

    /** Never waits. Without a profile, it is active while any browser is. */
    Supervisor.Status status(@Nullable String profile);

    /** Waits for a browser that is on its way, and fails for one that is not. */
    Browser active(@Nullable String profile, Deadline deadline);

    /** The {@link Browser#profileId} that a request means. A profile must be connected, but the agent's own browser need not run. */
    String profileId(@Nullable String profile, Deadline deadline);

    /** What must be installed before the agent can start a browser. */
    default List<String> missing() {
        return List.of();
    }
}
