package dev.porthole.protocol;

import org.jspecify.annotations.Nullable;

/**
 * @param archiveFrom set when the operator archives the session. This pod's entries follow that number, which is past
 *     those of every earlier pod.
 */
public record TimelineSettings(
        boolean screenshots, @Nullable Long archiveFrom) {}
