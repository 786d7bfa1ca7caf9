package dev.porthole.operator.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.ValidationRule;
import org.jspecify.annotations.Nullable;

@JsonInclude(JsonInclude.Include.NON_NULL)
public record PoolSpec(
        @JsonPropertyDescription(
                "How many warm pods to keep. Pods that sessions have taken do not count. kubectl scale and"
                        + " autoscalers set this field.")
        @Default("1")
        @Min(0)
        @Max(1000)
        int size,

        @JsonPropertyDescription(
                "What the pods are built from, under the same limits as a session. A change replaces the pods"
                        + " that no session has taken.")
        @Nullable
        Template template) {

    @JsonInclude(JsonInclude.Include.NON_NULL)
    @ValidationRule(value = StreamSpec.NEKO_RULE, fieldPath = ".stream.mode", message = StreamSpec.NEKO_RULE_MESSAGE)
    public record Template(
            @JsonPropertyDescription("How Chromium starts.") @Nullable
            BrowserSpec browser,

            @JsonPropertyDescription("How the live view is carried.") @Nullable
            StreamSpec stream,

            @JsonPropertyDescription("The size and place of each pod.") @Nullable
            PodOptions pod)
            implements PodSettings {

        public static final Template EMPTY = new Template(null, null, null);
    }
}
