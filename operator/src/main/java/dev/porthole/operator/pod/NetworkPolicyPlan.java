package dev.porthole.operator.pod;

import static java.util.Objects.requireNonNullElse;

import dev.porthole.operator.kube.Change;
import dev.porthole.operator.kube.Labels;
import io.fabric8.kubernetes.api.model.networking.v1.IPBlock;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyBuilder;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyEgressRule;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyPeer;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyPortBuilder;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicySpec;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicySpecBuilder;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is to be done about a namespace's NetworkPolicy. There is one for all its browsers, and it has no owner: it must
 * bind a warm pod while that changes hands, and a pod that is still ending after its session has gone.
 */
public final class NetworkPolicyPlan {
    static final String NAME = "porthole-browsers";

    private NetworkPolicyPlan() {}

    /** @param spec null when the chart has NetworkPolicies off */
    public static List<Change> changes(
            String namespace, Optional<NetworkPolicy> live, @Nullable NetworkPolicySpec spec) {
        if (spec == null) {
            return live.map(Change::delete).stream().toList();
        }
        // spotless:off
        NetworkPolicy wanted = Labels.stamped(new NetworkPolicyBuilder()
                .withNewMetadata()
                    .withNamespace(namespace).withName(NAME).addToLabels(Labels.MANAGED_BY, Labels.MANAGER)
                .endMetadata()
                .withSpec(spec)
                .build());
        // spotless:on
        if (live.isEmpty()) {
            return List.of(Change.create(wanted));
        }
        wanted.getMetadata().setResourceVersion(live.get().getMetadata().getResourceVersion());
        boolean intact = Labels.sameBuild(live.get(), wanted)
                && asStored(live.get().getSpec()).equals(asStored(spec));
        return intact ? List.of() : List.of(Change.update(wanted));
    }

    /** The API server fills in each port's protocol. */
    private static NetworkPolicySpec asStored(NetworkPolicySpec spec) {
        return new NetworkPolicySpecBuilder(spec)
                .accept(
                        NetworkPolicyPortBuilder.class,
                        port -> port.withProtocol(requireNonNullElse(port.getProtocol(), "TCP")))
                .build();
    }

    /** The same policy, with no {@code except} in its egress rules. {@link AddressRanges} says why. */
    static NetworkPolicySpec withoutExceptions(NetworkPolicySpec spec) {
        return new NetworkPolicySpecBuilder(spec)
                .withEgress(spec.getEgress().stream()
                        .flatMap(NetworkPolicyPlan::withoutExceptions)
                        .toList())
                .build();
    }

    /** A rule that is left with no peer must go, since it would allow every peer. */
    private static Stream<NetworkPolicyEgressRule> withoutExceptions(NetworkPolicyEgressRule rule) {
        List<NetworkPolicyPeer> peers = rule.getTo().stream()
                .flatMap(peer -> peer.getIpBlock() == null
                        ? Stream.of(peer)
                        : AddressRanges.without(
                                        peer.getIpBlock().getCidr(),
                                        peer.getIpBlock().getExcept())
                                .stream()
                                .map(cidr -> new NetworkPolicyPeer(new IPBlock(cidr, List.of()), null, null)))
                .toList();
        return peers.isEmpty() && !rule.getTo().isEmpty()
                ? Stream.empty()
                : Stream.of(new NetworkPolicyEgressRule(rule.getPorts(), peers));
    }
}
