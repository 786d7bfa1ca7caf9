package dev.porthole.operator.gateway;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.gateway.callers.CallerReviews;
import dev.porthole.operator.gateway.callers.Callers;
import dev.porthole.operator.gateway.directory.SessionDirectory;
import dev.porthole.operator.gateway.http.Exchange;
import dev.porthole.operator.gateway.http.GatewayOptions;
import dev.porthole.operator.gateway.mcp.McpRoute;
import dev.porthole.operator.gateway.mcp.OnDemandBrowsers;
import dev.porthole.operator.gateway.proxy.PodProxy;
import dev.porthole.operator.gateway.proxy.PodWatchdog;
import dev.porthole.operator.gateway.proxy.ReadyWaiter;
import dev.porthole.operator.gateway.proxy.SessionRoutes;
import dev.porthole.operator.gateway.proxy.Tunnels;
import dev.porthole.operator.gateway.routes.ArchiveRoutes;
import dev.porthole.operator.gateway.routes.ConnectRoute;
import dev.porthole.operator.gateway.routes.LaneClient;
import dev.porthole.operator.gateway.routes.NamespaceRoutes;
import dev.porthole.operator.gateway.routes.Overview;
import dev.porthole.operator.gateway.routes.SignInRoutes;
import dev.porthole.operator.gateway.sessions.OneShotLeases;
import dev.porthole.operator.gateway.sessions.SessionClient;
import dev.porthole.operator.gateway.sessions.SessionMaker;
import dev.porthole.operator.gateway.tokens.TokenClient;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The gateway's server. It keeps nothing that the API server does not have, so any replica can take any request. */
public final class Gateway implements AutoCloseable {

    private static final Logger LOG = LoggerFactory.getLogger(Gateway.class);

    private final SessionDirectory directory;
    private final Set<String> namespaces;
    private final KubernetesClient client;
    private final Server server;
    private final ServerConnector connector;
    private final GracefulHandler requests;
    private final Tunnels tunnels;
    private final OneShotLeases leases;

    public Gateway(GatewayOptions options, KubernetesClient client, MeterRegistry meters, Clock clock) {
        this(options, client, new SessionDirectory(), new SessionClient(client, clock)::wake, meters, clock);
    }

    Gateway(
            GatewayOptions options,
            KubernetesClient client,
            SessionDirectory directory,
            Consumer<BrowserSession> wake,
            MeterRegistry meters,
            Clock clock) {
        this.directory = directory;
        this.namespaces = options.namespaces();
        this.client = client;
        QueuedThreadPool threads = new QueuedThreadPool(200, 4);
        threads.setName("gateway");
        threads.setVirtualThreadsExecutor(Executors.newVirtualThreadPerTaskExecutor());
        server = new Server(threads);
        connector = connector(server);
        server.addConnector(connector);

        SessionClient sessions = new SessionClient(client, clock);
        Counter wakes = meters.counter("porthole.gateway.wakes");
        ReadyWaiter waiter = new ReadyWaiter(directory, wake.andThen(_ -> wakes.increment()), options.hold());
        PodWatchdog watchdog = new PodWatchdog(server, directory, clock);
        PodProxy proxy = new PodProxy(watchdog, options.agentPort());
        tunnels = new Tunnels(server, watchdog, options.agentPort());
        SessionMaker maker = new SessionMaker(sessions, clock);
        leases = new OneShotLeases(sessions, maker, options);
        Timer connects = Timer.builder("porthole.gateway.connect")
                .serviceLevelObjectives(LongStream.of(50, 100, 250, 500, 1_000, 5_000, 15_000, 60_000)
                        .mapToObj(Duration::ofMillis)
                        .toArray(Duration[]::new))
                .register(meters);
        TokenClient operator = new TokenClient(options.operatorUrl(), options.hold());
        ConnectRoute connect = new ConnectRoute(options, leases, waiter, tunnels, operator, connects);
        Callers callers = new Callers(options, new CallerReviews(client, operator::identify));
        requests = new GracefulHandler(new OriginRouter(
                options,
                new SessionRoutes(waiter, proxy, tunnels, operator),
                List.of(
                        new NamespaceRoutes(callers, sessions, maker, waiter, connect, proxy, operator)::serve,
                        new McpRoute(
                                callers,
                                new OnDemandBrowsers(options, directory, sessions, maker, waiter),
                                operator,
                                proxy)::serve,
                        new Overview(options, callers, directory, new LaneClient(proxy, operator))::serve,
                        new ArchiveRoutes(callers, operator)::serve,
                        new SignInRoutes(callers, operator)::serve)));

        meters.gauge("porthole.gateway.sockets", tunnels, Tunnels::count);
        server.setRequestLog(new ResponseMetrics(options, meters));
        server.setErrorHandler(OriginRouter::refuseMalformed);
        server.setHandler(requests);
        server.addBean(tunnels);
        server.addBean(watchdog);
    }

    /** A client that reads sessions with fields or phases of a later release, as a gateway that is draining must. */
    public static KubernetesClient client(Config config) {
        config.setRequestRetryBackoffLimit(2);
        JsonMapper mapper = JsonMapper.builder()
                .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .enable(DeserializationFeature.READ_UNKNOWN_ENUM_VALUES_AS_NULL)
                .build();
        return new KubernetesClientBuilder()
                .withConfig(config)
                .withKubernetesSerialization(new KubernetesSerialization(mapper, true))
                .build();
    }

    /** Completes when every session is known. */
    public CompletableFuture<Void> watch() {
        return directory.watch(client, namespaces);
    }

    /** Gives the port, which is a free one when 0 was asked for. */
    public int listen(InetSocketAddress address) throws Exception {
        connector.setHost(address.getAddress().getHostAddress());
        connector.setPort(address.getPort());
        server.start();
        return connector.getLocalPort();
    }

    /** Goes on serving until the last client has left. Sockets that are open at the limit are closed with the reason. */
    public void drain(Duration limit) throws InterruptedException {
        LOG.info("Draining {} sockets, for {} s at most.", tunnels.count(), limit.toSeconds());
        if (!becomesQuiet(limit)) {
            tunnels.closeAll("The gateway is restarting. Connect again.");
            becomesQuiet(Duration.ofSeconds(12));
        }
    }

    @Override
    public void close() {
        LifeCycle.stop(server);
    }

    private boolean becomesQuiet(Duration limit) throws InterruptedException {
        long deadline = System.nanoTime() + limit.toNanos();
        while (tunnels.count() + leases.count() + requests.getCurrentRequestCount() > 0) {
            if (System.nanoTime() - deadline >= 0) {
                return false;
            }
            Thread.sleep(100);
        }
        return true;
    }

    private static ServerConnector connector(Server server) {
        HttpConfiguration http = new HttpConfiguration();
        http.setSendServerVersion(false);
        http.setRequestHeaderSize(Exchange.MAX_HEADER_BYTES);
        // Routing reads the path as it was sent, and a file's name may hold an encoded percent sign.
        http.setUriCompliance(UriCompliance.LEGACY);
        ServerConnector connector = new ServerConnector(server, new HttpConnectionFactory(http));
        // Longer than proxies keep their connections, so that none is closed under a request.
        connector.setIdleTimeout(Duration.ofMinutes(11).toMillis());
        connector.setAcceptQueueSize(1024);
        return connector;
    }
}
