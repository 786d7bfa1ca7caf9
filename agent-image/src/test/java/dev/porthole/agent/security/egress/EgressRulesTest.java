package dev.porthole.agent.security.egress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.porthole.common.net.Host;
import dev.porthole.common.net.NetworkZone;
import dev.porthole.protocol.Egress;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing here opens a socket or asks a name server. */
class EgressRulesTest {
    private static final Set<InetAddress> OWN = Set.of(InetAddress.ofLiteral("10.42.0.7"));

    private static EgressRules rules(boolean privateNetworks, boolean inPod, String... denied) {
        return EgressRules.of(new Egress(List.of(), List.of(denied), privateNetworks, null), inPod, OWN);
    }

    private static String verdict(EgressRules rules, String text) {
        Host host = Host.parse(text).orElseThrow();
        return rules.againstName(host)
                .or(() -> rules.againstAddress(host, host.known().getFirst()))
                .map(ConnectFailure::rule)
                .map(ConnectFailure.Rule::label)
                .orElse("allowed");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        LOCAL   | 127.0.0.1 127.255.255.254 127.1 2130706433 0x7f000001 0X7F.1 0177.0.0.1 127.0.0.1. 0 0.0.0.0 0.1.2.3
        LOCAL   | localhost LocalHost. a.b.localhost [::1] ::1 [::] [0:0:0:0:0:0:0:1] [::127.0.0.1] [::8.8.8.8]
        LOCAL   | [::ffff:127.0.0.1] [::FFFF:7f00:1] [::ffff:0:7f00:1] [64:ff9b::7f00:1] [2002:7f00:1::] [fe80::1] [febf::1]
        LOCAL   | 169.254.169.254 0xa9fea9fe 169.254.43518 [::ffff:169.254.169.254] [64:ff9b::a9fe:a9fe] [fd00:ec2::254]
        LOCAL   | 100.100.100.200 168.63.129.16 224.0.0.251 255.255.255.255 [ff02::1] 10.42.0.7 [::ffff:10.42.0.7]
        LOCAL   | [64:ff9b::10.42.0.7] [2002:a2a:7::]
        PRIVATE | 10.0.0.0 10.255.255.255 012.1 172.16.0.0 172.31.255.255 192.168.1.1 100.64.0.1 100.127.255.255 198.19.0.1
        PRIVATE | [fc00::1] [fd12::1] [fec0::1] [::ffff:10.0.0.1] [64:ff9b::10.0.0.1] [64:ff9b:1::1] [2002:c0a8:101::] [2001::1]
        PUBLIC  | 9.255.255.255 11.0.0.0 172.15.255.255 172.32.0.0 100.63.255.255 100.128.0.0 169.253.0.1 128.0.0.1 010.0.0.1
        PUBLIC  | [2606:4700::1111] [2001:4860::1] [::ffff:8.8.8.8] [64:ff9b::8.8.8.8] [2002:808:808::]
        """)
    void anAddressIsJudgedHoweverItIsSpelled(NetworkZone network, String hosts) {
        String closed = network == NetworkZone.PUBLIC ? "allowed" : "allowPrivateNetworks";
        for (String host : hosts.split(" ")) {
            assertThat(verdict(rules(false, true), host))
                    .as(host)
                    .isEqualTo(network == NetworkZone.LOCAL ? "local" : closed);
            assertThat(verdict(rules(true, true), host))
                    .as(host)
                    .isEqualTo(network == NetworkZone.LOCAL ? "local" : "allowed");
            assertThat(verdict(rules(false, false), host)).as(host).isEqualTo(closed);
            assertThat(verdict(rules(true, false), host)).as(host).isEqualTo("allowed");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                ".",
                "a..b",
                "a.b..",
                "256.0.0.1",
                "1.2.3.4.5",
                "4294967296",
                "08.0.0.1",
                "example.1",
                "[fe80::1%eth0]",
                "[::1",
                "::g",
                "a b",
                "a@b",
                "a/b",
                "a\n",
                "①②⑦.0.0.1",
                "\u212Aey.example"
            })
    void whatIsNeitherNameNorAddressIsNoHost(String text) {
        assertThat(Host.parse(text)).isEmpty();
    }

    @Property(seed = "1", tries = 300)
    void everySpellingOfAnAddressMeetsTheSameRule(@ForAll int bits) throws UnknownHostException {
        String dotted = "%d.%d.%d.%d".formatted(bits >>> 24, bits >> 16 & 255, bits >> 8 & 255, bits & 255);
        for (String spelling : List.of(
                Integer.toUnsignedString(bits),
                "0x" + Integer.toHexString(bits),
                "0" + Integer.toOctalString(bits >>> 24) + "." + (bits & 0xffffff),
                "[::ffff:" + dotted + "]",
                "[::ffff:0:" + dotted + "]",
                "[64:ff9b::" + dotted + "]",
                "[2002:%x:%x::1]".formatted(bits >>> 16, bits & 0xffff))) {
            assertThat(verdict(rules(true, false, dotted), spelling)).isEqualTo("denyDomains");
            assertThat(verdict(rules(false, true), spelling)).isEqualTo(verdict(rules(false, true), dotted));
        }
        byte[] mapped = InetAddress.ofLiteral("::ffff:0:" + dotted).getAddress();
        System.arraycopy(new byte[] {0, 0, -1, -1}, 0, mapped, 8, 4);
        assertThat(NetworkZone.of(Inet6Address.getByAddress(null, mapped, 0)))
                .isEqualTo(NetworkZone.of(InetAddress.ofLiteral(dotted)));
    }

    @Test
    void anAllowedNameDoesNotOpenTheAddressBehindIt() {
        EgressRules rules =
                EgressRules.of(new Egress(List.of("a.example"), List.of("11.0.0.1"), false, null), true, OWN);
        Host host = Host.parse("a.example").orElseThrow();
        assertThat(rules.againstName(host)).isEmpty();
        assertThat(rules.againstAddress(host, InetAddress.ofLiteral("11.0.0.2")))
                .isEmpty();
        for (String address : List.of("11.0.0.1", "10.0.0.1", "127.0.0.1")) {
            assertThat(rules.againstAddress(host, InetAddress.ofLiteral(address)))
                    .isPresent();
        }
    }

    @Test
    void aProxysPasswordIsInNoDescription() {
        Egress egress = new Egress(List.of(), List.of(), false, new Egress.Proxy("http://[fd12::1]:3128/", "me", "pw"));
        assertThat(egress + " " + EgressRules.of(egress, true, OWN))
                .contains("[fd12::1]:3128")
                .doesNotContain("pw", "Basic");
    }
}
