package dev.porthole.agent.api.http;

import dev.porthole.agent.chromium.extension.ExtensionHandshake;
import dev.porthole.agent.human.timeline.Drivers;
import dev.porthole.agent.human.timeline.EventRecorder;
import dev.porthole.agent.security.Caller;
import dev.porthole.agent.support.Activity;
import dev.porthole.agent.support.ChangeSignal;
import dev.porthole.agent.support.socket.Peer;
import dev.porthole.common.Audit;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.Scope;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.websocket.core.CloseStatus;
import org.eclipse.jetty.websocket.core.Frame;
import org.eclipse.jetty.websocket.core.OpCode;
import org.eclipse.jetty.websocket.core.WebSocketComponents;
import org.eclipse.jetty.websocket.core.server.Handshaker;
import org.eclipse.jetty.websocket.core.server.WebSocketServerComponents;
import org.jspecify.annotations.Nullable;

/**
 * Every client's WebSocket. Each needs a token to open, is pinged while it is open, and is closed with a reason when
 * its token dies or the agent ends. They are served below Javalin, whose sockets queue what they send without limit.
 */
public final class Sockets {
    private final Handshaker handshaker = Handshaker.newInstance();
    private final Map<Peer, Caller> open = new ConcurrentHashMap<>();
    private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(
            1, Thread.ofPlatform().daemon().name("socket-timer").factory());
    private final Set<Peer> clients = ConcurrentHashMap.newKeySet();
    private final ChangeSignal changes;
    private final CallerResolver callers;
    private final Activity activity;
    private final EventRecorder eventRecorder;
    private final List<SocketRoute> routes;
    private final @Nullable ExtensionHandshake extension;
    private volatile @Nullable String ending;

    @SuppressWarnings("FutureReturnValueIgnored")
    public Sockets(
            CallerResolver callers,
            List<SocketRoute> routes,
            @Nullable ExtensionHandshake extension,
            Activity activity,
            EventRecorder eventRecorder,
            ChangeSignal changes,
            Duration pingInterval) {
        this.callers = callers;
        this.changes = changes;
        this.activity = activity;
        this.eventRecorder = eventRecorder;
        this.routes = List.copyOf(routes);
        this.extension = extension;
        timer.setRemoveOnCancelPolicy(true);
        changes.listen(this::closeRevoked);
        timer.scheduleWithFixedDelay(
                () -> open.keySet().forEach(peer -> peer.send(new Frame(OpCode.PING), Callback.NOOP)),
                pingInterval.toMillis(),
                pingInterval.toMillis(),
                TimeUnit.MILLISECONDS);
    }

    public int count() {
        return open.size();
    }

    /** Whether a program is connected, and not only people who watch. */
    public boolean hasClients() {
        return !clients.isEmpty();
    }

    /** Tells every client why the agent is ending, and gives them a moment to hear it. */
    public void closeAll(String reason) {
        ending = reason;
        List<Peer> peers = List.copyOf(open.keySet());
        peers.forEach(peer -> peer.close(CloseStatus.SHUTDOWN, reason));
        CompletableFuture.allOf(peers.stream().map(Peer::closed).toArray(CompletableFuture<?>[]::new))
                .thenApply(all -> true)
                .completeOnTimeout(false, 1, TimeUnit.SECONDS)
                .join();
    }

    /** Undoes {@link #closeAll} for new sockets. */
    public void admitAgain() {
        ending = null;
    }

