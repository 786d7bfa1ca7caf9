package dev.porthole.agent.human.timeline;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The newest entries, as JSON, which takes a fraction of the memory of their records. Not thread-safe. */
final class EntryRing {
    static final int MAX_BYTES = 1 << 20;
    private static final int OVERHEAD_BYTES = 80;

    private final NavigableMap<Long, byte[]> bySeq = new TreeMap<>();
    private long bytes;

    void add(long seq, byte[] json) {
        if (bySeq.putIfAbsent(seq, json) == null) {
            bytes += json.length + OVERHEAD_BYTES;
        }
        while (bytes > MAX_BYTES) {
            bytes -= bySeq.pollFirstEntry().getValue().length + OVERHEAD_BYTES;
        }
    }

    Stream<Map.Entry<Long, byte[]>> after(long seq, int limit) {
        return bySeq.tailMap(seq, false).entrySet().stream().limit(limit);
    }
}
