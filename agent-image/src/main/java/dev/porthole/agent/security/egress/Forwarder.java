package dev.porthole.agent.security.egress;

import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.Egress;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import org.eclipse.jetty.http.HttpCompliance;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.io.ArrayByteBufferPool;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.util.thread.ScheduledExecutorScheduler;
import org.jspecify.annotations.Nullable;

/** The proxy on loopback through which Chromium makes every connection, so that no kind of request escapes the rules. */
public final class Forwarder {
    static final int CONNECT_MILLIS = 15_000;

    /** As much as Chromium takes in the head of an answer. */
    static final int MAX_HEAD_BYTES = 256 << 10;

    private static final int MAX_POOLED_BYTES = 2 << 20;

    private final EgressGate gate;
    private final ConnectFailures failures;
    private final ServerSocketChannel socket;
    private volatile @Nullable Runnable closeDenied;
    private volatile boolean restricts;

    /** It has its port at once, and connections wait there until {@link #start}. */
    public Forwarder(boolean inPod, ConnectFailures failures) {
        this.gate = new EgressGate(inPod);
        this.failures = failures;
        try {
            socket = ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 256);
        } catch (IOException e) {
            throw ProblemKind.START_FAILED.because("The egress forwarder cannot listen on loopback: " + e.getMessage());
        }
    }

    public int port() {
        return socket.socket().getLocalPort();
    }

    /** Puts the rules in force at once. Open connections that they would not allow are closed. */
    public void enforce(Egress egress) {
        gate.enforce(egress);
        restricts = !egress.allowDomains().isEmpty() || !egress.denyDomains().isEmpty() || egress.proxy() != null;
        Runnable close = closeDenied;
        if (close != null) {
            close.run();
        }
    }

    /** Whether the rules name domains or a proxy. */
    public boolean restricts() {
        return restricts;
    }

    public void start() {
        // Not virtual threads: a look-up blocks in native code, where a slow one would hold up the whole agent.
        QueuedThreadPool threads = new QueuedThreadPool(300, 4, 10_000);
        threads.setName("egress");
        threads.setDaemon(true);
        threads.setReservedThreads(1);
        threads.setMaxEvictCount(32);
        Server server = new Server(
                threads,
                new ScheduledExecutorScheduler("egress-timer", true),
                new ArrayByteBufferPool(0, 4096, 65_536, -1, MAX_POOLED_BYTES, MAX_POOLED_BYTES));
        ServerConnector connector = new ServerConnector(server, 0, 1, new HttpConnectionFactory(transparent()));
        connector.setIdleTimeout(0);
        try {
            connector.open(socket);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.addConnector(connector);
        ConnectTunnels tunnels = new ConnectTunnels(gate, failures);
        PlainRequests plain = new PlainRequests(gate, failures);
        tunnels.setHandler(plain);
        server.setHandler(tunnels);
        closeDenied = () -> {
            tunnels.closeDenied();
            plain.closeDenied();
        };
        LifeCycle.start(server);
    }

    /** Whether a path is well formed is for the site to say. */
    private static HttpConfiguration transparent() {
        HttpConfiguration http = new HttpConfiguration();
        http.setUriCompliance(UriCompliance.UNSAFE);
        http.setHttpCompliance(HttpCompliance.LEGACY);
        http.setSendServerVersion(false);
        http.setSendDateHeader(false);
        http.setHeaderCacheSize(0);
        http.setRequestHeaderSize(MAX_HEAD_BYTES);
        http.setMaxResponseHeaderSize(MAX_HEAD_BYTES);
        return http;
    }
}
