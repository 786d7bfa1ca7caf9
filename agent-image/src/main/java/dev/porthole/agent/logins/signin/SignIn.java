package dev.porthole.agent.logins.signin;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/** A request to sign in, and what comes of it. */
public record SignIn(
        @Nullable String credential,
        @Nullable String url,
        @Nullable String signedInText,
        @Nullable String signedInSelector) {
    public enum Outcome {
        @JsonProperty("signed-in")
        SIGNED_IN,
        REJECTED,
        @JsonProperty("needs-person")
        NEEDS_PERSON,
        @JsonProperty("no-form")
        NO_FORM
    }

    /** @param detail the site's own message, or what the judgement rests on */
    public record Result(Outcome outcome, String url, String detail) {}

    boolean hasProof() {
        return signedInText != null || signedInSelector != null;
    }

    /** Such as: the text "Sign out". */
    String proof() {
        return signedInText != null ? "the text \"" + signedInText + "\"" : "the element " + signedInSelector;
    }
}
