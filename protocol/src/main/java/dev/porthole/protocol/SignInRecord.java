package dev.porthole.protocol;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a credential's use. A turn counts as a rejection until its agent says otherwise, so one that dies
 * cannot have a wrong password sent again and again.
 *
 * @param rejections of that revision, in a row
 * @param turn the id of the turn that has not reported
 */
public record SignInRecord(
        String revision,
        int rejections,
        Instant codesUsedUntil,
        @Nullable String turn,
        Instant turnUntil) {
    public static final int MAX_REJECTIONS = 2;
    public static final SignInRecord UNUSED = new SignInRecord("", 0, Instant.EPOCH, null, Instant.EPOCH);

    /** @param next to be stored before the verdict is given */
    public record Decision(SignInRecord next, SignInTurn.Verdict verdict) {}

    /** Empty while another has its turn. Asking again changes nothing. */
    public Optional<Decision> decide(SignInTurn asked, Instant now) {
        boolean own = asked.id().equals(turn);
        SignInTurn.Result result = asked.result();
        if (result != null) {
            return Optional.of(
                    new Decision(own ? after(result, asked.codesUsedUntil(), now) : this, SignInTurn.Verdict.NOTED));
        }
        if (own) {
            return Optional.of(new Decision(this, SignInTurn.Verdict.GRANTED));
        }
        if (turn != null && now.isBefore(turnUntil)) {
            return Optional.empty();
        }
        int counted = asked.revision().equals(revision) ? rejections : 0;
        if (counted >= MAX_REJECTIONS) {
            return Optional.of(new Decision(this, SignInTurn.Verdict.REFUSED));
        }
        // A turn that never reported may have entered any code up to its end.
        Instant used = turn == null ? codesUsedUntil : later(codesUsedUntil, turnUntil);
        return Optional.of(new Decision(
                new SignInRecord(
                        asked.revision(),
                        counted + 1,
                        used,
                        asked.id(),
                        now.plusMillis(Math.clamp(asked.millis(), 0, SignInTurn.MAX_MILLIS))),
                SignInTurn.Verdict.GRANTED));
    }

    private SignInRecord after(SignInTurn.Result result, @Nullable Instant codesUntil, Instant now) {
        int count = switch (result) {
            case ACCEPTED -> 0;
            case REJECTED -> rejections;
            case UNTRIED -> rejections - 1;
        };
        // No code lasts that long, so no pod can block the codes for good.
        boolean plausible = codesUntil != null && codesUntil.isBefore(now.plusSeconds(1_200));
        return new SignInRecord(
                revision,
                count,
                plausible ? later(codesUsedUntil, requireNonNull(codesUntil)) : codesUsedUntil,
                null,
                Instant.EPOCH);
    }

    private static Instant later(Instant one, Instant other) {
        return one.isAfter(other) ? one : other;
    }
}
