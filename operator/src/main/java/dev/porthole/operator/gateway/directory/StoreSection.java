package dev.porthole.operator.gateway.directory;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.informers.cache.ItemStore;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One informer's part of a shared store. After a list, an informer removes whatever else it can see there. */
record StoreSection<T extends HasMetadata>(ItemStore<T> whole, String keyPrefix) implements ItemStore<T> {
    @Override
    public Stream<String> keySet() {
        return whole.keySet().filter(key -> key.startsWith(keyPrefix));
    }

    @Override
    public Stream<T> values() {
        return keySet().map(whole::get).filter(Objects::nonNull);
    }

    @Override
    public int size() {
        return (int) keySet().count();
    }

    @Override
    public String getKey(T object) {
        return whole.getKey(object);
    }

    @Override
    public @Nullable T get(String key) {
        return whole.get(key);
    }

    @Override
    public @Nullable T put(String key, T object) {
        return whole.put(key, object);
    }

    @Override
    public @Nullable T remove(String key) {
        return whole.remove(key);
    }
}
