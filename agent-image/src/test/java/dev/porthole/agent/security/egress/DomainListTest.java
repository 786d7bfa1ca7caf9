package dev.porthole.agent.security.egress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.porthole.common.Problem;
import dev.porthole.common.net.DomainList;
import dev.porthole.common.net.Host;
import dev.porthole.protocol.Egress;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DomainListTest {
    /** Few letters, so that names often share their ends. */
    @Provide
    Arbitrary<String> names() {
        return Arbitraries.strings()
                .withChars("ab-")
                .ofMinLength(1)
                .ofMaxLength(2)
                .list()
                .ofMinSize(1)
                .ofMaxSize(3)
                .map(labels -> String.join(".", labels));
    }

    @Provide
    Arbitrary<String> text() {
        return Arbitraries.strings().withChars("aZ09x.*-:/[]% \né").ofMaxLength(8);
    }

    private static boolean allows(List<String> allowed, List<String> denied, String host) {
        return EgressRules.of(new Egress(allowed, denied, false, null), true, Set.of())
                .againstName(Host.parse(host).orElseThrow())
                .isEmpty();
    }

    @Property(seed = "1", tries = 300)
    void aPlainEntryIsThatHostAlone(@ForAll("names") String entry, @ForAll("names") String host) {
        assertThat(allows(List.of(entry), List.of(), host)).isEqualTo(host.equals(entry));
        assertThat(allows(List.of(entry), List.of(), host + "." + entry)).isFalse();
    }

    @Property(seed = "2", tries = 300)
    void aWildcardCoversWholeLabelsBelowItsApex(@ForAll("names") String apex, @ForAll("names") String front) {
        List<String> wildcard = List.of("*." + apex);
        assertThat(allows(wildcard, List.of(), front + "." + apex)).isTrue();
        for (String outside : List.of(apex, front + apex, front + "." + apex + ".org")) {
            assertThat(allows(wildcard, List.of(), outside)).as(outside).isFalse();
        }
    }

    @Property(seed = "3", tries = 300)
    void denyWinsInAnyCaseAndWithALastDot(@ForAll("names") String host) {
        String loud = host.toUpperCase(Locale.ROOT);
        assertThat(allows(List.of(loud), List.of(), host + ".")).isTrue();
        assertThat(allows(List.of(host), List.of(loud), host + ".")).isFalse();
        assertThat(allows(List.of(), List.of("*." + host), "X." + loud)).isFalse();
    }

    /** So the agent takes whatever the CRD has let in. */
    @Property(seed = "4", tries = 1_000)
    void textIsAnEntryExactlyWhenTheSchemaSaysSo(@ForAll("text") String text) {
        if (text.matches(Egress.DOMAIN)) {
            assertThat(DomainList.of(List.of(text)).entries()).hasSize(1);
        } else {
            whatIsNoEntryIsRefusedByName(text);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "*", "*example.com", "a.*.com", ".example.com", "example.com:443", "10.0.0.0/8"})
    void whatIsNoEntryIsRefusedByName(String text) {
        assertThatThrownBy(() -> DomainList.of(List.of(text)))
                .isInstanceOf(Problem.class)
                .hasMessageContaining("'" + text + "'");
    }
}
