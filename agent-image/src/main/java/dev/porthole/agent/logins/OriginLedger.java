package dev.porthole.agent.logins;

import dev.porthole.agent.logins.StorageState.Origin;
import dev.porthole.agent.support.schema.Json;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** What each origin stores, within a limit at which the least recently used are left out. Not thread-safe. */
final class OriginLedger {
    /** With the cookies, it stays under what PUT /storage-state takes. */
    static final int MAX_BYTES = 12 << 20;

    private static final int MAX_NAMES = 200;

    record Measured(Origin stored, int bytes) {
        /** Slow for a large origin, so best done outside a lock that sockets' readers take too. */
        static Measured of(Origin stored) {
            return new Measured(stored, Json.write(stored).length);
        }
    }

    private final int limit;
    private final LinkedHashMap<String, Measured> kept = new LinkedHashMap<>();
    private final LinkedHashMap<String, Integer> leftOut = new LinkedHashMap<>();
    private final LinkedHashSet<String> emptied = new LinkedHashSet<>();
    /** The hash of what each that was left out stored then. Reading that again is no use of the origin. */
    private final Map<String, Integer> unused = new HashMap<>();

    private long total;

    OriginLedger(int limit) {
        this.limit = limit;
    }

    SavedLogins.Sites snapshot() {
        return new SavedLogins.Sites(
                kept.values().stream().map(Measured::stored).toList(), List.copyOf(emptied), Map.copyOf(leftOut));
    }

    Optional<Origin> storedBy(String origin) {
        return Optional.ofNullable(kept.get(origin)).map(Measured::stored);
    }

    /** All that store something, whether there is room for it or not. */
    Set<String> names() {
        Set<String> names = new LinkedHashSet<>(kept.keySet());
        names.addAll(leftOut.keySet());
        return names;
    }

    Set<String> leftOut() {
        return new LinkedHashSet<>(leftOut.keySet());
    }

    /** Those that were left out, and for which there is room again. */
    List<String> fitting() {
        return leftOut.entrySet().stream()
                .filter(it -> total + it.getValue() <= limit)
                .map(Map.Entry::getKey)
                .toList();
    }

    /** A page of the origin has loaded. True when it is left out, and would now take the place of others. */
    boolean used(String origin) {
        unused.remove(origin);
        Measured known = kept.get(origin);
        if (known != null) {
            kept.putFirst(origin, known);
        }
        return leftOut.getOrDefault(origin, Integer.MAX_VALUE) <= limit;
    }

    void remember(Measured next) {
        String origin = next.stored.origin();
        if (next.equals(kept.get(origin))
                || (total + next.bytes > limit && Objects.equals(unused.get(origin), next.hashCode()))) {
            return;
        }
        drop(origin);
        emptied.remove(origin);
        if (next.bytes > limit) {
            leaveOut(origin, next.bytes);
            return;
        }
        kept.putFirst(origin, next);
        total += next.bytes;
        while (total > limit) {
            Measured oldest = kept.lastEntry().getValue();
            leaveOut(oldest.stored.origin(), oldest.bytes);
            unused.put(oldest.stored.origin(), oldest.hashCode());
        }
    }

    void leaveOut(String origin, int bytes) {
        drop(origin);
        leftOut.put(origin, bytes);
        if (leftOut.size() > MAX_NAMES) {
            unused.remove(leftOut.pollFirstEntry().getKey());
        }
    }

    void forget(String origin) {
        drop(origin);
        emptied.add(origin);
        if (emptied.size() > MAX_NAMES) {
            emptied.removeFirst();
        }
    }

    private void drop(String origin) {
        Measured known = kept.remove(origin);
        total -= known == null ? 0 : known.bytes;
        leftOut.remove(origin);
        unused.remove(origin);
    }
}
