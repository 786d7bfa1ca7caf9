package dev.porthole.operator.pod;

import static org.assertj.core.api.Assertions.assertThat;

import dev.porthole.operator.session.Fixtures;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicySpec;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class AddressRangesTest {
    @Test
    void aBlockIsHalvedUntilNoPartHasAnException() {
        assertThat(AddressRanges.without("0.0.0.0/0", List.of("224.0.0.0/3", "64.0.0.0/2", "fc00::/7")))
                .containsExactly("0.0.0.0/2", "128.0.0.0/2", "192.0.0.0/3");
        assertThat(AddressRanges.without("::/0", List.of("c000::/2"))).containsExactly("::/1", "8000::/2");
        assertThat(AddressRanges.without("fd20:ce::254/127", List.of("fd20:ce::254/128")))
                .containsExactly("fd20:ce::255/128");
    }

    @Test
    void aRuleThatIsLeftWithNoAddressAllowsNothing() {
        NetworkPolicySpec spec = Fixtures.YAML.unmarshal("""
                egress:
                  - to: [{ipBlock: {cidr: 10.0.0.0/8, except: [10.0.0.0/9, 10.128.0.0/9]}}]
                  - ports: [{port: 53}]""", NetworkPolicySpec.class);

        assertThat(NetworkPolicyPlan.withoutExceptions(spec).getEgress())
                .containsExactly(spec.getEgress().getLast());
    }

    @Property(seed = "1", tries = 200)
    void everyAddressIsInOneBlockOrInAnException(@ForAll @Size(max = 6) List<@IntRange(max = 255 * 7) Integer> drawn) {
        List<String> exceptions = drawn.stream()
                .map(it -> "192.0.2.%d/%d".formatted(it % 256, 26 + it / 256))
                .toList();

        List<String> left = AddressRanges.without("192.0.2.0/24", exceptions);

        for (int address = 0; address < 256; address++) {
            assertThat(holding(left, address)).isEqualTo(holding(exceptions, address) == 0 ? 1 : 0);
        }
    }

    private static long holding(List<String> blocks, int address) {
        return blocks.stream()
                .map(it -> it.split("[./]"))
                .filter(it -> (Integer.parseInt(it[3]) ^ address) >> (32 - Integer.parseInt(it[4])) == 0)
                .count();
    }
}
