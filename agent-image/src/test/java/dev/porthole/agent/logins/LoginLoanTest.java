package dev.porthole.agent.logins;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LoginLoanTest {
    @ParameterizedTest
    @CsvSource({
        "App.Example.com, app.example.com",
        "' https://app.example.com/inbox?x=1 ', app.example.com",
        "http://localhost:3000/, localhost:3000",
        "bücher.example, xn--bcher-kva.example",
        "[::1]:8080, [::1]:8080"
    })
    void aSiteIsTakenAsPeopleTypeIt(String typed, String meant) {
        assertThat(LoginLoan.originsOf(LoginLoan.siteOf(typed))).containsExactly("https://" + meant, "http://" + meant);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "*.example.com", ".example.com", "a b", "file:///etc", "a..b"})
    void whatIsNoHostIsRefused(String typed) {
        assertThatThrownBy(() -> LoginLoan.siteOf(typed)).hasMessageContaining("is not a site");
    }
}
