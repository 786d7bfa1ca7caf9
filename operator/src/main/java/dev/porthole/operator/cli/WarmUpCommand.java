package dev.porthole.operator.cli;

import dev.porthole.operator.api.BrowserContext;
import dev.porthole.operator.api.BrowserPool;
import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.context.ContextReconciler;
import dev.porthole.operator.gateway.Gateway;
import dev.porthole.operator.gateway.http.GatewayOptions;
import dev.porthole.operator.kube.ApiWriter;
import dev.porthole.operator.kube.Authorities;
import dev.porthole.operator.kube.Clients;
import dev.porthole.operator.notify.WebhookRules;
import dev.porthole.operator.notify.Webhooks;
import dev.porthole.protocol.LaunchSettings;
import dev.porthole.protocol.PodContract;
import dev.porthole.protocol.Signatures;
import dev.porthole.protocol.Wire;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import io.fabric8.kubernetes.api.model.gatewayapi.v1.HTTPRoute;
import io.fabric8.kubernetes.api.model.networking.v1.Ingress;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.javaoperatorsdk.operator.Operator;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.KeyPair;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.eclipse.jetty.server.Server;
import picocli.CommandLine.Command;

/** The training run for the image's AOT cache: it loads what a start loads, and needs no cluster. */
@Command(name = "warm-up", hidden = true)
final class WarmUpCommand implements Callable<Integer> {
    @Override
    public Integer call() throws Exception {
        KeyPair key = Signatures.newKeyPair();
        Signatures.sign(
                Signatures.privateKey(Signatures.encode(key.getPrivate())), Wire.write(LaunchSettings.DEFAULTS));
        PrometheusMeterRegistry meters = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        try (KubernetesClient client =
                Clients.builder().withConfig(Config.empty()).build()) {
            KubernetesSerialization json = client.getKubernetesSerialization();
            List<HasMetadata> kinds = List.of(
                    new BrowserSession(),
                    new BrowserContext(),
                    new BrowserPool(),
                    new Pod(),
                    new Secret(),
                    new Service(),
                    new Ingress(),
                    new HTTPRoute(),
                    new PersistentVolumeClaim(),
                    new Lease());
            kinds.forEach(kind -> json.unmarshal(json.asJson(kind), kind.getClass()));
            Operator operator = new Operator(sdk -> sdk.withKubernetesClient(client));
            Webhooks webhooks = new Webhooks(
                    new Webhooks.Options(
                            null,
                            new WebhookRules(List.of(), false, List.of(), null),
                            new Authorities(List.of()),
                            null),
                    _ -> List.of(),
                    meters,
                    Clock.systemUTC());
            operator.register(new ContextReconciler(new ApiWriter(client, meters), webhooks, Clock.systemUTC()));
            warmGateway(client, meters);
        }
        Server server = HealthServer.start(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), () -> true, meters::scrape);
        try {
            get(server.getURI().resolve("/metrics"));
        } finally {
            server.stop();
        }
        return 0;
    }

    private static void warmGateway(KubernetesClient client, MeterRegistry meters) throws Exception {
        GatewayOptions options = new GatewayOptions(
                null,
                null,
                URI.create("http://127.0.0.1"),
                PodContract.PORT,
                Duration.ZERO,
                Duration.ZERO,
                null,
                Set.of(),
                new GatewayOptions.OnDemand(Duration.ZERO, Duration.ZERO, List.of()),
                null);
        try (Gateway gateway = new Gateway(options, client, meters, Clock.systemUTC())) {
            int port = gateway.listen(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            get(URI.create("http://127.0.0.1:" + port + "/sessions/warm/up/v1/browser/status"));
        }
    }

    private static void get(URI uri) throws IOException, InterruptedException {
        try (HttpClient http =
                HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build()) {
            http.send(HttpRequest.newBuilder(uri).build(), HttpResponse.BodyHandlers.discarding());
        }
    }
}
