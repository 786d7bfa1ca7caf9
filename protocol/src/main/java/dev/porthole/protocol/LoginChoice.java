package dev.porthole.protocol;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Which login state a pod starts from. The operator sends the copy that {@link #source} names, and the agent takes it
 * if {@link #copyWins}.
 *
 * <pre>
 * The session              The copy       The state folder wins when
 * holds its context        the context's  this pod wrote it, or it is not older
 * has saved before         its own        this pod wrote it
 * forks, and has not       the context's  this pod wrote it
 * has no context, nor has  none           always
 * </pre>
 *
 * Only a holder's state folder outlasts its pod, so only there can another pod have written it.
 */
public final class LoginChoice {
    public enum Role {
        HOLDER,
        FORK,
        ALONE
    }

    public enum Source {
        CONTEXT,
        SESSION
    }

    /** @param savedAt later than that of the state which this one grew from, whatever the nodes' clocks say */
    public record Stamp(Instant savedAt, @Nullable String podUid) {}

    private LoginChoice() {}

    /** Where a session's logins are written. A holder has no copy of its own, which could only roll its context back. */
    public static Source destination(Role role) {
        return role == Role.HOLDER ? Source.CONTEXT : Source.SESSION;
    }

    public static Source source(Role role, boolean sessionHasCopy) {
        return role == Role.FORK && !sessionHasCopy ? Source.CONTEXT : destination(role);
    }

    /** @param present what the state folder has, if anything */
    public static boolean copyWins(Stamp copy, @Nullable Stamp present, @Nullable String podUid) {
        if (present == null) {
            return true;
        }
        boolean ownWork = podUid != null && podUid.equals(present.podUid);
        return !ownWork && copy.savedAt.isAfter(present.savedAt);
    }
}
