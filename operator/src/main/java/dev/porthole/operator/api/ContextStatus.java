package dev.porthole.operator.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import org.jspecify.annotations.Nullable;

@JsonInclude(JsonInclude.Include.NON_NULL)
public record ContextStatus(
        @JsonPropertyDescription("The generation that this status describes.") @Nullable
        Long observedGeneration,

        @JsonPropertyDescription(
                "Ready, LoginStateSaved and, with signIn, SignedIn; Reconciling or Stalled while they apply.")
        @Nullable
        List<Condition> conditions,

        @JsonPropertyDescription("The PersistentVolumeClaim, while sessions can use it.") @Nullable
        String claimName,

        @JsonPropertyDescription("The session whose pod has the volume.") @Nullable
        String holder,

        @JsonPropertyDescription("When the login state that forks start from was stored.") @Nullable
        String savedAt,

        @JsonPropertyDescription("When a check last found the context signed in, and its login was stored.") @Nullable
        String signedInAt,

        @JsonPropertyDescription("The id of the check that its holder is to make now.") @Nullable
        String signInCheck) {

    public static final ContextStatus EMPTY = new ContextStatus(null, null, null, null, null, null, null);
}
