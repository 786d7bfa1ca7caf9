package dev.porthole.protocol;

import org.jspecify.annotations.Nullable;

/**
 * Asks for one part of a copy of the login state.
 *
 * @param fresh save first, which takes {@link #MAX_SAVE_SECONDS} at most. When that fails, as with a stopped browser,
 *     the copy is of the last save.
 * @param section null to make a new copy, and get the first part of its {@link LoginsSection#LOGINS}. Otherwise the
 *     part is of the copy that was last made.
 */
public record LoginsRequest(
        String podUid, boolean fresh, @Nullable LoginsSection section, int index) {
    public static final int MAX_SAVE_SECONDS = 5;
}
