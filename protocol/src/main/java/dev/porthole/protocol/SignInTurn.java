package dev.porthole.protocol;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An agent's turn to use a credential. It asks for one before it gives a site a password or a code, and reports
 * afterwards. Turns never overlap, so no two sessions send the same code, or a wrong password at once.
 *
 * @param millis how long the turn is to last
 * @param result null while the agent asks
 * @param codesUsedUntil with the result: when the code that it entered, if any, runs out
 */
public record SignInTurn(
        String id,
        String credential,
        String revision,
        long millis,
        @Nullable Result result,
        @Nullable Instant codesUsedUntil) {
    public static final long MAX_MILLIS = 120_000;

    public enum Result {
        ACCEPTED,
        REJECTED,
        /** The site judged nothing. */
        UNTRIED
    }

    public enum Verdict {
        GRANTED,
        /** The site has rejected the credential too often. */
        REFUSED,
        /** The agent has an earlier revision. */
        OUTDATED,
        /** Its result is stored. */
        NOTED
    }

    /** @param codesUsedUntil no code that has begun before then may be entered */
    public record Answer(String podUid, String id, Verdict verdict, Instant codesUsedUntil) {}

    public SignInTurn ended(Result how, @Nullable Instant codesUntil) {
        return new SignInTurn(id, credential, revision, millis, how, codesUntil);
    }
}
