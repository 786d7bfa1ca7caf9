package dev.porthole.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicySpec;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The NetworkPolicies of the browsers, the operator and the gateway, as the chart writes them. */
class ChartNetworkPolicyTest {
    private static Rendered plain;

    @BeforeAll
    static void render() throws IOException {
        plain = Rendered.of("{}");
    }

    @Test
    void byDefaultBrowsersTakeClientsAndVideoAndReachOnlyDnsAndPublicAddresses() throws IOException {
        NetworkPolicySpec policy = plain.settings().networkPolicy();

        assertThat(policy.getPolicyTypes()).containsExactly("Ingress", "Egress");
        assertThat(policy.getIngress())
                .allMatch(rule -> rule.getFrom().isEmpty())
                .flatMap(rule -> rule.getPorts())
                .map(it -> it.getProtocol() + it.getPort().getValue())
                .containsExactly("TCP2468", "UDP2469");
        assertThat(policy.getEgress()).hasSize(2);
        assertThat(policy.getEgress().getFirst().getTo()).allMatch(peer -> peer.getIpBlock() != null);
        assertThat(policy.getEgress().getLast().getPorts())
                .hasSize(2)
                .allMatch(it -> it.getPort().getIntVal() == 53);
        assertThat(denied(policy))
                .contains(
                        "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "fc00::/7", "169.254.0.0/16");
    }

    @Test
    void withPrivateNetworksLinkLocalStaysClosedAndTheOperatorStaysWelcome() throws IOException {
        NetworkPolicySpec policy = Rendered.of("""
                limits: {allowPrivateNetworks: true}
                networkPolicy:
                  sessions:
                    from: [{podSelector: {}}]
                    deniedCidrs: [203.0.113.0/24, "2001:db8::/32"]
                    extraEgress: [{ports: [{port: 3128}]}]
                """).settings().networkPolicy();

        assertThat(denied(policy))
                .contains("169.254.0.0/16", "fe80::/10", "203.0.113.0/24", "2001:db8::/32")
                .doesNotContain("10.0.0.0/8");
        assertThat(policy.getEgress().getLast().getPorts().getFirst().getPort().getIntVal())
                .isEqualTo(3128);
        assertThat(policy.getIngress().getFirst().getFrom())
                .hasSize(2)
                .first()
                .asString()
                .contains("system", "porthole-operator", "porthole-gateway");
    }

    @ParameterizedTest
    @CsvSource({"porthole-operator, 8080 8081", "porthole-gateway, 8080 8000"})
    void theOperatorAndTheGatewayHavePoliciesForTheirOwnPorts(String name, String ports) {
        JsonNode policy = plain.one("NetworkPolicy", name).get("spec");

        assertThat(policy.get("podSelector"))
                .isEqualTo(plain.one("Deployment", name).at("/spec/selector"));
        assertThat(policy.get("ingress").findValuesAsText("port")).containsExactly(ports.split(" "));
        assertThat(policy.get("egress").findValuesAsText("port"))
                .containsOnly("443", "6443", "8443", "16443", "2468", "8081", "53");
    }

    @Test
    void policiesCanBeTurnedOff() throws IOException {
        Rendered open = Rendered.of("networkPolicy: {enabled: false}");

        assertThat(open.all("NetworkPolicy")).isEmpty();
        assertThat(open.settings().networkPolicy()).isNull();
    }

    private static List<String> denied(NetworkPolicySpec policy) {
        return policy.getEgress().getFirst().getTo().stream()
                .flatMap(peer -> Stream.ofNullable(peer.getIpBlock()))
                .flatMap(block -> block.getExcept().stream())
                .toList();
    }
}
