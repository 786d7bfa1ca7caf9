package dev.porthole.operator.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@JsonInclude(JsonInclude.Include.NON_NULL)
public record SessionStatus(
        @JsonPropertyDescription(
                "A summary of the conditions. Ready means Ready=True, and Failed means Stalled=True. Failed is"
                        + " not final: it passes when the cause is mended. A session that is in no other phase is Pending.")
        @Nullable
        Phase phase,

        @JsonPropertyDescription("Ready, HumanNeeded and UpToDate; Reconciling, Stalled or a false LoginStateSaved,"
                + " FirstPageLoaded, Sandboxed, Archived or Notified while they apply.")
        @Nullable
        List<Condition> conditions,

        @JsonPropertyDescription("The generation that this status describes.") @Nullable
        Long observedGeneration,

        @JsonPropertyDescription("The session's pod.") @Nullable
        String podName,

        @JsonPropertyDescription("How many pods were lost and replaced.") @Nullable
        Integer restarts,

        @JsonPropertyDescription(
                "The Secret with the tokens and the URLs, which suits envFrom. The Service and the route have the"
                        + " same name.")
        @Nullable
        String secretName,

        @JsonPropertyDescription("The session's URLs, without credentials.") @Nullable
        Endpoints endpoints,

        @JsonPropertyDescription("The browser's version, as the pod reports it.") @Nullable
        String browserVersion,

        @JsonPropertyDescription("When the session expires, or did.") @Nullable
        String expiresAt,

        @JsonPropertyDescription("The value of the annotation porthole.dev/wake-at that has been acted on.") @Nullable
        String observedWakeAt,

        @JsonPropertyDescription(
                "When the session went to the back of its context's line, because its pod could not start.")
        @Nullable
        String yieldedAt,

        @JsonPropertyDescription("Whether Chromium's own sandbox is on, as the pod reports it.") @Nullable
        Boolean sandboxed,

        @JsonPropertyDescription("The ids of the tokens that are revoked, until they expire.") @Nullable
        List<String> revokedTokens,

        @JsonPropertyDescription(
                "The allowDomains of the session's context, which bind it even when the context has been deleted.")
        @Nullable
        List<String> contextDomains) {

    public static final SessionStatus EMPTY =
            new SessionStatus(null, null, null, null, null, null, null, null, null, null, null, null, null, null);

    public List<String> revoked() {
        return requireNonNullElse(revokedTokens, List.of());
    }

    /** The reason of Ready. Empty before the first pass, and for a later release's reason. */
    public Optional<Reason> reason() {
        return Condition.find(conditions, Condition.READY)
                .flatMap(ready -> Stream.of(Reason.values())
                        .filter(it -> it.text().equals(ready.reason()))
                        .findFirst());
    }

    public boolean because(Reason reason) {
        return reason().equals(Optional.of(reason));
    }

    public enum Phase {
        @JsonProperty("Pending")
        PENDING,
        @JsonProperty("Ready")
        READY,
        @JsonProperty("Suspended")
        SUSPENDED,
        @JsonProperty("Expired")
        EXPIRED,
        @JsonProperty("Failed")
        FAILED
    }

    public record Endpoints(
            @JsonPropertyDescription("The base that /v1/browser/... follows.")
            String api,

            @JsonPropertyDescription("The Chrome DevTools Protocol's WebSocket.")
            String cdp,

            @JsonPropertyDescription("The live view.") String view,

            @JsonPropertyDescription("The base inside the cluster, through the session's Service.")
            String service) {}
}
