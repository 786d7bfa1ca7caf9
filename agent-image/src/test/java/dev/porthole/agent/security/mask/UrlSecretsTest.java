package dev.porthole.agent.security.mask;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UrlSecretsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            https://ada:pw@a.test/ | https://a.test/
            /cb;jsessionid=J7?code=C7&state=s#access_token=T7 | /cb;jsessionid=*?code=*&state=s#access_token=*
            /f?X-Amz-Credential=AK%2F1&X-Amz-Expires=60&X-Amz-Signature=0a | /f?X-Amz-Credential=*&X-Amz-Expires=60&X-Amz-Signature=*
            /acs?SAMLResponse=PHN&user%5Bpassword%5D=a;b$1 | /acs?SAMLResponse=*&user%5Bpassword%5D=*
            /go?t=Zk3v9QpLm2Xw8RtYb4Nc7 | /go?t=*
            /go?next=%2Fcb%3Fticket%3DST-1&to=/cb?code=1 | /go?next=*&to=*
            https://a.test/reset/MQ/cx1z2a-0123456789abcdef0123/ | https://a.test/reset/MQ/*/
            It failed at /cb?code=C7 twice. | It failed at /cb?code=* twice.
            """)
    void whatSignsInIsMasked(String text, String kept) {
        assertThat(UrlSecrets.masked(text)).isEqualTo(kept.replace("*", Mask.TEXT));
        assertThat(UrlSecrets.masked(UrlSecrets.masked(text))).isEqualTo(UrlSecrets.masked(text));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://a.test/search?q=red+shoes&keywords=a&page=2#top",
                "https://a.test/@ada?next=/cart",
                "https://auth/orders/0b0e4d0c-5a39-4a53-9d3f-2f7f0c6e8a11",
                "https://a.test/login/how-to-sign-in-on-a-phone",
                "input[name=code]"
            })
    void theRestIsKept(String text) {
        assertThat(UrlSecrets.masked(text)).isEqualTo(text);
    }
}
