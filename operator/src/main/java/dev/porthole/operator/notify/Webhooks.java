package dev.porthole.operator.notify;

import dev.porthole.operator.kube.ApiWriter;
import dev.porthole.operator.kube.Authorities;
import dev.porthole.operator.kube.Labels;
import dev.porthole.operator.kube.SecretData;
import dev.porthole.protocol.SessionId;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The chart's webhook, and each namespace's own. */
public final class Webhooks {
    private static final int MAX_IN_NAMESPACE = 5;

    /** @param gatewayUrl the origin of the gateway's own routes */
    public record Options(
            @Nullable Webhook ofChart,
            WebhookRules rules,
            Authorities authorities,
            @Nullable String gatewayUrl) {}

    private final Options options;
    private final Function<String, List<Secret>> labelled;
    private final Clock clock;
    private final Counter failures;
    private final Counter posts;
    private @Nullable WebhookClient client;

    /** @param labelled reads a namespace's Secrets for webhooks. That is rarely needed, so there is no watch. */
    public Webhooks(Options options, Function<String, List<Secret>> labelled, MeterRegistry meters, Clock clock) {
        this.options = options;
        this.labelled = labelled;
        this.clock = clock;
        this.failures = meters.counter("porthole.webhook.failures");
        this.posts = meters.counter("porthole.webhook.posts");
    }

    public static Function<String, List<Secret>> secretsIn(KubernetesClient cluster) {
        return namespace -> cluster.secrets()
                .inNamespace(namespace)
                .withLabel(Labels.NOTIFICATIONS, "true")
                .list()
                .getItems();
    }

    public Counter failures() {
        return failures;
    }

    /** Where a person signs in to take over. */
    public Optional<String> pageOf(SessionId session) {
        return Optional.ofNullable(options.gatewayUrl).map(url -> url + session.takeoverPath());
    }

    /**
     * Posts these in order to each webhook that has not had them, and gives why that failed.
     *
     * @param marks who has had what; it is added to
     * @param failing the webhooks that have just failed, and are not waited for again; it is added to
     */
    public Optional<String> post(
            String namespace, List<Notification> notifications, Set<String> marks, Set<String> failing) {
        List<Webhook> all = new ArrayList<>(Stream.ofNullable(options.ofChart).toList());
        List<String> failed = new ArrayList<>();
        try {
            List<Secret> own = labelled.apply(namespace);
            own.stream().limit(MAX_IN_NAMESPACE).map(Webhooks::webhookOf).forEach(all::add);
            if (own.size() > MAX_IN_NAMESPACE) {
                failed.add("A namespace may have " + MAX_IN_NAMESPACE
                        + " webhooks, and only the first by name are called.");
            }
        } catch (KubernetesClientException e) {
            failed.add("The namespace's webhooks cannot be read: " + ApiWriter.causeOf(e) + ".");
        }
        Set<String> had = Set.copyOf(marks);
        Set<String> skipped = Set.copyOf(failing);
        Map<Webhook, CompletableFuture<Posted>> posting = new LinkedHashMap<>();
        all.forEach(webhook -> posting.put(
                webhook,
                CompletableFuture.supplyAsync(
                        () -> post(webhook, notifications, had, skipped.contains(webhook.name())),
                        Thread::startVirtualThread)));
        posting.forEach((webhook, posted) -> {
            marks.addAll(posted.join().marks);
            posted.join().failure.ifPresent(why -> {
                failing.add(webhook.name());
                failed.add(webhook.name() + " " + why + ".");
            });
        });
        return Optional.of(String.join(" ", failed)).filter(text -> !text.isEmpty());
    }

    private record Posted(List<String> marks, Optional<String> failure) {}

    private Posted post(Webhook webhook, List<Notification> notifications, Set<String> had, boolean failing) {
        List<String> marks = new ArrayList<>();
        for (Notification notification : notifications.stream()
                .filter(it -> !had.contains(webhook.mark(it)))
                .toList()) {
            Optional<String> failure = failing ? Optional.of("has just failed") : client().post(webhook, notification);
            if (failure.isPresent()) {
                return new Posted(marks, failure);
            }
            posts.increment();
            marks.add(webhook.mark(notification));
        }
        return new Posted(marks, Optional.empty());
    }

    /** Most clusters never need it. */
    private synchronized WebhookClient client() {
        if (client == null) {
            client = new WebhookClient(options.rules, options.authorities, clock);
        }
        return client;
    }

    private static Webhook webhookOf(Secret secret) {
        return new Webhook(
                "The webhook of Secret " + secret.getMetadata().getName(),
                SecretData.text(secret, "url").orElse(""),
                SecretData.text(secret, "signingKey").orElse(null),
                false);
    }
}
