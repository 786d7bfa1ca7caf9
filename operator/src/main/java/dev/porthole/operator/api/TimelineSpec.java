package dev.porthole.operator.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import org.jspecify.annotations.Nullable;

@JsonInclude(JsonInclude.Include.NON_NULL)
public record TimelineSpec(
        @JsonPropertyDescription(
                "Keeps a picture of the page after each action. Each action then waits for its picture. False"
                        + " when unset.")
        @Nullable
        Boolean screenshots) {}
