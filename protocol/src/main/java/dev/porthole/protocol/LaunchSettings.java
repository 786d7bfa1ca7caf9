package dev.porthole.protocol;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a pod's browser starts, before any session is known. An unset field takes the agent's default.
 *
 * @param extensions whether its policies install any
 */
public record LaunchSettings(
        @Nullable Integer width,
        @Nullable Integer height,
        @Nullable Integer dpi,
        @Nullable Boolean headless,
        @Nullable String locale,
        @Nullable String timezone,
        @Nullable List<String> args,
        @Nullable Boolean sandbox,
        @Nullable Boolean streaming,
        @Nullable Boolean extensions) {

    public static final LaunchSettings DEFAULTS =
            new LaunchSettings(null, null, null, null, null, null, null, null, null, null);
}
