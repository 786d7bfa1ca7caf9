package dev.porthole.operator.kube;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodSpecBuilder;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.informers.cache.BasicItemStore;
import io.fabric8.kubernetes.client.informers.cache.Cache;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.SecondaryToPrimaryMapper;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A cache of one kind of object, whose changes wake the resources that they concern. */
public record Watch<R extends HasMetadata, P extends HasMetadata>(InformerEventSource<R, P> source) {
    public static final String MANAGED = Labels.MANAGED_BY + "=" + Labels.MANAGER;
    private static final String BY_OWNER = "owner";

    public static <R extends HasMetadata, P extends HasMetadata> Watch<R, P> of(
            Class<R> kind,
            Class<P> primary,
            EventSourceContext<P> context,
            @Nullable String selector,
            SecondaryToPrimaryMapper<R> concerns) {
        return new Watch<>(new InformerEventSource<>(
                configure(kind, primary, selector, concerns).build(), context));
    }

    /** Pods with little of their spec, which can also be looked up by their owner. */
    public static <P extends HasMetadata> Watch<Pod, P> ofPods(
            Class<P> primary, EventSourceContext<P> context, String selector, SecondaryToPrimaryMapper<Pod> concerns) {
        Watch<Pod, P> pods = of(Pod.class, primary, context, selector, concerns);
        // An indexer is the one hook that sees every pod as it is cached.
        pods.source.addIndexer(BY_OWNER, pod -> Labels.ownerUids(withoutSpec(pod)));
        return pods;
    }

    /** Keeps the node and the image, which are all that is read of a live pod's spec. The rest would be most of the cache. */
    static Pod withoutSpec(Pod pod) {
        PodSpec whole = pod.getSpec();
        pod.setSpec(new PodSpecBuilder()
                .withNodeName(whole.getNodeName())
                .addNewContainer()
                .withImage(whole.getContainers().getFirst().getImage())
                .endContainer()
                .build());
        return pod;
    }

    /** Wakes nobody for a change of status, however many resources name the object. */
    public static <R extends HasMetadata, P extends HasMetadata> Watch<R, P> ofSpecs(
            Class<R> kind, Class<P> primary, EventSourceContext<P> context, SecondaryToPrimaryMapper<R> concerns) {
        var configuration = configure(kind, primary, null, concerns)
                .withOnUpdateFilter((now, before) -> !now.getMetadata()
                                .getGeneration()
                                .equals(before.getMetadata().getGeneration())
                        || !now.getMetadata()
                                .getUid()
                                .equals(before.getMetadata().getUid()));
        return new Watch<>(new InformerEventSource<>(configuration.build(), context));
    }

    /**
     * Lists a few at a time and drops their data, so that its memory does not grow with their size. There is a watch for
     * each watched namespace: informers that shared one store would each remove the others' objects.
     */
    public static <P extends HasMetadata> List<Watch<Secret, P>> ofSecretsWithoutData(
            Class<P> primary,
            EventSourceContext<P> context,
            String selector,
            SecondaryToPrimaryMapper<Secret> concerns) {
        return context.getControllerConfiguration().getInformerConfig().getNamespaces().stream()
                .map(namespace -> configure(Secret.class, primary, selector, concerns)
                        .withNamespaces(Set.of(namespace))
                        .withFollowControllerNamespacesChanges(false)
                        .withInformerListLimit(10L)
                        .withItemStore(new BasicItemStore<Secret>(Cache::metaNamespaceKeyFunc) {
                            @Override
                            public Secret put(String key, Secret secret) {
                                LoginSecret.dropData(secret);
                                return super.put(key, secret);
                            }
                        }))
                .map(configuration -> new Watch<Secret, P>(new InformerEventSource<>(configuration.build(), context)))
                .toList();
    }

    private static <R extends HasMetadata> InformerEventSourceConfiguration.Builder<R> configure(
            Class<R> kind,
            Class<? extends HasMetadata> primary,
            @Nullable String selector,
            SecondaryToPrimaryMapper<R> concerns) {
        return InformerEventSourceConfiguration.from(kind, primary)
                .withLabelSelector(selector)
                .withInformerListLimit(500L)
                .withSecondaryToPrimaryMapper(concerns)
                // Objects are looked up by name. With this mapper set, the SDK keeps no index of its own.
                .withPrimaryToSecondaryMapper(_ -> Set.of());
    }

    /** The resource that an annotation of the object names. */
    public static Set<ResourceID> namedBy(HasMetadata object, String annotation) {
        return Labels.annotation(object, annotation)
                .map(name -> Set.of(new ResourceID(name, object.getMetadata().getNamespace())))
                .orElse(Set.of());
    }

    /** How long to wait for something that no watch reports, such as room in a quota. It grows with the resource's age. */
    public static Duration recheckDelay(HasMetadata resource, Instant now) {
        Duration age = Duration.between(Instant.parse(resource.getMetadata().getCreationTimestamp()), now);
        return Duration.ofSeconds(Math.clamp(age.toSeconds() / 10, 2, 30));
    }

    /** Only for a watch of {@link #ofPods}. */
    public List<R> ownedBy(HasMetadata owner) {
        String uid = owner.getMetadata().getUid();
        // The index is updated after the store, so it can give a pod that has just passed to another owner.
        return source.byIndex(BY_OWNER, uid).stream()
                .filter(it -> it.hasOwnerReferenceFor(uid))
                .toList();
    }

    public Optional<R> find(HasMetadata neighbour, String name) {
        return source.get(new ResourceID(name, neighbour.getMetadata().getNamespace()));
    }
}
