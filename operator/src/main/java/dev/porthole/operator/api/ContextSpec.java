package dev.porthole.operator.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import java.util.List;
import org.jspecify.annotations.Nullable;

@JsonInclude(JsonInclude.Include.NON_NULL)
@ValidationRule(
        value = "!quantity(self.size).isLessThan(quantity(oldSelf.size))",
        fieldPath = ".size",
        message = "size can only grow")
@ValidationRule(
        value = "self.storageClassName == oldSelf.storageClassName",
        fieldPath = ".storageClassName",
        message = "storageClassName is immutable")
public record ContextSpec(
        @JsonPropertyDescription(
                "The volume's size in M, G, T, Mi, Gi or Ti, such as 2Gi. It can only grow, and only where the"
                        + " storage class allows.")
        @Default("1Gi")
        @Pattern("^[1-9][0-9]{0,5}(\\.[0-9]{1,3})?[MGT]i?$")
        @Size(max = 12)
        String size,

        @JsonPropertyDescription("The volume's StorageClass; the cluster's default when empty. Immutable.")
        @Default("")
        @Pattern("^([a-z0-9]([-a-z0-9.]*[a-z0-9])?)?$")
        @Size(max = 253)
        String storageClassName,

        @JsonPropertyDescription(
                "What deleting the context does to its claim and its Secret of logins. Retain keeps both, and a"
                        + " new context of that name adopts them. Delete removes both.")
        @Default("Retain")
        ReclaimPolicy reclaimPolicy,

        @JsonPropertyDescription(
                "The only hosts that the pages of any session with this context may reach, written as in a"
                        + " session's egress. The session's own rules apply too. Empty: all.")
        @Size(max = 512)
        @Nullable
        List<String> allowDomains,

        @JsonPropertyDescription(
                "Keeps the context signed in to a site with a stored credential, and no person. When unset,"
                        + " nobody checks the login.")
        @Nullable
        SignInSpec signIn) {

    public enum ReclaimPolicy {
        @JsonProperty("Retain")
        RETAIN,
        @JsonProperty("Delete")
        DELETE
    }
}
