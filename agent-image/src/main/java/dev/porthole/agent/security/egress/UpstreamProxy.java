package dev.porthole.agent.security.egress;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.Egress;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The proxy that all traffic goes through.
 *
 * @param authorization the value of {@code Proxy-Authorization}
 */
record UpstreamProxy(String host, int port, @Nullable String authorization) {
    private static final Pattern URL = Pattern.compile(Egress.PROXY_URL);

    static UpstreamProxy of(Egress.Proxy proxy) {
        Matcher url = URL.matcher(proxy.url());
        if (!url.matches()) {
            // The text may hold a password, so it is not repeated.
            throw ProblemKind.INVALID_REQUEST.because("The proxy's URL must be like http://proxy.example:3128. Its"
                    + " credentials go in PORTHOLE_PROXY_USERNAME and PORTHOLE_PROXY_PASSWORD.");
        }
        String pair = proxy.username() + ":" + requireNonNullElse(proxy.password(), "");
        return new UpstreamProxy(
                url.group(1),
                Integer.parseInt(requireNonNullElse(url.group(3), "80")),
                proxy.username() == null ? null : "Basic " + Base64.getEncoder().encodeToString(pair.getBytes(UTF_8)));
    }

    ConnectFailure answered(int status) {
        if (status != 407) {
            return ConnectFailure.because(this + " answered with status " + status);
        }
        return ConnectFailure.because(
                this + (authorization == null ? " wants credentials" : " refused the credentials"));
    }

    @Override
    public String toString() {
        return "the proxy " + host + ":" + port;
    }
}
