package dev.porthole.agent.process;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * Gives a grown heap back once the work is over. The serial collector shrinks it only in a full collection, which an
 * agent at rest would never have.
 */
public final class HeapReturn {
    private static final Duration PERIOD = Duration.ofSeconds(2);
    private static final long WORTH_A_COLLECTION = 8 << 20;
    private static final long AT_REST = 256 << 10;

    private long smallest;
    private long usedBefore;

    HeapReturn(long size) {
        smallest = size;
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

    /** Whether the heap has grown since it was last given back, and hardly anything was allocated in this period. */
    boolean isDue(long size, long used) {
        boolean atRest = Math.abs(used - usedBefore) < AT_REST;
        usedBefore = used;
        smallest = Math.min(smallest, size);
        return atRest && size - smallest >= WORTH_A_COLLECTION;
    }

    void collected(long size) {
        smallest = size;
    }
}
