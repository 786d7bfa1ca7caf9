package dev.porthole.agent.security.mask;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.common.Problem;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MaskTest {
    private static final Instant NOW = Instant.parse("2026-01-01T00:00:00Z");

    private static String json(String text) {
        return TextNode.valueOf(text).toString();
    }

    private static String url(String text) {
        return URLEncoder.encode(text, UTF_8);
    }

    private static String html(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace("\"", "&quot;")
                .replace("'", "&#39;");
    }

    private static String markdown(String text) {
        return text.replaceAll("[\\\\*_`\\[\\]<&]", "\\\\$0");
    }

    private final SecretValues secrets = new SecretValues(100);
    private final Mask mask = new Mask(secrets::all, List::of);

    @Test
    void anyValueIsMaskedInEachSpelling() {
        int[] alphabet = "ab1 \\\"'<&%+*_[]`/$.-éд🦉".codePoints().toArray();
        Random random = new Random(1);
        for (int round = 0; round < 300; round++) {
            String value = random.ints(8, 0, alphabet.length)
                    .mapToObj(i -> Character.toString(alphabet[i]))
                    .collect(Collectors.joining("", "Q", "Z"));
            SecretValues one = new SecretValues(100);
            one.typed("h", "field", value, true, NOW);
            for (String spelt : List.of(
                    value,
                    json(value),
                    url(value),
                    html(value),
                    markdown(value),
                    json(json(value)),
                    url(url(value)),
                    html(json(value)),
                    url(json(value)))) {
                assertThat(new Mask(one::all, List::of).apply(spelt))
                        .as(spelt)
                        .contains(Mask.TEXT)
                        .doesNotContain("Q", "Z");
            }
        }
    }

    @Test
    void theStepsOfTypingAreMaskedOnlyInWhatWasLoggedThen() {
        type("pas", "pass", "passw", "password", "password9");

        assertThat(mask.apply("Forgot your password? password9")).isEqualTo("Forgot your password? " + Mask.TEXT);
        assertThat(mask.apply("typed passw", NOW)).isEqualTo("typed " + Mask.TEXT);
        assertThat(mask.apply("typed passw", NOW.plusSeconds(5))).isEqualTo("typed passw");
    }

    @Test
    void aValueThatWasDeletedOrSentStaysMasked() {
        type("first-try", "first-tr", "first", "", "second");
        secrets.typed("h", "field", "second", true, NOW);
        type("second-try");

        assertThat(mask.apply("first-try first second second-try").replace(Mask.TEXT, "#"))
                .isEqualTo("# first # #");
    }

    @Test
    void aFloodOfValuesPushesNoneOut() {
        type("the-real-one");
        for (int i = 0; i < 5_000; i++) {
            secrets.typed("h", "other" + i, "value" + i, true, NOW);
        }
        for (int i = 0; i < 5_000; i++) {
            secrets.typed(null, "field", i + "edited", true, NOW);
        }

        assertThat(mask.apply("the-real-one")).isEqualTo(Mask.TEXT);
        assertThat(secrets.size()).isLessThan(110);
    }

    @Test
    void aShortValueSparesRefsAndLongerNumbers() {
        type("123");

        assertThat(mask.apply("[ref=e123] 41234 cvc=123 a%20123").replace(Mask.TEXT, "#"))
                .isEqualTo("[ref=e123] 41234 cvc=# a%20#");
    }

    @Test
    void aNumberIsMaskedOnlyWhenAllOfItIsTheValue() {
        type("123");

        assertThat(mask.applyToData(Json.object().put("code", 123).put("share", 0.123))
                        .toString()
                        .replace(Mask.TEXT, "#"))
                .isEqualTo("{\"code\":\"#\",\"share\":0.123}");
    }

    @Test
    void aCodeIsFoundWhenAPageDrawsEachDigitApart() {
        type("4821");

        assertThat(mask.apply("<b>4</b><b>8</b><b>2</b><b>1</b>")).isEqualTo("<b>" + Mask.TEXT + "</b>");
        assertThat(mask.apply("- text: 4\n- text: 8\n- text: 2\n- text: 1")).isEqualTo("- text: " + Mask.TEXT);
    }

    @Test
    void textFilesAreMaskedAndOthersLeftWhole() {
        type("sésame");
        ByteBuffer binary = UTF_8.encode("\0sésame");

        for (var charset : List.of(UTF_8, UTF_16)) {
            assertThat(charset.decode(FileMask.masked(charset.encode("ü sésame"), mask))
                            .toString())
                    .isEqualTo("ü " + Mask.TEXT);
        }
        assertThat(FileMask.masked(binary, mask)).isSameAs(binary);
    }

    @Test
    void aStackTraceInTheLogIsMasked() {
        type("open-sesame");
        ByteArrayOutputStream log = new ByteArrayOutputStream();

        new IllegalStateException("saw open-sesame")
                .printStackTrace(new MaskedLog(new PrintStream(log, true, UTF_8), () -> mask));

        assertThat(log.toString(UTF_8)).contains("saw " + Mask.TEXT).doesNotContain("sesame");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[value^=a]",
                ":not([VALUE $= 'a'])",
                "[*|value^=a]",
                "[v\\61lue^=a]",
                "[value/*]*/^=a]",
                "[value='4']",
                "[value=\\34 ]",
                "[value=a i]"
            })
    void aSelectorThatProbesAValueIsRefused(String selector) {
        assertThatThrownBy(() -> SelectorGuard.check(selector)).isInstanceOf(Problem.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a[href]", "[class*=btn] > a[href='/a?b=c']", "input[value=\"yes\"]", "#a\\:b"})
    void otherSelectorsPass(String selector) {
        assertThatCode(() -> SelectorGuard.check(selector)).doesNotThrowAnyException();
    }

    private void type(String... values) {
        for (String value : values) {
            secrets.typed("h", "field", value, false, NOW);
        }
    }
}
