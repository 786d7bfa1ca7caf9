package dev.porthole.agent.security.egress;

import dev.porthole.agent.security.egress.ConnectFailure.Rule;
import dev.porthole.common.net.Host;
import dev.porthole.protocol.Egress;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Looks a host up once, and lets through what the rules in force allow. Until it has rules it lets nothing through. */
final class EgressGate {
    /** Behind a proxy, the name servers often know nothing of the outside, and some say so only by silence. */
    private static final long LOOK_UP_BESIDE_PROXY_MILLIS = 2_000;

    private final Executor lookUps = Executors.newCachedThreadPool(
            Thread.ofPlatform().daemon().name("egress-dns").factory());
    private final boolean inPod;
    private volatile @Nullable EgressRules rules;

    EgressGate(boolean inPod) {
        this.inPod = inPod;
    }

    void enforce(Egress egress) {
        rules = EgressRules.of(egress, inPod, ownAddresses());
    }

    boolean stillAllows(AllowedRoute route) {
        EgressRules now = rules;
        return now != null && route.survives(now);
    }

    /** Blocks for the look-up. */
    AllowedRoute admit(String hostText, int port) throws ConnectFailure {
        EgressRules now = rules;
        if (now == null) {
            throw Rule.UNASSIGNED.denies("this pod has not been given to a session yet");
        }
        Host host = Host.parse(hostText).orElseThrow(() -> ConnectFailure.because("net::ERR_NAME_NOT_RESOLVED"));
        Optional<ConnectFailure> refusal = now.againstName(host);
        if (refusal.isPresent()) {
            throw refusal.get();
        }
        UpstreamProxy proxy = now.proxy();
        List<InetAddress> found = proxy == null ? lookUp(hostText) : lookUpBriefly(hostText);
        List<InetAddress> passed = passing(found, address -> now.againstAddress(host, address));
        List<InetAddress> hops = proxy == null
                ? passed
                : passing(lookUp(proxy.host()), address -> now.againstLocal(proxy.toString(), address));
        if (hops.isEmpty()) {
            throw ConnectFailure.because(proxy == null ? "net::ERR_NAME_NOT_RESOLVED" : proxy + " has no address");
        }
        int hopPort = proxy == null ? port : proxy.port();
        return new AllowedRoute(
                host,
                port,
                passed,
                proxy,
                hops.stream().map(hop -> new InetSocketAddress(hop, hopPort)).toList());
    }

    /** Fails with the first objection when there is one against each address. */
    private static List<InetAddress> passing(
            List<InetAddress> addresses, Function<InetAddress, Optional<ConnectFailure>> objection)
            throws ConnectFailure {
        List<InetAddress> passed = addresses.stream()
                .filter(address -> objection.apply(address).isEmpty())
                .toList();
        if (passed.isEmpty() && !addresses.isEmpty()) {
            throw objection.apply(addresses.getFirst()).orElseThrow();
        }
        return passed;
    }

    private List<InetAddress> lookUpBriefly(String host) {
        return CompletableFuture.supplyAsync(() -> lookUp(host), lookUps)
                .completeOnTimeout(List.of(), LOOK_UP_BESIDE_PROXY_MILLIS, TimeUnit.MILLISECONDS)
                .join();
    }

    private static List<InetAddress> lookUp(String text) {
        Host host = Host.parse(text).orElse(null);
        if (host == null || !host.known().isEmpty()) {
            return host == null ? List.of() : host.known();
        }
        try {
            return List.of(InetAddress.getAllByName(text));
        } catch (UnknownHostException unknown) {
            return List.of();
        }
    }

    private static Set<InetAddress> ownAddresses() {
        try {
            return NetworkInterface.networkInterfaces()
                    .flatMap(NetworkInterface::inetAddresses)
                    .collect(Collectors.toUnmodifiableSet());
        } catch (SocketException e) {
            throw new UncheckedIOException(e);
        }
    }
}
