package dev.porthole.operator.gateway.proxy;

import dev.porthole.common.ProblemKind;
import dev.porthole.operator.gateway.directory.SessionEntry;
import dev.porthole.operator.gateway.directory.SessionKey;
import dev.porthole.operator.gateway.http.Exchange;
import dev.porthole.operator.gateway.tokens.TokenClient;
import dev.porthole.protocol.Tokens;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;

/** Everything under {@code /sessions/{namespace}/{name}}. No credential but the session's own goes on to its pod. */
public record SessionRoutes(ReadyWaiter waiter, PodProxy proxy, Tunnels tunnels, TokenClient operator) {
    private static final Pattern PATH = Pattern.compile("/sessions/(%1$s)/(%1$s)(/.*)".formatted(SessionKey.NAME));
    private static final Pattern DOT_SEGMENT = Pattern.compile("(?i)/(\\.|%2e){1,2}(/|;|$)");
    /** Whatever else an agent serves is for the cluster alone. */
    private static final Pattern GUARDED = Pattern.compile("/(v1/browser/.*|json(/.*)?|mcp/?|command/?)");

    private static final Pattern OPEN = Pattern.compile("/(openapi\\.json|healthz|readyz)");

    public void serve(Exchange exchange) throws IOException, InterruptedException {
        if (exchange.path().equals("/") && exchange.method().matches("GET|HEAD")) {
            // A cloud's load balancer asks for this, and sends nothing to a backend that does not answer 200.
            exchange.answer(200, Map.of("ok", true));
            return;
        }
        Matcher path = PATH.matcher(exchange.path());
        if (!path.matches()) {
            throw exchange.noSuchRoute();
        }
        SessionKey key = new SessionKey(path.group(1), path.group(2));
        String route = path.group(3);
        if (DOT_SEGMENT.matcher(route).find()) {
            throw ProblemKind.INVALID_REQUEST.because("A path cannot have '.' or '..' segments.");
        }
        if (route.startsWith("/v1/browser/") && allowOtherOrigins(exchange)) {
            return;
        }
        boolean reads = exchange.method().matches("GET|HEAD");
        if (GUARDED.matcher(route).matches()) {
            serveGuarded(exchange, key);
        } else if (reads && OPEN.matcher(route).matches()) {
            serveOpen(exchange, key);
        } else if (reads && route.matches("/view/?")) {
            exchange.answerPage("view", List.of());
        } else if (reads && route.matches("/ui/?")) {
            exchange.answerPage("inspector", List.of());
        } else {
            throw exchange.noSuchRoute();
        }
    }

    private void serveGuarded(Exchange exchange, SessionKey key) throws InterruptedException {
        List<String> tokens = Stream.concat(
                        exchange.bearer().stream(), exchange.query().getValuesOrEmpty("token").stream())
                .toList();
        SessionEntry entry = waiter.find(key);
        if (entry.expired()) {
            throw entry.obstacle().orElseThrow();
        }
        if (tokens.isEmpty()) {
            throw ProblemKind.UNAUTHORIZED.because(
                    "Send the session's token as 'Authorization: Bearer TOKEN'. WebSockets and /json also take ?token=.");
        }
        // An agent checks for itself, but must not be shown a Kubernetes token that a caller has sent by mistake.
        // Nobody wakes a session, or waits for one, without its token.
        if (!tokens.stream().allMatch(Tokens::isOne)
                || (entry.serving().isEmpty() && !operator.areValid(entry.session(), tokens))) {
            throw ProblemKind.UNAUTHORIZED.because(
                    "The token is not this session's, or it has expired or been revoked. Get a current one from the session's Secret, or from whoever gave you this one.");
        }
        PodRequest podRequest = PodRequest.of(
                exchange.request(),
                waiter.serving(entry).serving().orElseThrow(),
                exchange.request().getHttpURI().getPathQuery(),
                exchange.bearer());
        if (tunnels.isUpgrade(exchange)) {
            tunnels.open(exchange, podRequest);
        } else {
            proxy.forward(exchange, podRequest);
        }
    }

    /** These take no token, so they neither wake a session nor wait for one. */
    private void serveOpen(Exchange exchange, SessionKey key) throws InterruptedException {
        SessionEntry entry = waiter.find(key);
        SessionEntry.Upstream pod = entry.serving()
                .orElseThrow(() -> entry.idle()
                        ? ProblemKind.SUSPENDED.because(
                                "Session " + key + " is idle. A call that takes its token wakes it.")
                        : entry.obstacle().orElse(entry.unavailable()));
        proxy.forward(exchange, PodRequest.of(exchange.request(), pod, exchange.path(), Optional.empty()));
    }

    /** As the agent does. A preflight has no token, and is answered here so that the call after it can wake a session. */
    private static boolean allowOtherOrigins(Exchange exchange) {
        HttpFields.Mutable headers = exchange.response().getHeaders();
        headers.put(HttpHeader.ACCESS_CONTROL_ALLOW_ORIGIN, "*");
        boolean preflight = exchange.method().equals("OPTIONS")
                && exchange.request().getHeaders().contains(HttpHeader.ACCESS_CONTROL_REQUEST_METHOD);
        if (preflight) {
            headers.put(HttpHeader.ACCESS_CONTROL_ALLOW_METHODS, "GET, POST, PUT, DELETE")
                    .put(HttpHeader.ACCESS_CONTROL_ALLOW_HEADERS, "Authorization, Content-Type")
                    .put(HttpHeader.ACCESS_CONTROL_MAX_AGE, "600");
            exchange.answer(204);
        }
        return preflight;
    }
}
