package dev.porthole.agent.security.egress;

import dev.porthole.common.net.Host;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A way out that the rules have allowed.
 *
 * @param judged the host's addresses that passed
 * @param hops the only addresses to connect to, in order: those that passed, or else the proxy's
 */
record AllowedRoute(
        Host host,
        int port,
        List<InetAddress> judged,
        @Nullable UpstreamProxy proxy,
        List<InetSocketAddress> hops) {

    boolean survives(EgressRules rules) {
        return Objects.equals(proxy, rules.proxy())
                && rules.againstName(host).isEmpty()
                && judged.stream()
                        .allMatch(address -> rules.againstAddress(host, address).isEmpty());
    }

    /** A failure to reach the first hop. */
    ConnectFailure unreachable(Throwable cause) {
        ConnectFailure failure = ConnectFailure.of(cause);
        return proxy == null || cause instanceof ConnectFailure
                ? failure
                : ConnectFailure.because(proxy + " does not answer (" + failure.words() + ")");
    }
}