    /** False for a request that is not for a socket. */
    boolean upgrade(Request request, Response response, Callback callback) {
        String path = request.getHttpURI().getPath();
        if (extension != null && path.equals(ExtensionHandshake.PATH)) {
            // A page or another extension cannot send this origin. A program can, and must then prove the pairing.
            if (!ExtensionHandshake.ORIGIN.equals(request.getHeaders().get("Origin"))) {
                throw ProblemKind.FORBIDDEN.because("Only the Porthole extension may connect to " + path + ".");
            }
            return handshake(extension.accept(Request.getLocalPort(request)), request, response, callback);
        }
        SocketRoute route =
                routes.stream().filter(it -> it.path().equals(path)).findFirst().orElse(null);
        if (route == null) {
            return false;
        }
        Map<String, String> query = new HashMap<>();
        Request.extractQueryParameters(request).forEach(field -> query.put(field.getName(), field.getValue()));
        Caller caller = callers.of(name -> request.getHeaders().get(name), query.remove("token"), (String)
                request.getAttribute(PrefixHandler.PREFIX));
        caller.require(route.scopes(), "the socket " + path);
        if (!handshaker.isWebSocketUpgradeRequest(request)) {
            throw ProblemKind.INVALID_REQUEST.because(path
                    + " is a WebSocket. Connect with a ws:// or wss:// URL, through proxies that pass upgrades on.");
        }
        if (ending != null) {
            throw ProblemKind.UNAVAILABLE.because(ending);
        }
        Peer peer = route.accept(caller, query);
        activity.touch();
        peer.whenHeard(activity::touch);
        if (route.isViewing()) {
            Runnable left = activity.begin();
            peer.whenClosed(status -> left.run());
        } else {
            clients.add(peer);
            changes.signal();
            peer.whenClosed(status -> {
                clients.remove(peer);
                changes.signal();
            });
        }
        boolean upgraded = false;
        try {
            upgraded = handshake(peer, request, response, callback);
        } finally {
            track(peer, caller, upgraded);
        }
        if (upgraded) {
            eventRecorder.connected(caller, path);
            if (caller.grant().scope() != Scope.VIEW) {
                Runnable left = eventRecorder.drives(
                        caller, route.isViewing() ? Drivers.Way.LIVE_VIEW : Drivers.Way.CDP, peer::lastHeard);
                peer.whenClosed(status -> left.run());
            }
            Audit.log(
                    "connect",
                    line -> line.with("route", path)
                            .token(caller.token(), caller.grant())
                            .with("from", Request.getRemoteAddr(request)));
        }
        return upgraded;
    }

    private boolean handshake(Peer peer, Request request, Response response, Callback callback) {
        try {
            WebSocketComponents components = WebSocketServerComponents.getWebSocketComponents(
                    request.getConnectionMetaData().getConnector().getServer());
            return handshaker.upgradeRequest(
                    (upgradeRequest, upgradeResponse, negotiated) -> {
                        // Compression would cost more than it saves on a relay, and buffer whole messages.
                        upgradeResponse.setExtensions(List.of());
                        return peer;
                    },
                    request,
                    response,
                    callback,
                    components,
                    null);
        } catch (RuntimeException malformed) {
            throw ProblemKind.INVALID_REQUEST.because(
                    "The WebSocket handshake is not valid: " + malformed.getMessage());
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void track(Peer peer, Caller caller, boolean upgraded) {
        open.put(peer, caller);
        peer.whenClosed(status -> open.remove(peer));
        // A client that hangs up during the handshake is never reported as closed.
        timer.schedule(
                () -> {
                    if (!peer.opened().isDone()) {
                        peer.closed().complete(CloseStatus.NO_CLOSE_STATUS);
                    }
                },
                upgraded ? 10 : 0,
                TimeUnit.SECONDS);
        AtomicReference<@Nullable Future<?>> expiry = new AtomicReference<>();
        closeAtExpiry(peer, caller, expiry);
        peer.whenClosed(status -> Optional.ofNullable(expiry.get()).ifPresent(it -> it.cancel(false)));
        closeRevoked();
    }

    /** The token may have been renewed by the time that it was to expire. */
    private void closeAtExpiry(Peer peer, Caller caller, AtomicReference<@Nullable Future<?>> next) {
        callers.access().endOf(caller.grant()).ifPresent(end -> {
            Duration left = Duration.between(Instant.now(), end);
            if (left.isPositive()) {
                next.set(timer.schedule(
                        () -> closeAtExpiry(peer, caller, next), left.toMillis() + 1, TimeUnit.MILLISECONDS));
            } else {
                closeForItsToken(peer);
            }
        });
    }

    private static void closeForItsToken(Peer peer) {
        peer.close(CloseStatus.POLICY_VIOLATION, "The token has expired or been revoked.");
    }

    private void closeRevoked() {
        open.forEach((peer, caller) -> {
            if (!callers.access().accepts(caller.token())) {
                closeForItsToken(peer);
            }
        });
    }
}
