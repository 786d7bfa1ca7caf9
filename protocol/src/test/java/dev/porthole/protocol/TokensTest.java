package dev.porthole.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class TokensTest {
    private static final Instant NOW = Instant.parse("2026-01-01T00:00:00Z");
    private final Tokens tokens = new Tokens("root", "uid-1");

    @Test
    void theRootTokenHasFullScope() {
        assertThat(tokens.verify("root", NOW)).contains(Grant.of(Scope.FULL));
    }

    @Property(seed = "1", tries = 200)
    void aGrantComesBackWhole(@ForAll Scope scope, @ForAll String lane) {
        Grant grant = Grant.of(scope, lane, NOW.plusSeconds(1), null);
        assertThat(tokens.verify(tokens.mint(grant), NOW)).contains(grant);
    }

    @Property(seed = "2", tries = 500)
    void changingAnyCharacterSpoilsAToken(@ForAll @IntRange(max = 500) int position, @ForAll char replacement) {
        char[] token = tokens.mint(Grant.of(Scope.VIEW)).toCharArray();
        int index = position % token.length;
        token[index] = token[index] == replacement ? (char) (replacement ^ 1) : replacement;
        assertThat(tokens.verify(new String(token), NOW)).isEmpty();
    }

    @Property(seed = "3", tries = 200)
    void arbitraryTextIsNoToken(@ForAll String text) {
        assertThat(tokens.verify("ph1." + text, NOW)).isEmpty();
    }

    @Test
    void aTokenDiesWithItsExpiryItsSessionOrItsRoot() {
        String token = tokens.mint(Grant.of(Scope.AGENT, null, NOW.plusSeconds(1), null));
        assertThat(tokens.verify(token, NOW.plusSeconds(1))).isEmpty();
        assertThat(new Tokens("root", "uid-2").verify(token, NOW)).isEmpty();
        assertThat(new Tokens("rotated", "uid-1").verify(token, NOW)).isEmpty();
    }

    @Test
    void onlyTheUnexpiredIdsOfThisSessionAreKept() {
        String live = tokens.newId(NOW.plusSeconds(60));
        String foreign = new Tokens(Tokens.newRootToken(), "other").newId(NOW.plusSeconds(60));
        String prolonged = live.replaceFirst("-\\w+-", "-ffffffff-");

        assertThat(tokens.unexpired(
                        Stream.of(live, foreign, prolonged, tokens.newId(NOW.minusSeconds(1)), "x", live), NOW))
                .containsExactly(live);
    }
}
