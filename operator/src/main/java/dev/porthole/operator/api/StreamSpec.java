package dev.porthole.operator.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import org.jspecify.annotations.Nullable;

@JsonInclude(JsonInclude.Include.NON_NULL)
public record StreamSpec(
        @JsonPropertyDescription(
                "Screencast, the default, needs only the HTTP port. Neko adds WebRTC video, with the chart's ICE"
                        + " servers. Neko is refused beside browser.headless.")
        @Nullable
        Mode mode) {

    static final String NEKO_RULE = "!(has(self.stream) && has(self.stream.mode) && self.stream.mode == 'Neko'"
            + " && has(self.browser) && has(self.browser.headless) && self.browser.headless)";
    static final String NEKO_RULE_MESSAGE = "Neko streams the display, and with browser.headless there is none";

    public enum Mode {
        @JsonProperty("Screencast")
        SCREENCAST,
        @JsonProperty("Neko")
        NEKO
    }
}
