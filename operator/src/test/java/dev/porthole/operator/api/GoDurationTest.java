package dev.porthole.operator.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import java.time.Instant;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GoDurationTest {
    @ParameterizedTest
    @CsvSource({
        "90s, PT1M30S",
        "1h30m, PT1H30M",
        "1.5h, PT1H30M",
        "7d, PT168H",
        "1d12h, PT36H",
        ".5m1.s, PT31S",
        "1m1ms, PT1M0.001S",
        "1s1us1µs1.9ns, PT1.000002001S",
        "999999999999h, PT999999999999H"
    })
    void readsWhatGoReads(String text, Duration expected) {
        assertThat(GoDuration.parse(text)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "10", "0d", "1h1d", "1.5d", "-1h", "1h 30m", "1H", ".s", "1e3s", "1s\n", "PT1H"})
    void refusesTheRest(String text) {
        assertThatIllegalArgumentException().isThrownBy(() -> GoDuration.parse(text));
    }

    @Property(seed = "1", tries = 300)
    void everySpellingOfADurationMeansTheSame(@ForAll @LongRange(max = 999_999_999_999L) long millis) {
        Duration wanted = Duration.ofMillis(millis);
        String seconds = "%s.%03ds".formatted(wanted.toSecondsPart(), wanted.toMillisPart());

        assertThat(GoDuration.parse(millis + "ms")).isEqualTo(wanted);
        assertThat(GoDuration.parse(wanted.toHours() + "h" + wanted.toMinutesPart() + "m" + seconds))
                .isEqualTo(wanted);
        assertThat(GoDuration.parse(seconds + wanted.toMinutes() + "m")).isEqualTo(wanted);
    }

    @Property(seed = "1", tries = 1000)
    void whatTheSchemaTakesIsReadAndNothingElse(
            @ForAll @Chars({'0', '9', '9', '.', 'd', 'h', 'm', 's', '-'}) @StringLength(max = 8) String text) {
        if (!text.isEmpty() && text.matches(GoDuration.PATTERN)) {
            assertThat(Instant.EPOCH.plus(GoDuration.parse(text))).isAfterOrEqualTo(Instant.EPOCH);
        } else {
            assertThatIllegalArgumentException().isThrownBy(() -> GoDuration.parse(text));
        }
    }
}
