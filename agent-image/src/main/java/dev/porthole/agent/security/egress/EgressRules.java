package dev.porthole.agent.security.egress;

import dev.porthole.agent.security.egress.ConnectFailure.Rule;
import dev.porthole.common.net.DomainList;
import dev.porthole.common.net.Host;
import dev.porthole.common.net.NetworkZone;
import dev.porthole.protocol.Egress;
import java.net.InetAddress;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What may be reached, as pure decisions.
 *
 * @param inPod whether local addresses are closed whatever the rest says. Elsewhere they count as private.
 * @param own the machine's addresses, at which the agent itself answers
 */
record EgressRules(
        DomainList allowed,
        DomainList denied,
        boolean privateNetworks,
        @Nullable UpstreamProxy proxy,
        boolean inPod,
        Set<InetAddress> own) {

    static EgressRules of(Egress egress, boolean inPod, Set<InetAddress> own) {
        return new EgressRules(
                DomainList.of(egress.allowDomains()),
                DomainList.of(egress.denyDomains()),
                egress.allowPrivateNetworks(),
                egress.proxy() == null ? null : UpstreamProxy.of(egress.proxy()),
                inPod,
                own);
    }

    /** Asked before a name is looked up, since the look-up itself would carry the name out. */
    Optional<ConnectFailure> againstName(Host host) {
        Optional<ConnectFailure> listed = againstListed(host.name());
        if (listed.isPresent()
                || allowed.entries().isEmpty()
                || allowed.match(host.name()).isPresent()) {
            return listed;
        }
        return Optional.of(Rule.ALLOW_DOMAINS.denies(host.name() + " is not among the allowed domains"));
    }

    /** The refusal does not give the address, so that it cannot be used to map a network's names. */
    Optional<ConnectFailure> againstAddress(Host host, InetAddress address) {
        Optional<ConnectFailure> closed = againstLocal(host.name(), address)
                .or(() -> againstListed(NetworkZone.meant(address).getHostAddress()));
        if (closed.isPresent() || privateNetworks || networkOf(address) == NetworkZone.PUBLIC) {
            return closed;
        }
        return Optional.of(Rule.PRIVATE_NETWORKS.denies(host.name() + " is on a private network"));
    }

    /** The one rule that also binds the proxy's own address. */
    Optional<ConnectFailure> againstLocal(String what, InetAddress address) {
        return inPod && networkOf(address) == NetworkZone.LOCAL
                ? Optional.of(Rule.LOCAL.denies(what + " is the pod itself or link-local, which is always denied"))
                : Optional.empty();
    }

    private Optional<ConnectFailure> againstListed(String name) {
        return denied.match(name).map(entry -> Rule.DENY_DOMAINS.denies(name + " matches '" + entry + "'"));
    }

    private NetworkZone networkOf(InetAddress address) {
        return own.contains(address) || own.contains(NetworkZone.meant(address))
                ? NetworkZone.LOCAL
                : NetworkZone.of(address);
    }
}
