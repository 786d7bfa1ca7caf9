package dev.porthole.operator.cli;

import dev.porthole.operator.api.GoDuration;
import dev.porthole.operator.gateway.Gateway;
import dev.porthole.operator.gateway.http.GatewayOptions;
import dev.porthole.protocol.PodContract;
import io.fabric8.kubernetes.client.Config;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "gateway", mixinStandardHelpOptions = true, description = "Carry clients' traffic to their sessions.")
final class GatewayCommand implements Callable<Integer> {
    /** A proxy goes on sending requests for a moment after a pod has begun to end. */
    private static final Duration UNLISTING = Duration.ofSeconds(5);

    @Option(names = "--public-url", description = "The origin at which clients reach sessions.")
    private @Nullable URI publicUrl;

    @Option(names = "--api-url", description = "The origin of the gateway's own routes, which are off without one.")
    private @Nullable URI apiUrl;

    @Option(
            names = "--operator-url",
            description = "Where the operator makes and checks tokens (default: ${DEFAULT-VALUE}).")
    private URI operatorUrl = URI.create("http://porthole-operator-tokens");

    @Option(names = "--port", description = "The port for clients (default: ${DEFAULT-VALUE}).")
    private int port = 8000;

    @Option(
            names = "--health-port",
            description = "The port of /healthz, /readyz and /metrics (default: ${DEFAULT-VALUE}).")
    private int healthPort = 8080;

    @Option(
            names = "--drain-seconds",
            description = "How long open connections are served after SIGTERM (default: ${DEFAULT-VALUE}).")
    private int drainSeconds = 600;

    @Option(
            names = "--lease-seconds",
            description = "How long a socket's session outlives a dead gateway (default: ${DEFAULT-VALUE}).")
    private int leaseSeconds = 60;

    @Option(
            names = "--max-ttl",
            description = "The longest ttl to give a socket's session, such as 24h (default: no limit).")
    private @Nullable String maxTtl;

    @Option(names = "--namespace", description = "A namespace to watch. May be repeated (default: all).")
    private Set<String> namespaces = new HashSet<>();

    @Option(
            names = "--mcp-idle-timeout",
            description = "How long an MCP browser runs unused (default: ${DEFAULT-VALUE}).")
    private String mcpIdleTimeout = "10m";

    @Option(
            names = "--mcp-ttl",
            description = "How long after it was made an MCP browser is deleted (default: ${DEFAULT-VALUE}).")
    private String mcpTtl = "24h";

    @Option(
            names = "--oidc-issuer",
            description = "The identity provider at which the operator signs people in (default: none).")
    private @Nullable String issuer;

    @Option(
            names = "--mcp-scope",
            description = "A scope for MCP hosts to ask the identity provider for. May be repeated.")
    private List<String> mcpScopes = new ArrayList<>();

    private volatile boolean ending;

    @Override
    public Integer call() throws Exception {
        GatewayOptions options;
        try {
            options = new GatewayOptions(
                    publicUrl,
                    apiUrl,
                    operatorUrl,
                    PodContract.PORT,
                    Duration.ofSeconds(60),
                    Duration.ofSeconds(leaseSeconds),
                    maxTtl == null ? null : GoDuration.parse(maxTtl),
                    namespaces,
                    new GatewayOptions.OnDemand(GoDuration.parse(mcpIdleTimeout), GoDuration.parse(mcpTtl), mcpScopes),
                    issuer);
        } catch (IllegalArgumentException e) {
            System.err.println(e.getMessage());
            return 2;
        }
        PrometheusMeterRegistry meters = HealthServer.meters();
        Gateway gateway = new Gateway(options, Gateway.client(Config.autoConfigure(null)), meters, Clock.systemUTC());
        CompletableFuture<Void> known = gateway.watch();
        gateway.listen(new InetSocketAddress(port));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> drain(gateway)));
        // A watch that breaks later leaves the gateway ready: an outage of the API server must not take out every
        // replica.
        HealthServer.start(
                        new InetSocketAddress(healthPort),
                        () -> known.state() == Future.State.SUCCESS && !ending,
                        meters::scrape)
                .join();
        return 0;
    }

    private void drain(Gateway gateway) {
        ending = true;
        try (gateway) {
            Thread.sleep(UNLISTING);
            gateway.drain(Duration.ofSeconds(drainSeconds));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
