package dev.porthole.protocol;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an agent reports. The operator does not trust it: any field may be missing, huge or false.
 *
 * @param revision opaque; differs whenever the rest does, {@code idleMillis} apart
 * @param assignmentId the assignment that is in full effect, its first page included
 * @param lastError why the browser last failed, with its last error lines
 * @param handoffs the newest pending ones, newest first
 * @param loginRevision short and opaque; differs whenever the saved login state or its tabs do. Missing until the
 *     assignment's state is restored and something is saved.
 * @param loginError why the login state is not saved or restored in full, in at most {@link #MAX_LOGIN_ERROR_CHARS}
 * @param idleMillis the time since the last activity, or else since the assignment; 0 while a call runs, a viewer
 *     watches or a hand-off is pending. A change of it ends no wait, so ask afresh before acting on it.
 * @param sandboxed whether Chromium's sandbox is on; missing while no browser runs, and where the agent cannot tell
 * @param hasUnfetchedFiles whether it has a download or a recording that nobody has fetched
 * @param hasClients whether a CDP socket is open
 * @param revoked the ids of the revoked tokens that have yet to expire
 * @param firstPageError why the assignment's {@code url} did not load
 * @param turn what waits for the operator's answer
 * @param checked how the latest check has gone
 * @param archiveRevision differs whenever there is more to archive; missing where nothing is archived
 * @param notices the newest first
 */
public record AgentState(
        String revision,
        @Nullable String assignmentId,
        BrowserState browser,
        @Nullable String browserVersion,
        @Nullable String lastError,
        @Nullable List<Asking> handoffs,
        @Nullable String loginRevision,
        @Nullable String loginError,
        @Nullable Long idleMillis,

        @Nullable Boolean sandboxed,
        @Nullable Boolean hasUnfetchedFiles,
        @Nullable Boolean hasClients,
        @Nullable List<String> revoked,
        @Nullable String firstPageError,
        @Nullable SignInTurn turn,
        SignInCheck.@Nullable Report checked,
        @Nullable Long archiveRevision,
        @Nullable List<HandoffNotice> notices) {

    public static final int MAX_LOGIN_ERROR_CHARS = 300;

    /** A pending hand-off. Its instruction is cut short, so that a report stays small. */
    public record Asking(String lane, String instruction) {
        public static final int MAX_LISTED = 5;
        public static final int MAX_CHARS = 160;
    }
}
