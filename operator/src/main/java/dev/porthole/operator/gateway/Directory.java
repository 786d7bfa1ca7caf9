package dev.porthole.operator.gateway;

import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.kube.Marks;
import dev.porthole.operator.kube.Names;
import dev.porthole.operator.kube.SecretData;
import dev.porthole.operator.kube.Variables;
import dev.porthole.operator.kube.Watch;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.OwnerReference;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodStatus;
import io.fabric8.kubernetes.api.model.PodStatusBuilder;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Informable;
import io.fabric8.kubernetes.client.informers.cache.BasicItemStore;
import io.fabric8.kubernetes.client.informers.cache.Cache;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The watched sessions, pods and Secrets. It is the only source of an upstream's address. */
final class Directory {
    private static final String CHILDREN = Watch.MANAGED + "," + Marks.SESSION_UID;

    private final Map<SessionKey, Set<Semaphore>> waiting = new ConcurrentHashMap<>();

    final Shelf<BrowserSession> sessions = new Shelf<>(_ -> {});
    final Shelf<Pod> pods = new Shelf<>(Directory::keepAddress);
    final Shelf<Secret> secrets = new Shelf<>(Directory::keepVariables);

    /** Completes when all three kinds have been listed, in these namespaces or, with none, in all. */
    CompletableFuture<Void> watch(KubernetesClient client, Set<String> namespaces) {
        Stream<CompletableFuture<Void>> lists = namespaces.isEmpty()
                ? Stream.of(
                        sessions.fillFrom(client.resources(BrowserSession.class).inAnyNamespace(), ""),
                        pods.fillFrom(client.pods().inAnyNamespace().withLabelSelector(CHILDREN), ""),
                        secrets.fillFrom(client.secrets().inAnyNamespace().withLabelSelector(CHILDREN), ""))
                : namespaces.stream()
                        .flatMap(name -> Stream.of(
                                sessions.fillFrom(
                                        client.resources(BrowserSession.class).inNamespace(name), name + "/"),
                                pods.fillFrom(client.pods().inNamespace(name).withLabelSelector(CHILDREN), name + "/"),
                                secrets.fillFrom(
                                        client.secrets().inNamespace(name).withLabelSelector(CHILDREN), name + "/")));
        return CompletableFuture.allOf(lists.toArray(CompletableFuture[]::new));
    }

    Optional<Listing> find(SessionKey key) {
        return sessions.find(key.namespace(), key.name())
                .map(session -> new Listing(session, pod(session), secret(session)));
    }

    /** Waits for a change to the session, its pod or its Secret that meets the condition. Gives what is known then. */
    Optional<Listing> await(SessionKey key, Duration limit, Predicate<Optional<Listing>> condition)
            throws InterruptedException {
        long deadline = System.nanoTime() + limit.toNanos();
        Semaphore changed = new Semaphore(0);
        waiting.compute(key, (_, others) -> {
            Set<Semaphore> all = others == null ? ConcurrentHashMap.newKeySet() : others;
            all.add(changed);
            return all;
        });
        try {
            while (true) {
                Optional<Listing> found = find(key);
                if (condition.test(found) || !changed.tryAcquire(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)) {
                    return found;
                }
            }
        } finally {
            waiting.computeIfPresent(key, (_, all) -> {
                all.remove(changed);
                return all.isEmpty() ? null : all;
            });
        }
    }

    /** True while the pod exists, even if it is ending. */
    boolean exists(Listing.Upstream pod) {
        return pods.find(pod.session().namespace(), pod.podName())
                .filter(it -> it.getMetadata().getUid().equals(pod.podUid()))
                .isPresent();
    }

    /** The address of a pod that is ending may soon be another's. */
    private Optional<Listing.Upstream> pod(BrowserSession session) {
        return owned(pods, session, session.status().podName())
                .filter(pod -> !pod.isMarkedForDeletion() && pod.getStatus() != null)
                .filter(pod -> pod.getStatus().getPodIP() != null)
                .filter(pod -> !String.valueOf(pod.getStatus().getPhase()).matches("Succeeded|Failed"))
                .map(pod -> new Listing.Upstream(
                        SessionKey.of(session),
                        pod.getMetadata().getName(),
                        pod.getMetadata().getUid(),
                        pod.getStatus().getPodIP()));
    }

    private Map<String, String> secret(BrowserSession session) {
        return owned(secrets, session, Names.published(session))
                .map(SecretData::all)
                .orElse(Map.of());
    }

    /** A child of an earlier session of the same name has another owner's UID. */
    private static <T extends HasMetadata> Optional<T> owned(
            Shelf<T> shelf, BrowserSession session, @Nullable String name) {
        return Optional.ofNullable(name)
                .flatMap(it -> shelf.find(session.getMetadata().getNamespace(), it))
                .filter(it -> it.hasOwnerReferenceFor(session.getMetadata().getUid()));
    }

    private static void keepAddress(Pod pod) {
        pod.setSpec(null);
        PodStatus status = pod.getStatus();
        if (status != null) {
            pod.setStatus(new PodStatusBuilder()
                    .withPhase(status.getPhase())
                    .withPodIP(status.getPodIP())
                    .build());
        }
    }

    private static void keepVariables(Secret secret) {
        secret.getData().keySet().removeIf(name -> !name.startsWith(Variables.PREFIX));
    }

    private void announce(HasMetadata changed) {
        Stream<String> names = changed instanceof BrowserSession
                ? Stream.of(changed.getMetadata().getName())
                : changed.getMetadata().getOwnerReferences().stream().map(OwnerReference::getName);
        names.map(name -> new SessionKey(changed.getMetadata().getNamespace(), name))
                .forEach(key -> waiting.getOrDefault(key, Set.of()).forEach(Semaphore::release));
    }

    /** An informer's cache that keeps only what routing needs, and wakes whoever waits on the watch's own thread. */
    final class Shelf<T extends HasMetadata> extends BasicItemStore<T> {
        private final Consumer<T> trim;

        private Shelf(Consumer<T> trim) {
            super(Cache::metaNamespaceKeyFunc);
            this.trim = trim;
        }

        @Override
        public @Nullable T put(String key, T object) {
            object.getMetadata().setManagedFields(null);
            object.getMetadata().setAnnotations(null);
            trim.accept(object);
            T before = super.put(key, object);
            announce(object);
            return before;
        }

        @Override
        public @Nullable T remove(String key) {
            T before = super.remove(key);
            if (before != null) {
                announce(before);
            }
            return before;
        }

        private Optional<T> find(String namespace, String name) {
            return Optional.ofNullable(get(Cache.namespaceKeyFunc(namespace, name)));
        }

        private CompletableFuture<Void> fillFrom(Informable<T> objects, String keyPrefix) {
            return objects.withLimit(100L)
                    .runnableInformer(0)
                    .itemStore(new Section<>(this, keyPrefix))
                    // No failure is given up on. Meanwhile the last known state serves.
                    .exceptionHandler((_, _) -> true)
                    .start()
                    .toCompletableFuture();
        }
    }
}
