package dev.porthole.protocol;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SiteCredentialTest {
    /** The seeds of RFC 6238's own examples, in base32. */
    private static final String SHA1_SEED = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ";

    private static SiteCredential with(String key, byte[] value) throws SiteCredential.Malformed {
        Map<String, byte[]> files =
                new HashMap<>(Map.of("origins", "a.test".getBytes(UTF_8), "password", "hunter2".getBytes(UTF_8)));
        files.put(key, value);
        return SiteCredential.parse("robot", "", files);
    }

    private static SiteCredential with(String key, String value) throws SiteCredential.Malformed {
        return with(key, value.getBytes(UTF_8));
    }

    @ParameterizedTest
    @CsvSource({
        "SHA1, '', 59, 94287082",
        "SHA1, '', 1111111109, 07081804",
        "SHA256, GEZDGNBVGY3TQOJQGEZA, 1111111109, 68084774",
        "SHA1, '', 20000000000, 65353130"
    })
    void codesAreThoseOfTheStandard(String algorithm, String moreSeed, long second, String code) throws Exception {
        String uri = "otpauth://totp/Shop:robot%40a.test?secret=" + SHA1_SEED + moreSeed
                + "&issuer=A%20Shop&digits=8&algorithm=" + algorithm;

        assertThat(with("totp", uri).totp().codeAt(Instant.ofEpochSecond(second)))
                .isEqualTo(code);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "gezd gnbv gy3t qojq gezd gnbv gy3t qojq\n",
                "\ufeffGEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ====\r\n",
                "GEZD-GNBV-GY3T-QOJQ-\nGEZD\u00a0GNBV-GY3T-QOJQ",
                "OTPAUTH://TOTP/x?issuer=100%&amp;Secret=GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ%3D"
            })
    void aSeedIsTakenAsPeoplePasteIt(String pasted) throws Exception {
        assertThat(with("totp", pasted).totp()).isEqualTo(new Totp(SHA1_SEED, "SHA1", 6, 30));
    }

    @Test
    void aPasswordLosesItsFilesLineBreakAndNothingElse() throws Exception {
        assertThat(with("password", " pä ss \r\n").password()).isEqualTo(" pä ss ");
        assertThat(with("password", "pä\r\n".getBytes(UTF_16)).password()).isEqualTo("pä");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            totp     | 123456 hunter2
            totp     | otpauth://hotp/x?secret=HUNTER2HUNTER2
            totp     | otpauth://totp/x?secret=HUNTER2HUNTER2&period=0
            origins  | *.com
            origins  | https://me:hunter2@a.test
            origins  | ftp://a.test
            fields   | {"user": "#hunter2"}
            fields   | #hunter2
            passkey  | {"rpId": "a.test", "privateKey": "hunter2"}
            passkey  | hunter2
            password | ''
            """)
    void whatIsMalformedIsNamedAndNotQuoted(String key, String value) {
        assertThatThrownBy(() -> with(key, value))
                .isInstanceOfSatisfying(
                        SiteCredential.Malformed.class,
                        it -> assertThat(it.key()).isEqualTo(key))
                .message()
                .doesNotContainIgnoringCase("hunter2");
    }

    @Test
    void anOriginIsListedOnlyWithItsSchemeHostAndPort() throws Exception {
        Origins listed = with("origins", "Shop.test/, https://*.sso.test:443\nhttp://bücher.test:8080")
                .origins();

        assertThat(List.of(
                        "https://shop.test",
                        "https://a.sso.test",
                        "https://a.b.sso.test",
                        "http://xn--bcher-kva.test:8080"))
                .allMatch(listed::has);
        assertThat(List.of(
                        "http://shop.test",
                        "https://shop.test:8443",
                        "https://a.shop.test",
                        "https://shop.test.evil.test",
                        "https://sso.test",
                        "https://evilsso.test",
                        "https://a.sso.test:1",
                        "http://a.sso.test",
                        "null"))
                .noneMatch(listed::has);
    }
}
