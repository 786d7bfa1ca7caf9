package dev.porthole.agent.page.tabs;

import dev.porthole.agent.chromium.cdp.CdpSession;
import dev.porthole.agent.support.Deadline;
import java.util.Map;

/** Hears of each tab before its page runs. Called on the browser connection's reader, so it must never block. */
public interface PageListener {
    /** A tab's own session, and then each of its out-of-process frames'. */
    void sessionAttached(Tab tab, CdpSession session);

    /** The session of a worker that one of the tab's pages has to itself. It has only network events. */
    default void workerAttached(Tab tab, CdpSession session) {}

    /** Tabs have been opened in the place of earlier ones, and have yet to load their pages. This call may block. */
    default void reopened(Map<String, Tab> byEarlierId, Deadline deadline) {}
}
