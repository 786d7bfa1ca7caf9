package dev.porthole.agent.security.mask;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Typed values. They are only in memory, and none is ever dropped to make room for another. */
final class SecretValues {
    private record Field(String typist, SecretValue now, boolean settled) {}

    private final Map<String, Field> fields = new HashMap<>();
    private final List<SecretValue> earlier = new ArrayList<>();
    private final Map<String, Integer> counts = new HashMap<>();
    private final int maxPerOwner;

    SecretValues(int maxPerOwner) {
        this.maxPerOwner = maxPerOwner;
    }

    synchronized int size() {
        return fields.size() + earlier.size();
    }

    /**
     * Notes what a field holds now.
     *
     * @param typist whose room a new value takes; with null, only a field that is known already is followed
     * @param settled whether the value may have been sent, and so must be kept even if more is typed after it
     */
    synchronized void typed(@Nullable String typist, String key, String value, boolean settled, Instant at) {
        Field field = fields.get(key);
        if (field == null) {
            if (typist != null && takeRoom(typist)) {
                fields.put(key, new Field(typist, new SecretValue(value, at, at), settled));
            }
            return;
        }
        SecretValue before = field.now;
        if (before.value.equals(value)) {
            fields.put(key, new Field(field.typist, before, settled || field.settled));
            return;
        }
        String owner = requireNonNullElse(typist, field.typist);
        if (mustKeep(field, value)) {
            // The person's value stays, even when there is no room for what others make of it.
            boolean room = takeRoom(owner);
            if (room || earlier.stream().noneMatch(kept -> kept.from.equals(before.from))) {
                earlier.add(before);
            }
        }
        fields.put(
                key,
                new Field(owner, new SecretValue(value, before.from, typist == null ? before.until : at), settled));
    }

    synchronized boolean holds(String key, String value) {
        Field field = fields.get(key);
        return field != null && field.now.value.equals(value);
    }

    synchronized List<SecretValue> all() {
        return Stream.concat(earlier.stream(), fields.values().stream().map(Field::now))
                .filter(SecretValue::isMaskable)
                .toList();
    }

    /** The steps of typing a value, and of deleting it, are not values. */
    private boolean mustKeep(Field field, String next) {
        String value = field.now.value;
        if (!field.now.isMaskable() || earlier.stream().anyMatch(kept -> kept.value.equals(value))) {
            return false;
        }
        return field.settled
                || !(Spellings.bare(next).startsWith(Spellings.bare(value))
                        || earlier.stream()
                                .anyMatch(kept -> kept.from.equals(field.now.from) && kept.value.startsWith(value)));
    }

    private boolean takeRoom(String typist) {
        return counts.merge(typist, 1, (count, one) -> Math.min(count, maxPerOwner) + one) <= maxPerOwner;
    }
}
