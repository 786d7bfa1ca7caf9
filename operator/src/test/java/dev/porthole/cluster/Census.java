package dev.porthole.cluster;

import dev.porthole.operator.kube.Labels;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.Watcher;
import io.fabric8.kubernetes.client.WatcherException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;

/** Sees every version of a namespace's pods and Secrets, so a fault that lasts a moment shows too. */
final class Census implements AutoCloseable {
    /** By the session's UID. */
    final Map<String, Set<String>> podsOfSession = new ConcurrentHashMap<>();

    /** By the pod's UID. */
    final Map<String, Set<String>> sessionsOfPod = new ConcurrentHashMap<>();

    /** By the session's UID. */
    final Map<String, Set<String>> tokensOfSession = new ConcurrentHashMap<>();

    final AtomicInteger largestPool = new AtomicInteger();
    final List<WatcherException> gaps = new CopyOnWriteArrayList<>();

    private final Set<String> pooled = ConcurrentHashMap.newKeySet();
    private final List<io.fabric8.kubernetes.client.Watch> watches;

    Census(Tenant tenant) {
        String from = Cluster.CLIENT
                .pods()
                .inNamespace(tenant.namespace())
                .list()
                .getMetadata()
                .getResourceVersion();
        watches = List.of(
                Cluster.CLIENT
                        .pods()
                        .inNamespace(tenant.namespace())
                        .withResourceVersion(from)
                        .watch(watcher(this::count)),
                Cluster.CLIENT
                        .secrets()
                        .inNamespace(tenant.namespace())
                        .withLabel(Labels.MANAGED_BY, Labels.MANAGER)
                        .withResourceVersion(from)
                        .watch(watcher((_, secret) -> add(
                                tokensOfSession,
                                Labels.label(secret, Labels.SESSION_UID).orElseThrow(),
                                secret.getData().get("PORTHOLE_TOKEN")))));
    }

    private void count(Watcher.Action action, Pod pod) {
        String uid = pod.getMetadata().getUid();
        if (action != Watcher.Action.DELETED
                && Labels.label(pod, Labels.POOL_UID).isPresent()) {
            pooled.add(uid);
        } else {
            pooled.remove(uid);
        }
        largestPool.accumulateAndGet(pooled.size(), Math::max);
        Labels.label(pod, Labels.SESSION_UID).ifPresent(session -> {
            add(podsOfSession, session, uid);
            add(sessionsOfPod, uid, session);
        });
    }

    private static void add(Map<String, Set<String>> sets, String key, String value) {
        sets.computeIfAbsent(key, _ -> ConcurrentHashMap.newKeySet()).add(value);
    }

    private <T> Watcher<T> watcher(BiConsumer<Watcher.Action, T> listener) {
        return new Watcher<>() {
            @Override
            public void eventReceived(Action action, T object) {
                listener.accept(action, object);
            }

            @Override
            public void onClose(WatcherException cause) {
                gaps.add(cause);
            }
        };
    }

    @Override
    public void close() {
        watches.forEach(watch -> watch.close());
    }
}
