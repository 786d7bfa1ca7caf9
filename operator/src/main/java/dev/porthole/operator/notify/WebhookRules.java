package dev.porthole.operator.notify;

import dev.porthole.common.net.DomainList;
import dev.porthole.common.net.Host;
import dev.porthole.common.net.NetworkZone;
import dev.porthole.protocol.Egress;
import java.net.InetAddress;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a namespace's webhook may be: where the chart would let that namespace's pages go.
 *
 * @param deniedCidrs of the browsers' NetworkPolicy
 */
public record WebhookRules(
        List<String> denyDomains,
        boolean allowPrivateNetworks,
        List<String> deniedCidrs,
        Egress.@Nullable Proxy proxy) {
    /** Asked before the name is looked up. */
    Optional<String> againstName(String host) {
        Optional<Host> parsed = Host.parse(host.replaceAll("[\\[\\]]", ""));
        if (parsed.isEmpty()) {
            return Optional.of("its url has no valid host");
        }
        return denied(parsed.get().name())
                .or(() -> againstAddresses(parsed.get().known()));
    }

    /** The refusal does not give the address, so that it cannot be used to map a network's names. */
    Optional<String> againstAddresses(List<InetAddress> addresses) {
        return addresses.stream().flatMap(address -> against(address).stream()).findFirst();
    }

    private Optional<String> against(InetAddress address) {
        InetAddress meant = NetworkZone.meant(address);
        NetworkZone zone = NetworkZone.of(address);
        if (zone == NetworkZone.LOCAL
                || deniedCidrs.stream()
                        .anyMatch(cidr -> NetworkZone.Block.of(cidr).has(meant.getAddress()))) {
            return Optional.of("its address is one that is always denied");
        }
        if (zone == NetworkZone.PRIVATE && !allowPrivateNetworks) {
            return Optional.of(
                    "it is on a private network, which the chart's limits.allowPrivateNetworks does not allow");
        }
        return denied(meant.getHostAddress());
    }

    private Optional<String> denied(String name) {
        return DomainList.of(denyDomains)
                .match(name)
                .map(entry -> "it matches '" + entry + "' of the chart's limits.egress.denyDomains");
    }
}
