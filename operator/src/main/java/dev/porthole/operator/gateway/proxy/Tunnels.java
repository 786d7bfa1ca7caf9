package dev.porthole.operator.gateway.proxy;

import static java.util.Objects.requireNonNullElse;

import dev.porthole.common.ProblemKind;
import dev.porthole.operator.gateway.http.Exchange;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.client.WWWAuthenticationProtocolHandler;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.component.ContainerLifeCycle;
import org.eclipse.jetty.websocket.core.CloseStatus;
import org.eclipse.jetty.websocket.core.FrameHandler;
import org.eclipse.jetty.websocket.core.WebSocketComponents;
import org.eclipse.jetty.websocket.core.client.CoreClientUpgradeRequest;
import org.eclipse.jetty.websocket.core.client.WebSocketCoreClient;
import org.eclipse.jetty.websocket.core.exception.UpgradeException;
import org.eclipse.jetty.websocket.core.server.Handshaker;
import org.eclipse.jetty.websocket.core.server.WebSocketServerComponents;

/** Opens WebSockets to pods, and knows those that are open. A client is upgraded only after its pod has agreed. */
public final class Tunnels extends ContainerLifeCycle {

    private static final int MAX_REFUSAL_BYTES = 16 << 10;

    private final Handshaker handshaker = Handshaker.newInstance();
    private final Set<Tunnel> open = ConcurrentHashMap.newKeySet();
    private final Server server;
    private final PodWatchdog watchdog;
    private final int port;
    private final WebSocketComponents components;
    private final WebSocketCoreClient client;

    public Tunnels(Server server, PodWatchdog watchdog, int port) {
        this.server = server;
        this.watchdog = watchdog;
        this.port = port;
        components = WebSocketServerComponents.ensureWebSocketComponents(server);
        HttpClient http = new HttpClient();
        PodProxy.configure(http);
        http.setExecutor(server.getThreadPool());
        client = new WebSocketCoreClient(http, components);
        addBean(client);
    }

    @Override
    protected void doStart() throws Exception {
        super.doStart();
        client.getHttpClient().getProtocolHandlers().remove(WWWAuthenticationProtocolHandler.NAME);
        client.getHttpClient().getContentDecoderFactories().clear();
    }

    public boolean isUpgrade(Exchange exchange) {
        return handshaker.isWebSocketUpgradeRequest(exchange.request());
    }

    public int count() {
        return open.size();
    }

    public void closeAll(String reason) {
        open.forEach(tunnel -> tunnel.close(CloseStatus.SERVICE_RESTART, reason));
    }

    /** Gives the tunnel; or nothing when the pod refused, in which case the client has been sent that refusal. */
    public Optional<Tunnel> open(Exchange exchange, PodRequest podRequest) throws InterruptedException {
        Tunnel tunnel = new Tunnel();
        Upgrade upgrade = new Upgrade(podRequest, tunnel.pod());
        try {
            upgrade.sendAsync().get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof UpgradeException refused && refused.getResponseStatusCode() >= 400) {
                exchange.answer(
                        refused.getResponseStatusCode(), "application/problem+json", upgrade.refusal.toByteArray());
                return Optional.empty();
            }
            throw podRequest.unreachable(requireNonNullElse(e.getCause(), e));
        }
        open.add(tunnel);
        tunnel.whenOver(watchdog.watch(podRequest.pod(), tunnel::podIsGone));
        tunnel.whenOver(() -> open.remove(tunnel));
        if (!accept(exchange, tunnel)) {
            tunnel.abandonUnlessJoined();
            throw ProblemKind.INVALID_REQUEST.because("The WebSocket handshake is not valid.");
        }
        server.getScheduler().schedule(tunnel::abandonUnlessJoined, Duration.ofSeconds(10));
        return Optional.of(tunnel);
    }

    private boolean accept(Exchange exchange, Tunnel tunnel) {
        try {
            return handshaker.upgradeRequest(
                    (_, response, _) -> {
                        // Compression would buffer whole messages.
                        response.setExtensions(List.of());
                        return tunnel.client();
                    },
                    exchange.request(),
                    exchange.response(),
                    exchange.callback(),
                    components,
                    null);
        } catch (RuntimeException malformed) {
            return false;
        }
    }

    private URI uri(PodRequest podRequest) {
        try {
            return new URI("ws://" + podRequest.pod().host() + ":" + port + podRequest.target());
        } catch (URISyntaxException e) {
            throw ProblemKind.INVALID_REQUEST.because("The URL has a character that must be percent-encoded.");
        }
    }

    private final class Upgrade extends CoreClientUpgradeRequest
            implements org.eclipse.jetty.client.Response.ContentListener {
        private final FrameHandler handler;
        private final ByteArrayOutputStream refusal = new ByteArrayOutputStream();

        Upgrade(PodRequest podRequest, FrameHandler handler) {
            super(client, uri(podRequest));
            this.handler = handler;
            headers(all -> all.add(podRequest.headers()));
            // The agent may wait 30 s for a browser that is restarting.
            timeout(45, TimeUnit.SECONDS);
            listener(new org.eclipse.jetty.client.Request.Listener() {
                @Override
                public void onQueued(org.eclipse.jetty.client.Request request) {
                    request.idleTimeout(45, TimeUnit.SECONDS);
                }
            });
        }

        @Override
        public FrameHandler getFrameHandler() {
            return handler;
        }

        @Override
        public void onContent(org.eclipse.jetty.client.Response response, ByteBuffer content) {
            if (refusal.size() < MAX_REFUSAL_BYTES) {
                refusal.writeBytes(BufferUtil.toArray(content));
            }
        }
    }
}
