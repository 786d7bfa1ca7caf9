package dev.porthole.agent.security.egress;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.channels.SocketChannel;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.ConnectHandler;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.HostPort;
import org.eclipse.jetty.util.IO;
import org.eclipse.jetty.util.Promise;

/** HTTPS and WebSockets, which Chromium sends as {@code CONNECT}. Their bytes pass unread. */
final class ConnectTunnels extends ConnectHandler {
    private static final String ROUTE = AllowedRoute.class.getName();
    private static final int MAX_ANSWER_BYTES = 16_384;
    private static final int PROXY_ANSWER_MILLIS = 60_000;
    private static final Pattern STATUS_LINE = Pattern.compile("HTTP/1\\.\\d (\\d{3})");

    private final EgressGate gate;
    private final ConnectFailures failures;
    private final Map<Connection, AllowedRoute> open = new ConcurrentHashMap<>();

    ConnectTunnels(EgressGate gate, ConnectFailures failures) {
        this.gate = gate;
        this.failures = failures;
        setBufferSize(32_768);
        // A WebSocket may be silent for hours. Chromium closes what it no longer needs.
        setIdleTimeout(0);
    }

    void closeDenied() {
        open.forEach((connection, route) -> {
            if (!gate.stillAllows(route)) {
                connection.close();
            }
        });
    }

    @Override
    protected void connectToServer(Request request, String host, int port, Promise<SocketChannel> promise) {
        try {
            AllowedRoute route = gate.admit(host, port);
            SocketChannel channel = dial(route, HostPort.normalizeHost(host) + ":" + port);
            failures.reached(host, port);
            request.setAttribute(ROUTE, route);
            promise.succeeded(channel);
        } catch (ConnectFailure failure) {
            failures.failed(host, port, failure);
            promise.failed(failure);
        }
    }

    @Override
    protected void onConnectSuccess(ConnectContext context, UpstreamConnection upstream) {
        AllowedRoute route = (AllowedRoute) requireNonNull(context.getRequest().getAttribute(ROUTE));
        open.put(upstream, route);
        upstream.addEventListener(new Connection.Listener() {
            @Override
            public void onClosed(Connection closed) {
                open.remove(closed);
            }
        });
        super.onConnectSuccess(context, upstream);
        // The rules may have changed while it was connecting.
        if (!gate.stillAllows(route)) {
            upstream.close();
        }
    }

    @Override
    protected void onConnectFailure(Request request, Response response, Callback callback, Throwable failure) {
        response.setStatus(ConnectFailure.of(failure).rule() == null ? 502 : 403);
        callback.succeeded();
    }

    private static SocketChannel dial(AllowedRoute route, String authority) throws ConnectFailure {
        IOException last = null;
        for (InetSocketAddress hop : route.hops()) {
            SocketChannel channel = null;
            try {
                channel = SocketChannel.open();
                channel.socket().setTcpNoDelay(true);
                channel.socket().setKeepAlive(true);
                channel.socket().connect(hop, Forwarder.CONNECT_MILLIS);
                if (route.proxy() != null) {
                    askForTunnel(channel.socket(), route.proxy(), authority);
                }
                channel.configureBlocking(false);
                return channel;
            } catch (IOException e) {
                IO.close(channel);
                if (e instanceof ConnectFailure answered) {
                    throw answered;
                }
                last = last == null ? e : last;
            }
        }
        throw route.unreachable(requireNonNull(last));
    }

    private static void askForTunnel(Socket socket, UpstreamProxy proxy, String authority) throws IOException {
        String credentials =
                proxy.authorization() == null ? "" : "Proxy-Authorization: " + proxy.authorization() + "\r\n";
        socket.setSoTimeout(PROXY_ANSWER_MILLIS);
        socket.getOutputStream()
                .write(("CONNECT " + authority + " HTTP/1.1\r\nHost: " + authority + "\r\n" + credentials + "\r\n")
                        .getBytes(ISO_8859_1));
        Matcher status = STATUS_LINE.matcher(readHead(socket.getInputStream()));
        if (!status.lookingAt()) {
            throw ConnectFailure.because(proxy + " did not answer in HTTP");
        }
        if (!status.group(1).startsWith("2")) {
            throw proxy.answered(Integer.parseInt(status.group(1)));
        }
    }

    /** A byte at a time, since what follows the empty line belongs to the tunnel. */
    private static String readHead(InputStream in) throws IOException {
        StringBuilder head = new StringBuilder();
        while (head.length() < MAX_ANSWER_BYTES) {
            int next = in.read();
            if (next < 0) {
                break;
            }
            if (next == '\n' && !head.isEmpty() && head.charAt(head.length() - 1) == '\n') {
                return head.toString();
            }
            if (next != '\r') {
                head.append((char) next);
            }
        }
        return "";
    }
}
