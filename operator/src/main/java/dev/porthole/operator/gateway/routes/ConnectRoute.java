package dev.porthole.operator.gateway.routes;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.common.ProblemKind;
import dev.porthole.operator.gateway.directory.SessionEntry;
import dev.porthole.operator.gateway.directory.SessionKey;
import dev.porthole.operator.gateway.http.Exchange;
import dev.porthole.operator.gateway.http.GatewayOptions;
import dev.porthole.operator.gateway.proxy.PodRequest;
import dev.porthole.operator.gateway.proxy.ReadyWaiter;
import dev.porthole.operator.gateway.proxy.Tunnel;
import dev.porthole.operator.gateway.proxy.Tunnels;
import dev.porthole.operator.gateway.tokens.CallerReviews;
import dev.porthole.operator.gateway.tokens.TokenClient;
import io.fabric8.kubernetes.api.model.authentication.UserInfo;
import io.micrometer.core.instrument.Timer;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.util.Fields;
import org.eclipse.jetty.util.NanoTime;

/** One fixed CDP URL that gives each client a browser of its own, for as long as its socket is open. */
public record ConnectRoute(
        GatewayOptions options,
        OneShotLeases leases,
        ReadyWaiter waiter,
        Tunnels tunnels,
        TokenClient operator,
        Timer duration) {

    void open(Exchange exchange, String namespace, CallerReviews.Caller caller) throws InterruptedException {
        UserInfo user = caller.user();
        ObjectNode spec = spec(exchange.query());
        if (!tunnels.isUpgrade(exchange)) {
            throw ProblemKind.INVALID_REQUEST.because(
                    "connect is a WebSocket. Use a ws:// or wss:// URL, through proxies that pass upgrades on.");
        }
        OneShotLeases.Lease lease = leases.take(namespace, spec, user.getUsername());
        Optional<Tunnel> tunnel = Optional.empty();
        try {
            CallerAudit.allowed("connect", user, SessionKey.of(lease.session()));
            // Asked for beside the start, so that a warm client does not wait for one after the other.
            CompletableFuture<Optional<String>> early = CompletableFuture.supplyAsync(
                    () -> operator.tryIssue(caller, lease.session(), null), Thread::startVirtualThread);
            SessionEntry entry =
                    waiter.serving(waiter.started(lease.session(), NamespaceRoutes.START, exchange::callerLeft));
            String token = early.join().isPresent()
                    ? early.join().orElseThrow()
                    : operator.issueLifelong(caller, lease.session());
            tunnel = tunnels.open(exchange, PodRequest.own(entry, token, "/v1/browser/cdp", null));
        } finally {
            tunnel.ifPresentOrElse(it -> it.whenOver(lease::release), lease::release);
        }
        if (tunnel.isPresent()) {
            duration.record(NanoTime.since(exchange.request().getBeginNanoTime()), TimeUnit.NANOSECONDS);
        }
    }

    /** CDP discovery, for clients that are given an http URL. It starts no browser: the socket does. */
    void describe(Exchange exchange, String namespace) {
        spec(exchange.query());
        String origin =
                String.valueOf(options.apiUrl()).replaceFirst("^http", "ws").replaceFirst("/$", "");
        String query = exchange.request().getHttpURI().getQuery();
        String socket = origin + "/v1/namespaces/" + namespace + "/connect" + (query == null ? "" : "?" + query);
        exchange.answer(200, Map.of("Protocol-Version", "1.3", "webSocketDebuggerUrl", socket));
    }

    private static ObjectNode spec(Fields query) {
        ObjectNode spec = JsonNodeFactory.instance.objectNode();
        for (Fields.Field field : query) {
            if (!field.getName().matches("pool|context|token")) {
                throw ProblemKind.INVALID_REQUEST.because(
                        "Unknown parameter '" + field.getName() + "'. connect takes pool, context and token.");
            }
            if (field.hasMultipleValues()) {
                throw ProblemKind.INVALID_REQUEST.because(
                        "Parameter '" + field.getName() + "' is given more than once.");
            }
        }
        named(query, "pool").ifPresent(pool -> spec.put("pool", pool));
        // Any number of clients use the URL at once, and only forks can share a context.
        named(query, "context")
                .ifPresent(name -> spec.putObject("context").put("name", name).put("mode", "Fork"));
        return spec;
    }

    private static Optional<String> named(Fields query, String parameter) {
        return Optional.ofNullable(query.getValue(parameter)).filter(value -> !value.isEmpty());
    }
}
