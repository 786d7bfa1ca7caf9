package dev.porthole.operator.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@JsonInclude(JsonInclude.Include.NON_NULL)
@ValidationRule(
        value = "has(self.context) == has(oldSelf.context) && (!has(self.context) || self.context == oldSelf.context)",
        fieldPath = ".context",
        message = "context is immutable: make a new session")
@ValidationRule(value = StreamSpec.NEKO_RULE, fieldPath = ".stream.mode", message = StreamSpec.NEKO_RULE_MESSAGE)
@ValidationRule(
        value = "has(self.pool) == has(oldSelf.pool) && (!has(self.pool) || self.pool == oldSelf.pool)",
        fieldPath = ".pool",
        message = "pool is immutable: make a new session")
@ValidationRule(
        value = "!has(self.pool) || !(has(self.browser) || has(self.stream) || has(self.pod))",
        fieldPath = ".pool",
        message = "a pool's pods are already running: put browser, stream and pod in the pool's template")
@ValidationRule(
        value = "!has(self.pool) || !has(self.context) || self.context.mode != 'ReadWrite'",
        fieldPath = ".pool",
        message = "a pool's pods cannot mount a ReadWrite context: use mode Fork, or leave pool out")
public record SessionSpec(
        @JsonPropertyDescription(
                "The first page, unless there are saved tabs to reopen: http, https or about:blank. A blank page"
                        + " when unset. A change does not navigate a running browser.")
        @Pattern("^(https?://[^\\s/?#]+\\S*|about:blank)$")
        @Size(max = 8192)
        @Nullable
        String url,

        @JsonPropertyDescription(
                "The BrowserContext whose logins this session has. Without one, the logins last as long as the"
                        + " session. Immutable.")
        @Nullable
        ContextRef context,

        @JsonPropertyDescription(
                "A BrowserPool in the same namespace, to take a warm pod from. When the pool has none, a pod"
                        + " starts from its template. Immutable. Refused beside browser, stream, pod or a ReadWrite context.")
        @Pattern(ObjectName.PATTERN)
        @Size(max = ObjectName.MAX_LENGTH)
        @Nullable
        String pool,

        @JsonPropertyDescription("How Chromium starts. A change waits for the next pod.") @Nullable
        BrowserSpec browser,

        @JsonPropertyDescription("How the live view is carried. A change waits for the next pod.") @Nullable
        StreamSpec stream,

        @JsonPropertyDescription("The size and place of the pod. A change waits for the next pod.") @Nullable
        PodOptions pod,

        @JsonPropertyDescription("Saves the logins and tabs and removes the pod, until this is false again.") @Nullable
        Boolean suspend,

        @JsonPropertyDescription(
                "The session expires, for good, this long after its creation, such as 1h30m. When unset: the"
                        + " chart's sessionDefaults.ttl or limits.maxTtl, or else never.")
        @Size(max = GoDuration.MAX_LENGTH)
        @ValidationRule(value = GoDuration.RULE, message = GoDuration.RULE_MESSAGE)
        @Nullable
        String ttl,

        @JsonPropertyDescription(
                "Suspends the session after this long with no activity, such as 10m. When unset: the chart's"
                        + " sessionDefaults.idleTimeout, or else never.")
        @Size(max = GoDuration.MAX_LENGTH)
        @ValidationRule(value = GoDuration.RULE, message = GoDuration.RULE_MESSAGE)
        @Nullable
        String idleTimeout,

        @JsonPropertyDescription(
                "Deletes the session once it has expired and its pod is gone. When unset, this is true only for a"
                        + " session that the gateway made, because a GitOps tool would make a deleted session again.")
        @Nullable
        Boolean deleteAfterExpiry,

        @JsonPropertyDescription("Where pages may connect. A change applies to the running pod.") @Nullable
        EgressSpec egress,

        @JsonPropertyDescription(
                "Secrets, labelled porthole.dev/site-credentials=true, with which POST /sign-in signs in. A change applies to the running pod.")
        @Size(max = 32)
        @Nullable
        List<String> credentials,

        @JsonPropertyDescription("What the record of the session keeps. A change applies to the running pod.") @Nullable
        TimelineSpec timeline)
        implements PodSettings {

    public static final SessionSpec EMPTY =
            new SessionSpec(null, null, null, null, null, null, null, null, null, null, null, null, null);

    /** The context whose volume the session mounts, which a fork does not. */
    public Optional<String> heldContext() {
        return Optional.ofNullable(context).filter(ContextRef::holds).map(ContextRef::name);
    }
}
