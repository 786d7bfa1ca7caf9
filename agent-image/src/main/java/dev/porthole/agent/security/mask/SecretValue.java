package dev.porthole.agent.security.mask;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One value, and when a person typed it. It has no {@code toString}, so that it cannot reach a log. */
final class SecretValue {
    /** A shorter value is hidden only in its field, by the code in the page. */
    static final int SHORTEST = 3;

    /** How long after a key its echo may arrive in a log. */
    private static final Duration ECHO = Duration.ofMillis(500);

    final String value;
    final Instant from;
    final Instant until;
    private volatile @Nullable Pattern whole;
    private volatile @Nullable Pattern beginning;

    SecretValue(String value, Instant from, Instant until) {
        this.value = value;
        this.from = from;
        this.until = until;
    }

    boolean isMaskable() {
        return value.length() >= SHORTEST && !value.isBlank();
    }

    /**
     * A page may log or send each step of the typing. Beginnings are masked only in what was written then: in any other
     * text, a caller could find the value out letter by letter, from which of its guesses are masked.
     */
    List<Pattern> patterns(@Nullable Instant writtenAt) {
        if (whole == null) {
            whole = Spellings.whole(value);
        }
        if (writtenAt == null || writtenAt.isBefore(from) || writtenAt.isAfter(until.plus(ECHO))) {
            return List.of(whole);
        }
        if (beginning == null) {
            beginning = Spellings.beginning(value);
        }
        return List.of(whole, beginning);
    }
}
