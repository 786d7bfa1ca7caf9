package dev.porthole.protocol;

import org.jspecify.annotations.Nullable;

/** Has the holder of a context see whether it is signed in, and sign in if not. It does so once for each id. */
public record SignInCheck(
        String id,
        String credential,
        String url,
        @Nullable String signedInText,
        @Nullable String signedInSelector) {
    public static final String LANE = "sign-in";

    public enum Outcome {
        SIGNED_IN,
        REJECTED,
        NO_FORM,
        NEEDS_PERSON,
        /** A hand-off is pending, and another outcome follows it. */
        AWAITS_PERSON,
        /** The check itself failed, as when the site is down. */
        FAILED
    }

    public record Report(String id, Outcome outcome, String detail) {
        public static final int MAX_DETAIL_CHARS = 600;
    }
}
