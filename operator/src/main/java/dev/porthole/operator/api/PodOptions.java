package dev.porthole.operator.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Size;
import io.fabric8.kubernetes.api.model.Affinity;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.Toleration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@JsonInclude(JsonInclude.Include.NON_NULL)
public record PodOptions(
        @JsonPropertyDescription(
                "The container's resources. A resource that is named in neither requests nor limits takes the"
                        + " chart's defaults. One that is named in either takes neither default. Write a fraction as 500m or"
                        + " \"0.5\".")
        @Nullable
        Resources resources,

        @JsonPropertyDescription("Labels that the pod's node must have.") @Size(max = 32) @Nullable
        Map<String, String> nodeSelector,

        @JsonPropertyDescription("Taints that the pod tolerates. Each key must match the chart's limits.tolerations.")
        @Size(max = 32)
        @Nullable
        List<Toleration> tolerations,

        @JsonPropertyDescription("The pod's scheduling constraints, written as in a Pod.") @Nullable
        Affinity affinity,

        @JsonPropertyDescription("A RuntimeClass. It must match the chart's limits.runtimeClassNames.")
        @Size(max = 253)
        @Nullable
        String runtimeClassName,

        @JsonPropertyDescription("A PriorityClass. It must match the chart's limits.priorityClassNames.")
        @Size(max = 253)
        @Nullable
        String priorityClassName,

        @JsonPropertyDescription(
                "More labels for the pod. Each key must match the chart's limits.podLabels. The operator keeps"
                        + " porthole.dev/*, app.kubernetes.io/name and app.kubernetes.io/managed-by for itself.")
        @Size(max = 32)
        @Nullable
        Map<String, String> labels,

        @JsonPropertyDescription(
                "More annotations for the pod. Each key must match the chart's limits.podAnnotations. The"
                        + " operator keeps the same keys for itself as in labels.")
        @Size(max = 32)
        @Nullable
        Map<String, String> annotations) {

    public static final PodOptions EMPTY = new PodOptions(null, null, null, null, null, null, null, null);

    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Resources(
            @JsonPropertyDescription("What the scheduler reserves, by resource name.") @Size(max = 16) @Nullable
            Map<String, Quantity> requests,

            @JsonPropertyDescription("The most that may be used, by resource name. Memory includes /dev/shm.")
            @Size(max = 16)
            @Nullable
            Map<String, Quantity> limits) {

        public static final Resources EMPTY = new Resources(null, null);
    }
}
