package dev.porthole.operator.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import org.jspecify.annotations.Nullable;

@JsonInclude(JsonInclude.Include.NON_NULL)
@ValidationRule(
        value = "has(self.signedInText) || has(self.signedInSelector)",
        message =
                "must have signedInText, such as \"Sign out\", or signedInSelector: a check has to know a login when it sees one")
public record SignInSpec(
        @JsonPropertyDescription("A Secret that is labelled porthole.dev/site-credentials=true.")
        @Required
        @Pattern(ObjectName.PATTERN)
        @Size(max = ObjectName.MAX_LENGTH)
        String credential,

        @JsonPropertyDescription("A page that shows the sign-in form, or leads to it, when signed out.")
        @Required
        @Pattern("^https?://[^\\s/?#]+\\S*$")
        @Size(max = 8192)
        String url,

        @JsonPropertyDescription("Text that the page shows only when signed in.") @Size(min = 1, max = 1000) @Nullable
        String signedInText,

        @JsonPropertyDescription("A CSS selector of what the page shows only when signed in.")
        @Size(min = 1, max = 1000)
        @Nullable
        String signedInSelector,

        @JsonPropertyDescription("How often to check, such as 30m.")
        @Default("1h")
        @Size(max = GoDuration.MAX_LENGTH)
        @ValidationRule(value = GoDuration.RULE, message = GoDuration.RULE_MESSAGE)
        String every) {}
