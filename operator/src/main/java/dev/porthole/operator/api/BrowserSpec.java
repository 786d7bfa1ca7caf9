package dev.porthole.operator.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Size;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

@JsonInclude(JsonInclude.Include.NON_NULL)
public record BrowserSpec(
        @JsonPropertyDescription("The viewport's width in CSS pixels. 1440 when unset.") @Min(320) @Max(7680) @Nullable
        Integer width,

        @JsonPropertyDescription("The viewport's height in CSS pixels. 900 when unset.") @Min(240) @Max(4320) @Nullable
        Integer height,

        @JsonPropertyDescription("Dots per inch. 96, the default, is one device pixel for each CSS pixel.")
        @Min(48)
        @Max(384)
        @Nullable
        Integer dpi,

        @JsonPropertyDescription("Runs Chromium with no display. False when unset.") @Nullable
        Boolean headless,

        @JsonPropertyDescription("The browser's language, as a tag such as de-DE. en-US when unset.")
        @Pattern("^[a-zA-Z]{2,3}(-[a-zA-Z0-9]{2,8}){0,3}$")
        @Nullable
        String locale,

        @JsonPropertyDescription("An IANA time zone such as Europe/Berlin. UTC when unset.")
        @Pattern("^[A-Za-z][A-Za-z0-9_+/-]{0,63}$")
        @Nullable
        String timezone,

        @JsonPropertyDescription(
                "More Chromium switches, each starting with --. Each must match the chart's limits.browserArgs.")
        @Size(max = 64)
        @Nullable
        List<String> args,

        @JsonPropertyDescription(
                "Chromium's own sandbox. Preferred, the default, has it wherever the node allows. Required never"
                        + " runs without it. With Disabled, the pod is the only boundary.")
        @Nullable
        Sandbox sandbox) {

    public static final BrowserSpec EMPTY = new BrowserSpec(null, null, null, null, null, null, null, null);

    private static final Set<String> TIME_ZONES = ZoneId.getAvailableZoneIds();

    /** No schema knows the world's time zones. The text begins with the field's name. */
    public Optional<String> timezoneProblem() {
        return Optional.ofNullable(timezone)
                .filter(zone -> !TIME_ZONES.contains(zone))
                .map("browser.timezone \"%s\" is no IANA time zone, such as Europe/Berlin."::formatted);
    }

    public enum Sandbox {
        @JsonProperty("Disabled")
        DISABLED,
        @JsonProperty("Preferred")
        PREFERRED,
        @JsonProperty("Required")
        REQUIRED
    }
}
