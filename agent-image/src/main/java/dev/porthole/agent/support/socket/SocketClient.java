package dev.porthole.agent.support.socket;

import dev.porthole.agent.support.Deadline;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.client.transport.HttpClientTransportOverHTTP;
import org.eclipse.jetty.io.ClientConnector;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.io.ManagedSelector;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.util.thread.ScheduledExecutorScheduler;
import org.eclipse.jetty.websocket.core.CloseStatus;
import org.eclipse.jetty.websocket.core.WebSocketComponents;
import org.eclipse.jetty.websocket.core.client.WebSocketCoreClient;
import org.jspecify.annotations.Nullable;

/** Opens WebSockets to the programs that the agent drives. */
public final class SocketClient {
    private final boolean tls;
    private @Nullable WebSocketCoreClient client;

    private static final class Connector extends ClientConnector {
        @Override
        protected EndPoint newEndPoint(SelectableChannel channel, ManagedSelector selector, SelectionKey key) {
            return new DirectEndPoint((SocketChannel) channel, selector, key, getScheduler());
        }
    }

    /** @param tls whether it may be asked for a {@code wss://} address */
    public SocketClient(boolean tls) {
        this.tls = tls;
    }

    /** Does now what the first connection would otherwise wait for. */
    public void prepare() {
        client();
    }

    private synchronized WebSocketCoreClient client() {
        if (client == null) {
            client = new WebSocketCoreClient(newHttpClient(), new WebSocketComponents());
            LifeCycle.start(client);
        }
        return client;
    }

    private HttpClient newHttpClient() {
        QueuedThreadPool threads = new QueuedThreadPool(64, 2);
        threads.setName("sockets");
        threads.setDaemon(true);
        HttpClient http = new HttpClient(new HttpClientTransportOverHTTP(new Connector()));
        http.setExecutor(threads);
        http.setScheduler(new ScheduledExecutorScheduler("sockets-timer", true));
        http.setMaxConnectionsPerDestination(1024);
        if (!tls) {
            http.setSslContextFactory(new NoTls());
        }
        return http;
    }

    public void connect(Peer peer, URI uri, Deadline deadline) {
        try {
            deadline.await(
                    client().connect(peer, uri).exceptionally(failure -> {
                        throw unreachable(uri, failure);
                    }),
                    "a connection to " + uri.getAuthority());
        } catch (IOException e) {
            throw unreachable(uri, e);
        } catch (Problem problem) {
            peer.close(CloseStatus.NORMAL, "");
            throw problem;
        }
    }

    private static Problem unreachable(URI uri, Throwable failure) {
        return ProblemKind.CDP_ERROR.because(
                "Could not open a WebSocket to " + uri.getHost() + ":" + uri.getPort() + ": " + failure.getMessage());
    }
}
