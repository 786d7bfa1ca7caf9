package dev.porthole.operator.gateway.http;

import static java.util.Objects.requireNonNull;

import dev.porthole.common.ProblemKind;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.eclipse.jetty.http.HttpURI;
import org.jspecify.annotations.Nullable;

/**
 * @param publicUrl the origin of sessions, when they are exposed
 * @param apiUrl the origin of the gateway's own routes, which are off without one
 * @param operatorUrl of the operator's token service
 * @param hold how long a request may wait for its session's browser
 * @param lease how long a socket's session outlives a gateway that has died
 * @param maxTtl the longest {@code ttl} that the operator allows; null for no limit
 * @param namespaces those that are watched; empty for all
 * @param issuer of OIDC; null where people do not sign in
 */
public record GatewayOptions(
        @Nullable URI publicUrl,
        @Nullable URI apiUrl,
        URI operatorUrl,
        int agentPort,
        Duration hold,
        Duration lease,
        @Nullable Duration maxTtl,
        Set<String> namespaces,
        OnDemand onDemand,
        @Nullable String issuer) {

    /** @param scopes those that an MCP host is to ask the identity provider for */
    public record OnDemand(Duration idleTimeout, Duration ttl, List<String> scopes) {}

    public GatewayOptions {
        if (apiUrl != null && publicUrl != null && sameHost(apiUrl, publicUrl) && port(apiUrl) == port(publicUrl)) {
            throw new IllegalArgumentException(
                    "The gateway's own routes need another origin than the sessions', and both are " + apiUrl
                            + ". Give the chart's gateway.api.publicUrl a host or a port of its own.");
        }
    }

    public void requireWatched(String namespace) {
        if (!namespaces.isEmpty() && !namespaces.contains(namespace)) {
            throw ProblemKind.NOT_FOUND.because("Namespace " + namespace
                    + " is not in the chart's watchNamespaces. Use one that is, or have it added there.");
        }
    }

    /** A session that asked for more than the limit would get no new pod. */
    public Duration withinMaxTtl(Duration wanted) {
        return maxTtl != null && wanted.compareTo(maxTtl) > 0 ? maxTtl : wanted;
    }

    public ApiOrigin api() {
        return new ApiOrigin(requireNonNull(apiUrl));
    }

    /** Some proxies drop the port from Host, so the port counts only where nothing else tells the origins apart. */
    public boolean isApiOrigin(HttpURI requested) {
        if (apiUrl == null || !apiUrl.getHost().equalsIgnoreCase(requested.getHost())) {
            return false;
        }
        return publicUrl == null
                || !sameHost(apiUrl, publicUrl)
                || port(apiUrl) == (requested.getPort() > 0 ? requested.getPort() : defaultPort(apiUrl));
    }

    private static boolean sameHost(URI one, URI other) {
        return one.getHost().equalsIgnoreCase(other.getHost());
    }

    private static int port(URI origin) {
        return origin.getPort() > 0 ? origin.getPort() : defaultPort(origin);
    }

    private static int defaultPort(URI origin) {
        return "https".equals(origin.getScheme()) ? 443 : 80;
    }
}
