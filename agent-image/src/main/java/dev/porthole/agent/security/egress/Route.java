package dev.porthole.agent.security.egress;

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
record Route(
        Host host,
        int port,
        List<InetAddress> judged,
        @Nullable Upstream proxy,
        List<InetSocketAddress> hops) {

    boolean survives(Rules rules) {
        return Objects.equals(proxy, rules.proxy())
                && rules.againstName(host).isEmpty()
                && judged.stream()
                        .allMatch(address -> rules.againstAddress(host, address).isEmpty());
    }

    /** A failure to reach the first hop. */
    Failure unreachable(Throwable cause) {
        Failure failure = Failure.of(cause);
        return proxy == null || cause instanceof Failure
                ? failure
                : Failure.because(proxy + " does not answer (" + failure.words() + ")");
    }
}
