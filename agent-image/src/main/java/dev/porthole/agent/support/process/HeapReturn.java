package dev.porthole.agent.support.process;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * Keeps the heap near the size of what lives in it. Left alone, the serial collector would let old garbage grow to the
 * heap's limit, and it gives memory back only in a full collection.
 */
public final class HeapReturn {
    private static final Duration PERIOD = Duration.ofMillis(500);
    private static final long WORTH_A_COLLECTION = 8 << 20;
    private static final long ALLOCATED_AT_REST = 256 << 10;

    /** What was still in use at one collection, such as an answer to a slow reader, may have been let go since. */
    static final int PERIODS_UNTIL_RETRY = 120;

    private final long sizeAtStart;
    private long periods;
    private long sizeAtRest;
    private long sizeWhenCollected;
    private long usedBefore;
    private boolean atRest;

    HeapReturn(long size) {
        sizeAtStart = size;
        sizeAtRest = size;
        sizeWhenCollected = size;
    }

    public static void start() {
        Thread.ofVirtual().name("heap-return").start(HeapReturn::watch);
    }

    private static void watch() {
        Runtime heap = Runtime.getRuntime();
        HeapReturn watch = new HeapReturn(heap.totalMemory());
        while (true) {
            LockSupport.parkNanos(PERIOD.toNanos());
            if (watch.isDue(heap.totalMemory(), heap.totalMemory() - heap.freeMemory())) {
                System.gc();
                watch.collected(heap.totalMemory());
            }
        }
    }

    /** A collection is a pause that grows with the heap, so during work a larger heap must have grown by more. */
    boolean isDue(long size, long used) {
        atRest = Math.abs(used - usedBefore) < ALLOCATED_AT_REST;
        usedBefore = used;
        if (++periods % PERIODS_UNTIL_RETRY == 0) {
            sizeAtRest = sizeAtStart;
        }
        return atRest
                ? size - sizeAtRest >= WORTH_A_COLLECTION
                : size - sizeWhenCollected >= Math.max(WORTH_A_COLLECTION, sizeWhenCollected / 4);
    }

    void collected(long size) {
        sizeWhenCollected = size;
        sizeAtRest = atRest ? size : Math.min(sizeAtRest, size);
    }
}
