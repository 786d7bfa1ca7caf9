package dev.porthole.operator.gateway.oidc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.porthole.protocol.Signatures;
import io.fabric8.kubernetes.api.model.authentication.UserInfo;
import java.security.PrivateKey;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SignInCookiesTest {
    private static final OidcOptions OPTIONS =
            new OidcOptions("https://id.example", "porthole", "email", "groups", "oidc:");
    private static final PrivateKey KEY = Signatures.newKeyPair().getPrivate();
    private static final UserInfo ADA =
            OPTIONS.userOf(Map.of("email", "ada@example.com", "groups", List.of("system:masters", 7)));

    private Instant now = Instant.parse("2026-01-01T00:00:00Z");
    private final SignInCookies cookies = new SignInCookies(KEY, OPTIONS, () -> now);

    @Test
    void everyNameThatTheProviderGivesHasThePrefix() {
        UserInfo back = cookies.open(cookies.seal(ADA));

        assertThat(back.getUsername()).isEqualTo("oidc:ada@example.com");
        assertThat(back.getGroups()).containsExactly("oidc:system:masters");
        assertThat(OPTIONS.userOf(Map.of("email", "a", "groups", "one")).getGroups())
                .containsExactly("oidc:one");
    }

    @Test
    void aCookieOpensOnlyUnchangedInTimeAndUnderTheSameKeyAndProvider() {
        String cookie = cookies.seal(ADA);
        OidcOptions elsewhere = new OidcOptions("https://other.example", "porthole", "email", "groups", "oidc:");

        assertRefused(cookies, cookie.substring(0, cookie.length() - 4));
        assertRefused(cookies, "nonsense");
        assertRefused(new SignInCookies(Signatures.newKeyPair().getPrivate(), OPTIONS, () -> now), cookie);
        assertRefused(new SignInCookies(KEY, elsewhere, () -> now), cookie);
        now = now.plus(SignInCookies.LIFE);
        assertRefused(cookies, cookie);
    }

    @Test
    void aPersonWhomRbacCouldNotKnowIsToldWhy() {
        assertThatThrownBy(() -> OPTIONS.userOf(Map.of("sub", "1"))).hasMessageContaining("no claim 'email'");
        assertThatThrownBy(() -> OPTIONS.userOf(Map.of("email", "a@example.com", "email_verified", "false")))
                .hasMessageContaining("not verified");
        List<String> groups = IntStream.range(0, 200)
                .mapToObj(i -> UUID.nameUUIDFromBytes(new byte[] {(byte) i}).toString())
                .toList();
        assertThatThrownBy(() -> cookies.seal(OPTIONS.userOf(Map.of("email", "a", "groups", groups))))
                .hasMessageContaining("200 groups");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "sys", "system:", "system:oidc:"})
    void noPrefixLetsTheProviderNameKubernetesOwn(String prefix) {
        assertThatThrownBy(() -> new OidcOptions("https://id.example", "porthole", "sub", "groups", prefix))
                .hasMessageContaining("gateway.oidc.prefix");
    }

    private static void assertRefused(SignInCookies opener, String cookie) {
        assertThatThrownBy(() -> opener.open(cookie)).hasMessageContaining("Sign in again");
    }
}
