package dev.porthole.agent.page.logs;

import dev.porthole.agent.page.tabs.ProfileLane;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The newest entries of each lane. When all lanes together are too large, the largest loses its oldest. */
public final class LaneLog<T> {
    public static final int MAX_ENTRIES = 1_000;
    static final long MAX_BYTES = 8 << 20;
    static final int MAX_TEXT_CHARS = 8_192;
    static final int MAX_URL_CHARS = 2_048;

    /** What an entry takes beside its text. */
    private static final int ENTRY_BYTES = 256;

    private record Entry<T>(long order, long bytes, T value) {}

    private static final class Lane<T> {
        final Deque<Entry<T>> entries = new ArrayDeque<>();
        long bytes;
    }

    private final Map<ProfileLane, Lane<T>> lanes = new HashMap<>();
    private long added;
    private long bytes;

    /** @param chars the length of the entry's text */
    synchronized void add(ProfileLane name, T value, int chars) {
        Lane<T> lane = lanes.computeIfAbsent(name, key -> new Lane<>());
        Entry<T> entry = new Entry<>(added++, ENTRY_BYTES + 2L * chars, value);
        lane.entries.addLast(entry);
        lane.bytes += entry.bytes;
        bytes += entry.bytes;
        if (lane.entries.size() > MAX_ENTRIES) {
            dropOldest(lane);
        }
        while (bytes > MAX_BYTES) {
            dropOldest(Collections.max(lanes.values(), Comparator.comparingLong(it -> it.bytes)));
            lanes.values().removeIf(it -> it.entries.isEmpty());
        }
    }

    /** The last entries that match, oldest first. */
    synchronized List<T> last(int limit, Predicate<ProfileLane> inLane, Predicate<T> wanted) {
        List<T> all = lanes.entrySet().stream()
                .filter(lane -> inLane.test(lane.getKey()))
                .flatMap(lane -> lane.getValue().entries.stream())
                .filter(entry -> wanted.test(entry.value))
                .sorted(Comparator.comparingLong(Entry::order))
                .map(Entry::value)
                .toList();
        return all.subList(Math.max(0, all.size() - limit), all.size());
    }

    synchronized void clear(Predicate<ProfileLane> inLane) {
        lanes.keySet().removeIf(inLane);
        bytes = lanes.values().stream().mapToLong(lane -> lane.bytes).sum();
    }

    private void dropOldest(Lane<T> lane) {
        long freed = lane.entries.removeFirst().bytes;
        lane.bytes -= freed;
        bytes -= freed;
    }
}
