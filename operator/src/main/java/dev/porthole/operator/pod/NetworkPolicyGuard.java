package dev.porthole.operator.pod;

import dev.porthole.operator.kube.ApiWriter;
import dev.porthole.operator.kube.Change;
import dev.porthole.operator.kube.Verdict;
import dev.porthole.operator.kube.Watch;
import dev.porthole.operator.settings.Settings;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicySpec;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Keeps the browsers' NetworkPolicy in each namespace that has a session or a pool, and lets no pod start without it. */
public final class NetworkPolicyGuard<P extends HasMetadata> {
    private final Watch<NetworkPolicy, P> policies;
    private final @Nullable NetworkPolicySpec wanted;
    private final ApiWriter writer;

    public NetworkPolicyGuard(Class<P> primary, EventSourceContext<P> sdk, Settings settings, ApiWriter writer) {
        this.wanted = Optional.ofNullable(settings.networkPolicy())
                .map(NetworkPolicyPlan::withoutExceptions)
                .orElse(null);
        this.writer = writer;
        policies = Watch.of(
                NetworkPolicy.class,
                primary,
                sdk,
                Watch.MANAGED,
                policy -> sdk.getPrimaryCache()
                        .list(policy.getMetadata().getNamespace())
                        .map(ResourceID::fromResource)
                        .collect(Collectors.toSet()));
    }

    public EventSource<?, P> source() {
        return policies.source();
    }

    /** Writes the policy if need be. Gives why these changes must wait: a refusal stops new pods, and ends none. */
    public Optional<Verdict> before(P resource, List<Change> changes) {
        boolean starts = changes.stream()
                .anyMatch(it -> it.object() instanceof Pod
                        && (it.verb() == Change.Verb.CREATE || it.verb() == Change.Verb.TAKE));
        return writer.apply(NetworkPolicyPlan.changes(
                        resource.getMetadata().getNamespace(), policies.find(resource, NetworkPolicyPlan.NAME), wanted))
                .filter(_ -> starts);
    }
}
