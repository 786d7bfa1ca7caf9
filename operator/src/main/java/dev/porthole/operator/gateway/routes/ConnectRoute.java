package dev.porthole.operator.gateway.routes;

import dev.porthole.common.ProblemKind;
import dev.porthole.operator.gateway.callers.Caller;
import dev.porthole.operator.gateway.callers.CallerAudit;
import dev.porthole.operator.gateway.callers.Right;
import dev.porthole.operator.gateway.directory.SessionEntry;
import dev.porthole.operator.gateway.directory.SessionKey;
import dev.porthole.operator.gateway.http.Exchange;
import dev.porthole.operator.gateway.http.GatewayOptions;
import dev.porthole.operator.gateway.proxy.Patience;
import dev.porthole.operator.gateway.proxy.PodRequest;
import dev.porthole.operator.gateway.proxy.ReadyWaiter;
import dev.porthole.operator.gateway.proxy.Tunnel;
import dev.porthole.operator.gateway.proxy.Tunnels;
import dev.porthole.operator.gateway.sessions.OneShotLeases;
import dev.porthole.operator.gateway.sessions.SessionMaker;
import dev.porthole.operator.gateway.tokens.TokenClient;
import io.micrometer.core.instrument.Timer;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.util.NanoTime;

/** One fixed CDP URL that gives each client a browser of its own, for as long as its socket is open. */
public record ConnectRoute(
        GatewayOptions options,
        OneShotLeases leases,
        ReadyWaiter waiter,
        Tunnels tunnels,
        TokenClient operator,
        Timer duration) {

    void open(Exchange exchange, String namespace, Caller caller) throws InterruptedException {
        Map<String, String> parameters = parameters(exchange);
        Patience patience = Patience.of(parameters.get("wait"), Patience.START, exchange::callerLeft);
        if (!tunnels.isUpgrade(exchange)) {
            throw ProblemKind.INVALID_REQUEST.because(
                    "connect is a WebSocket. Use a ws:// or wss:// URL, through proxies that pass upgrades on.");
        }
        OneShotLeases.Lease lease = leases.take(namespace, SessionMaker.specOf(parameters), caller.name(), patience);
        Optional<Tunnel> tunnel = Optional.empty();
        try {
            CallerAudit.allowed("connect", caller, SessionKey.of(lease.session()));
            // Asked for beside the start, so that a warm client does not wait for one after the other.
            CompletableFuture<Optional<String>> early = CompletableFuture.supplyAsync(
                    () -> operator.tryIssue(caller, Right.CONNECT, lease.session(), null), Thread::startVirtualThread);
            SessionEntry entry = waiter.serving(waiter.started(lease.session(), patience));
            String token = early.join()
                    .orElseGet(() -> operator.issue(caller, Right.CONNECT, lease.session(), null, null)
                            .strongest());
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
        parameters(exchange);
        String origin = options.api().text().replaceFirst("^http", "ws");
        String query = exchange.request().getHttpURI().getQuery();
        String socket = origin + "/v1/namespaces/" + namespace + "/connect" + (query == null ? "" : "?" + query);
        exchange.answer(200, Map.of("Protocol-Version", "1.3", "webSocketDebuggerUrl", socket));
    }

    private static Map<String, String> parameters(Exchange exchange) {
        return exchange.parameters("connect", "pool", "context", "credential", "wait", "token");
    }
}
