package dev.porthole.operator.cli;

import static java.util.Objects.requireNonNullElse;

import dev.porthole.operator.agent.AgentClient;
import dev.porthole.operator.agent.Agents;
import dev.porthole.operator.agent.SigningKey;
import dev.porthole.operator.agent.WarmPods;
import dev.porthole.operator.archive.Archive;
import dev.porthole.operator.context.ContextReconciler;
import dev.porthole.operator.gateway.tokens.TokenService;
import dev.porthole.operator.kube.ApiWriter;
import dev.porthole.operator.kube.Clients;
import dev.porthole.operator.notify.Webhooks;
import dev.porthole.operator.pod.BrowserPod;
import dev.porthole.operator.pod.ProfileInstaller;
import dev.porthole.operator.pod.SandboxFallbacks;
import dev.porthole.operator.pool.PoolReconciler;
import dev.porthole.operator.session.SessionCensus;
import dev.porthole.operator.session.SessionReconciler;
import dev.porthole.operator.settings.Settings;
import dev.porthole.protocol.PodContract;
import dev.porthole.protocol.Signatures;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.javaoperatorsdk.operator.Operator;
import io.javaoperatorsdk.operator.api.config.ControllerConfigurationOverrider;
import io.javaoperatorsdk.operator.monitoring.micrometer.MicrometerMetrics;
import io.javaoperatorsdk.operator.processing.retry.GenericRetry;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "operator", mixinStandardHelpOptions = true, description = "Reconcile sessions, contexts and pools.")
final class OperatorCommand implements Callable<Integer> {
    @Option(names = "--settings", description = "The file that the chart renders (default: ${DEFAULT-VALUE}).")
    private Path settingsFile = Path.of("/etc/porthole/settings.json");

    @Option(names = "--port", description = "The port of /healthz, /readyz and /metrics (default: ${DEFAULT-VALUE}).")
    private int port = 8080;

    @Option(
            names = "--token-port",
            description = "The port at which gateways have tokens made and checked (default: ${DEFAULT-VALUE}).")
    private int tokenPort = 8081;

    @Override
    public Integer call() throws Exception {
        // Each agent's connection keeps a buffer of this size. At the default, those are a quarter of the heap.
        System.getProperties().putIfAbsent("jdk.httpclient.bufsize", "2048");
        Settings settings;
        try {
            settings = Settings.parse(Files.readAllBytes(settingsFile), System.getenv());
        } catch (IOException e) {
            System.err.println("Cannot read the settings in " + settingsFile + ": " + e);
            return 2;
        } catch (IllegalArgumentException e) {
            System.err.println(e.getMessage());
            return 2;
        }
        PrometheusMeterRegistry meters = HealthServer.meters();

        KubernetesClient client = Clients.builder().build();
        String namespace = requireNonNullElse(client.getNamespace(), "default");
        KeyPair key = SigningKey.loadOrCreate(client, namespace);
        Leadership leadership = new Leadership(client, namespace);
        Clock clock = Clock.systemUTC();

        Operator operator = new Operator(sdk -> sdk.withKubernetesClient(client)
                .withCloseClientOnStop(false)
                .withResourceCloner(new SessionSharing(client.getKubernetesSerialization()))
                // The session reconciler keeps its own lines.
                .withExecutorService(Executors.newVirtualThreadPerTaskExecutor())
                .withMetrics(MicrometerMetrics.withoutPerResourceMetrics(meters))
                .withReconciliationTerminationTimeout(Duration.ofSeconds(5))
                .withLeaderElectionConfiguration(leadership.configuration()));
        ApiWriter writer = new ApiWriter(client, meters);
        AgentClient agentClient = new AgentClient(key.getPrivate(), clock, PodContract.PORT);
        WarmPods warmPods = new WarmPods(agentClient);
        Outside outside = new Outside(settings, System.getenv(), clock);
        Optional<Archive> archive = outside.archive();
        Webhooks webhooks = outside.webhooks(client, meters);
        Agents agents = new Agents(
                agentClient,
                writer,
                session -> SessionReconciler.logins(session, writer, clock),
                archive,
                webhooks,
                meters);
        BrowserPod pods = new BrowserPod(settings, Signatures.encode(key.getPublic()));
        ProfileInstaller installer = new ProfileInstaller(writer);
        Optional.ofNullable(settings.installer()).ifPresent(installer::start);
        SandboxFallbacks fallbacks = new SandboxFallbacks(installer);
        SessionReconciler sessions = new SessionReconciler(pods, agents, warmPods, fallbacks, writer, meters, clock);
        operator.register(sessions, controller -> configure(controller, settings));
        operator.register(
                new PoolReconciler(pods, warmPods, fallbacks, writer, clock),
                controller -> configure(controller, settings));
        operator.register(new ContextReconciler(writer, webhooks, clock), controller -> {
            configure(controller, settings);
            // Otherwise a context that is being deleted gets no pass, in which to lose its finalizer.
            controller.withTriggerReconcilerOnAllEvents(true);
        });

        operator.start();
        TokenService.start(
                new InetSocketAddress(tokenPort),
                client,
                outside.singleSignOn(key.getPrivate()),
                archive,
                sessions::awaitKeys,
                clock);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> leadership.handOverAfter(operator::stop)));
        SessionCensus census = new SessionCensus(meters);
        HealthServer.start(new InetSocketAddress(port), operator.getRuntimeInfo()::allEventSourcesAreHealthy, () -> {
                    synchronized (census) {
                        census.count(sessions.sessions());
                        return meters.scrape();
                    }
                })
                .join();
        return 0;
    }

    /** A status write also brings a pass, which corrects one that read a stale status. No failure is ever given up on. */
    private static <P extends HasMetadata> void configure(
            ControllerConfigurationOverrider<P> controller, Settings settings) {
        if (!settings.watchNamespaces().isEmpty()) {
            controller.settingNamespaces(settings.watchNamespaces());
        }
        controller
                .withGenerationAware(false)
                .withRetry(new GenericRetry()
                        .withoutMaxAttempts()
                        .setInitialInterval(500)
                        .setMaxInterval(30_000));
    }
}
