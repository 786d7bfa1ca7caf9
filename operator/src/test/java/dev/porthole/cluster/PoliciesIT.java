package dev.porthole.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Pod;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/**
 * What the NetworkPolicies let a program in a browser's pod reach, past the agent's own rules. Every address here is the
 * sealed test node's own, and its Traefik answers on each.
 */
@Isolated("changes the chart's values")
class PoliciesIT {
    private static final String PUBLIC = "203.0.113.7";
    private static final String DENIED_BY_THE_CHART = "198.51.100.7";
    private static final String LINK_LOCAL = "169.254.77.7";
    private static final List<String> PRIVATE = List.of("10.77.0.7", "172.16.77.7", "192.168.77.7", "100.64.77.7");
    private static final String SITE = "sample-site.default.svc/80";

    @BeforeAll
    static void start() {
        Cluster.needsNativeNode("only the native node is sealed, and can be given these addresses");
        Stream.concat(PRIVATE.stream(), Stream.of(PUBLIC, DENIED_BY_THE_CHART, LINK_LOCAL))
                .forEach(address -> Cluster.node("exec", "ip", "address", "replace", address + "/32", "dev", "lo"));
    }

    @Test
    void aPodReachesPrivateNetworksOnlyWhereTheChartAllowsThemAndLinkLocalAddressesNever() {
        Cluster.install();
        try (Tenant tenant = Tenant.create();
                Tenant other = Tenant.create()) {
            Pod pod = tenant.session("inside", "{browser: {headless: true}}")
                    .awaitReady()
                    .pod();
            Pod neighbour = other.session("neighbour", "{browser: {headless: true}}")
                    .awaitReady()
                    .pod();
            String operator = Pods.ofSystem("operator").getFirst().getStatus().getPodIP();

            Cluster.eventually().until(() -> !reaches(pod, LINK_LOCAL + "/18080"));
            assertThat(PRIVATE).allMatch(address -> reaches(pod, address + "/18080"));
            assertThat(List.of(SITE, PUBLIC + "/18080", DENIED_BY_THE_CHART + "/18080", operator + "/8080"))
                    .allMatch(it -> reaches(pod, it));
            assertThat(reaches(pod, operator + "/8081"))
                    .as("the port that makes tokens")
                    .isFalse();
            assertThat(reaches(pod, neighbour.getStatus().getPodIP() + "/2468")).isTrue();

            Cluster.install(
                    "limits.allowPrivateNetworks=false",
                    "networkPolicy.sessions.deniedCidrs={%s/32}".formatted(DENIED_BY_THE_CHART));

            Cluster.eventually().until(() -> !reaches(pod, SITE));
            assertThat(PRIVATE).noneMatch(address -> reaches(pod, address + "/18080"));
            assertThat(List.of(
                            LINK_LOCAL + "/18080",
                            DENIED_BY_THE_CHART + "/18080",
                            "kubernetes.default.svc/443",
                            neighbour.getStatus().getPodIP() + "/2468"))
                    .noneMatch(it -> reaches(pod, it));
            assertThat(reaches(pod, PUBLIC + "/18080")).isTrue();
            assertThat(Pods.shell(pod, "getent hosts sample-site.default.svc").succeeded())
                    .startsWith("10.96.");
            assertThat(tenant.kubectl("get", "networkpolicy", "porthole-browsers", "-o", "yaml"))
                    .doesNotContain("except");
            assertThat(reaches(Pods.ofSystem("gateway").getFirst(), SITE))
                    .as("a gateway, to any pod but a browser")
                    .isFalse();
        }
    }

    /** @param target HOST/PORT */
    private static boolean reaches(Pod pod, String target) {
        return Pods.shell(
                        pod, "timeout 5 bash -c ': </dev/tcp/%s' 2>/dev/null && echo yes || echo no".formatted(target))
                .succeeded()
                .strip()
                .equals("yes");
    }
}
