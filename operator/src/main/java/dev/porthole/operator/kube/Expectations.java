package dev.porthole.operator.kube;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The objects that an owner has been given and its watch has not shown yet. A pass that lacked them would make or take
 * another, and a name cannot prevent that where the names are a pool's.
 */
public final class Expectations implements ApiWriter.Witness {
    /** How long the API server's answer stands in for the watch, before it is asked again. */
    public static final Duration TRUSTED = Duration.ofSeconds(2);

    /** A deleted owner gets no last pass that could clear its entries. */
    private static final Duration KEPT = Duration.ofMinutes(10);

    /** Reads an object from the API server. */
    public interface Reader {
        Optional<? extends HasMetadata> read(Class<? extends HasMetadata> kind, String namespace, String name);
    }

    /** @param certain false for a write that failed, which may have taken effect all the same */
    private record Entry(HasMetadata object, boolean certain, Instant at) {}

    private final Map<String, List<Entry>> byOwner = new ConcurrentHashMap<>();
    private final Reader reader;
    private final InstantSource clock;

    public Expectations(Reader reader, InstantSource clock) {
        this.reader = reader;
        this.clock = clock;
    }

    @Override
    public HasMetadata around(HasMetadata object, Supplier<HasMetadata> write) {
        try {
            HasMetadata written = write.get();
            note(written instanceof Pod pod ? Watch.withoutSpec(pod) : written, true);
            return written;
        } catch (KubernetesClientException e) {
            // Even a conflict may be with this very write, which the client repeats when an answer is lost.
            if (!ApiWriter.REFUSALS.contains(e.getCode())) {
                note(object, false);
            }
            throw e;
        }
    }

    /** What the cache shows of the owner's objects of one kind, and what it has yet to show. */
    public <T extends HasMetadata> List<T> complete(HasMetadata owner, Class<T> kind, List<T> cached) {
        String uid = owner.getMetadata().getUid();
        List<T> all = new ArrayList<>(cached);
        for (Entry entry : byOwner.getOrDefault(uid, List.of())) {
            if (!kind.isInstance(entry.object)) {
                continue;
            }
            ObjectMeta meta = entry.object.getMetadata();
            if (all.stream().anyMatch(it -> it.getMetadata().getName().equals(meta.getName()))) {
                forget(uid, entry);
            } else if (entry.certain && entry.at.plus(TRUSTED).isAfter(clock.instant())) {
                all.add(kind.cast(entry.object));
            } else {
                Optional<T> live = reader.read(kind, meta.getNamespace(), meta.getName())
                        .filter(it -> it.hasOwnerReferenceFor(uid))
                        .map(kind::cast);
                forget(uid, entry);
                live.ifPresent(it -> {
                    note(it, true);
                    all.add(it);
                });
            }
        }
        return all;
    }

    /** True while the owner needs another pass even if no event comes. */
    public boolean pending(HasMetadata owner) {
        return byOwner.containsKey(owner.getMetadata().getUid());
    }

    private void note(HasMetadata object, boolean certain) {
        Instant now = clock.instant();
        byOwner.values().removeIf(entries -> entries.getLast().at.plus(KEPT).isBefore(now));
        for (String owner : Labels.ownerUids(object)) {
            byOwner.merge(
                    owner,
                    List.of(new Entry(object, certain, now)),
                    (old, added) -> Stream.concat(old.stream(), added.stream()).toList());
        }
    }

    private void forget(String owner, Entry entry) {
        byOwner.computeIfPresent(owner, (_, entries) -> {
            List<Entry> rest = entries.stream().filter(it -> !it.equals(entry)).toList();
            return rest.isEmpty() ? null : rest;
        });
    }
}
