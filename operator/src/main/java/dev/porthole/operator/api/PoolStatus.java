package dev.porthole.operator.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import org.jspecify.annotations.Nullable;

@JsonInclude(JsonInclude.Include.NON_NULL)
public record PoolStatus(
        @JsonPropertyDescription("The generation that this status describes.") @Nullable
        Long observedGeneration,

        @JsonPropertyDescription("Ready; Reconciling or Stalled while they apply.") @Nullable
        List<Condition> conditions,

        @JsonPropertyDescription("How many pods the pool has, warm or not. Pods that are being deleted do not count.")
        @Nullable
        Integer size,

        @JsonPropertyDescription("How many of the pool's pods a session could take now.") @Nullable
        Integer ready,

        @JsonPropertyDescription("The label selector of the pool's pods.") @Nullable
        String selector) {

    public static final PoolStatus EMPTY = new PoolStatus(null, null, null, null, null);
}
