package dev.porthole.operator.api;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Pattern;

/** Durations as Go writes them, such as {@code 90s} or {@code 1h30m}, which may begin with days: {@code 1d12h}. */
public final class GoDuration {
    private static final String PART = "([0-9]{1,12}(\\.[0-9]{0,9})?|\\.[0-9]{1,9})(ns|us|µs|ms|s|m|h)";

    static final int MAX_LENGTH = 32;

    /** Short, since the API server prices a rule by its pattern's length. */
    static final String PATTERN = "^([1-9]\\d{0,4}d)?((\\d{1,12}(\\.\\d{0,9})?|\\.\\d{1,9})([nuµm]?s|m|h))*$";

    /** The API server also refuses what overflows Go's 292 years. */
    static final String RULE = "type(self) == string && self != '' && self.matches(r'" + PATTERN
            + "') && (self.contains('d') || duration(self) >= duration('1s'))";

    static final String RULE_MESSAGE =
            "must be a duration of at least 1s, such as 90s, 1h30m or 7d; leave it out for none";

    private static final Pattern WHOLE = Pattern.compile(PATTERN);
    private static final Pattern PARTS = Pattern.compile(PART.replace("|h)", "|h|d)"));
    private static final Map<String, Duration> UNITS = Map.of(
            "ns",
            Duration.ofNanos(1),
            "us",
            Duration.ofNanos(1000),
            "µs",
            Duration.ofNanos(1000),
            "ms",
            Duration.ofMillis(1),
            "s",
            Duration.ofSeconds(1),
            "m",
            Duration.ofMinutes(1),
            "h",
            Duration.ofHours(1),
            "d",
            Duration.ofDays(1));

    private GoDuration() {}

    /** Takes everything that the schema does. */
    public static Duration parse(String text) {
        if (text.isEmpty() || text.length() > MAX_LENGTH || !WHOLE.matcher(text).matches()) {
            throw new IllegalArgumentException("\"" + text + "\" is no duration such as 90s, 1h30m or 7d");
        }
        return PARTS.matcher(text)
                .results()
                .map(part -> times(new BigDecimal(part.group(1)), UNITS.getOrDefault(part.group(3), Duration.ZERO)))
                .reduce(Duration.ZERO, Duration::plus);
    }

    private static Duration times(BigDecimal count, Duration unit) {
        BigDecimal seconds = count.multiply(BigDecimal.valueOf(unit.toNanos(), 9));
        return Duration.ofSeconds(
                seconds.longValue(),
                seconds.remainder(BigDecimal.ONE).movePointRight(9).longValue());
    }
}
