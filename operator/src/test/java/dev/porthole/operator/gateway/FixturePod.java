package dev.porthole.operator.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.porthole.common.HangupWatch;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.websocket.core.CloseStatus;
import org.eclipse.jetty.websocket.core.CoreSession;
import org.eclipse.jetty.websocket.core.Frame;
import org.eclipse.jetty.websocket.core.OpCode;
import org.eclipse.jetty.websocket.core.WebSocketComponents;
import org.eclipse.jetty.websocket.core.internal.MessageHandler;
import org.eclipse.jetty.websocket.core.server.Handshaker;
import org.eclipse.jetty.websocket.core.server.WebSocketServerComponents;

/** Stands in for an agent: it notes what reaches it, and sends as much as it is asked for. */
final class FixturePod extends Handler.Abstract {
    static final int FLOOD_MESSAGES = 1024;
    static final String BLOCK = "x".repeat(128 << 10);
    static final String HUGE = "é🦊 and so on, ".repeat(1_700_000);

    record Seen(String target, HttpFields headers) {}

    final List<Seen> requests = new CopyOnWriteArrayList<>();
    final List<String> closes = new CopyOnWriteArrayList<>();
    /** How many blocks of a flood have been written. */
    final AtomicInteger written = new AtomicInteger();

    final Server server = new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    private final WebSocketComponents components = WebSocketServerComponents.ensureWebSocketComponents(server);

    FixturePod() {
        server.getConnectors()[0]
                .getConnectionFactory(HttpConnectionFactory.class)
                .getHttpConfiguration()
                .setUriCompliance(UriCompliance.LEGACY);
        server.setHandler(this);
        LifeCycle.start(server);
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws Exception {
        requests.add(new Seen(
                request.getHttpURI().getPathQuery(), request.getHeaders().asImmutable()));
        switch (request.getHttpURI().getPath().replaceFirst(".*/", "")) {
            case "cdp" -> {
                return Handshaker.newInstance()
                        .upgradeRequest((_, _, _) -> new Echo(), request, response, callback, components, null);
            }
            case "refusing" -> {
                response.setStatus(403);
                Content.Sink.write(response, true, "{\"detail\":\"Not with this scope.\"}", callback);
            }
            case "dying" ->
                request.getConnectionMetaData().getConnection().getEndPoint().close();
            case "waiting" ->
                HangupWatch.begin(
                        (SocketChannel) request.getConnectionMetaData()
                                .getConnection()
                                .getEndPoint()
                                .getTransport(),
                        () -> {
                            closes.add("hung up");
                            callback.succeeded();
                        });
            case "flood" -> {
                try (OutputStream out = Content.Sink.asOutputStream(response)) {
                    for (written.set(0); written.get() < FLOOD_MESSAGES; written.incrementAndGet()) {
                        out.write(BLOCK.getBytes(UTF_8));
                    }
                }
                callback.succeeded();
            }
            default -> {
                long size = Content.Source.asInputStream(request).transferTo(OutputStream.nullOutputStream());
                response.getHeaders()
                        .put("Content-Type", "text/html")
                        .put("Content-Security-Policy", "script-src *")
                        .put("Set-Cookie", "shared=1; Path=/")
                        .put("Service-Worker-Allowed", "/")
                        .put("Mcp-Session-Id", "7");
                Content.Sink.write(response, true, "read " + size, callback);
            }
        }
        return true;
    }

    private final class Echo extends MessageHandler {
        @Override
        public void onOpen(CoreSession session, Callback callback) {
            session.setMaxTextMessageSize(8 << 20);
            super.onOpen(session, callback);
        }

        @Override
        protected void onText(String message, Callback done) {
            switch (message) {
                case "huge" -> sendText(HUGE, done, false);
                case "ping" -> getCoreSession().sendFrame(new Frame(OpCode.PING), done, false);
                case "expire" -> getCoreSession().close(1001, "The session has expired.", done);
                case "die" -> getCoreSession().abort();
                case "flood" -> {
                    Thread.startVirtualThread(this::flood);
                    done.succeeded();
                }
                default -> sendText(message, done, false);
            }
        }

        private void flood() {
            for (written.set(0); written.get() < FLOOD_MESSAGES; written.incrementAndGet()) {
                Callback.Completable.with(sent -> sendText(written.get() + BLOCK, sent, false))
                        .join();
            }
        }

        @Override
        public void onClosed(CloseStatus status, Callback callback) {
            closes.add(status.getCode() + " " + status.getReason());
            super.onClosed(status, callback);
        }
    }
}
