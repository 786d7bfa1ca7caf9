package dev.porthole.agent.api;

import dev.porthole.agent.support.schema.Doc;
import dev.porthole.agent.support.schema.Range;
import dev.porthole.common.ProblemKind;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The fields that every page operation takes. */
public record TabChoice(
        @Doc("The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.")
        @Nullable
        String lane,

        @Doc(value = "The tab to work on. Default: the lane's current tab.", obvious = true) @Nullable
        String tabId,

        @Doc(value = "Milliseconds for the whole request. Default: 30000.", obvious = true)
        @Range(min = 1, max = 600_000)
        @Nullable
        Integer timeout) {

    static final TabChoice ANYWHERE = new TabChoice(null, null, null);

    private static final Pattern LANE = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._:@-]{0,63}");

    public TabChoice {
        if (lane != null) {
            checkLane(lane);
        }
    }

    public static void checkLane(String lane) {
        if (!LANE.matcher(lane).matches()) {
            throw ProblemKind.INVALID_REQUEST.because(
                    "Field 'lane' must be 1 to 64 letters, digits or . _ : @ -, and start with a letter or digit.");
        }
    }
}
