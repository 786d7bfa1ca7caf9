package dev.porthole.operator.gateway.directory;

import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.api.Reason;
import dev.porthole.operator.kube.Labels;
import dev.porthole.operator.kube.Watch;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.OwnerReference;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodStatus;
import io.fabric8.kubernetes.api.model.PodStatusBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Informable;
import io.fabric8.kubernetes.client.informers.cache.BasicItemStore;
import io.fabric8.kubernetes.client.informers.cache.Cache;
import java.time.Duration;
import java.time.Instant;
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

/** The watched sessions and pods. It is the only source of an upstream's address. */
public final class SessionDirectory {
    private static final String CHILDREN = Watch.MANAGED + "," + Labels.SESSION_UID;

    private final Map<SessionKey, Set<Semaphore>> waiting = new ConcurrentHashMap<>();

    public final Shelf<BrowserSession> sessions = new Shelf<>(_ -> {});
    public final Shelf<Pod> pods = new Shelf<>(SessionDirectory::keepAddress);

    /** Completes when both kinds have been listed, in these namespaces or, with none, in all. */
    public CompletableFuture<Void> watch(KubernetesClient client, Set<String> namespaces) {
        Stream<CompletableFuture<Void>> lists = namespaces.isEmpty()
                ? Stream.of(
                        sessions.fillFrom(client.resources(BrowserSession.class).inAnyNamespace(), ""),
                        pods.fillFrom(client.pods().inAnyNamespace().withLabelSelector(CHILDREN), ""))
                : namespaces.stream()
                        .flatMap(name -> Stream.of(
                                sessions.fillFrom(
                                        client.resources(BrowserSession.class).inNamespace(name), name + "/"),
                                pods.fillFrom(
                                        client.pods().inNamespace(name).withLabelSelector(CHILDREN), name + "/")));
        return CompletableFuture.allOf(lists.toArray(CompletableFuture[]::new));
    }

    public Optional<SessionEntry> find(SessionKey key) {
        return sessions.find(key.namespace(), key.name()).map(session -> new SessionEntry(session, pod(session)));
    }

    /** Waits for a change to the session or its pod that meets the condition. Gives what is known then. */
    public Optional<SessionEntry> await(SessionKey key, Duration limit, Predicate<Optional<SessionEntry>> condition)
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
                Optional<SessionEntry> found = find(key);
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

    /** True while the pod exists and has time left in which to end. On a lost node it would stay for ever. */
    public boolean mayRun(SessionEntry.Upstream pod, Instant now) {
        return pods.find(pod.session().namespace(), pod.podName())
                .filter(it -> it.getMetadata().getUid().equals(pod.podUid()))
                .filter(it -> !it.isMarkedForDeletion()
                        || Instant.parse(it.getMetadata().getDeletionTimestamp())
                                .isAfter(now))
                // The pod of a context's holder is not deleted so soon, and only its session tells.
                .filter(it -> it.isMarkedForDeletion()
                        || find(pod.session())
                                .filter(entry -> entry.because(Reason.POD_LOST))
                                .isEmpty())
                .isPresent();
    }

    /** The address of a pod that is ending may soon be another's. */
    private Optional<SessionEntry.Upstream> pod(BrowserSession session) {
        return Optional.ofNullable(session.status().podName())
                .flatMap(name -> pods.find(session.getMetadata().getNamespace(), name))
                // A pod of an earlier session of the same name has another owner's UID.
                .filter(pod -> pod.hasOwnerReferenceFor(session.getMetadata().getUid()))
                .filter(pod -> !pod.isMarkedForDeletion() && pod.getStatus() != null)
                .filter(pod -> pod.getStatus().getPodIP() != null)
                .filter(pod -> !String.valueOf(pod.getStatus().getPhase()).matches("Succeeded|Failed"))
                .map(pod -> new SessionEntry.Upstream(
                        SessionKey.of(session),
                        pod.getMetadata().getName(),
                        pod.getMetadata().getUid(),
                        pod.getStatus().getPodIP()));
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

    private void announce(HasMetadata changed) {
        Stream<String> names = changed instanceof BrowserSession
                ? Stream.of(changed.getMetadata().getName())
                : changed.getMetadata().getOwnerReferences().stream().map(OwnerReference::getName);
        names.map(name -> new SessionKey(changed.getMetadata().getNamespace(), name))
                .forEach(key -> waiting.getOrDefault(key, Set.of()).forEach(Semaphore::release));
    }

    /** An informer's cache that keeps only what routing needs, and wakes whoever waits on the watch's own thread. */
    public final class Shelf<T extends HasMetadata> extends BasicItemStore<T> {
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
                    .itemStore(new StoreSection<>(this, keyPrefix))
                    // No failure is given up on. Meanwhile the last known state serves.
                    .exceptionHandler((_, _) -> true)
                    .start()
                    .toCompletableFuture();
        }
    }
}
