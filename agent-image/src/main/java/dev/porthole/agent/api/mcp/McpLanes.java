package dev.porthole.agent.api.mcp;

import dev.porthole.agent.page.tabs.SessionLanes;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Closes the lanes that the agent has made for MCP clients, most of which leave without a word. */
final class McpLanes {
    static final Duration IDLE = Duration.ofMinutes(30);

    /** Each job may have a token of its own, and their lanes must not take all of the browser's. */
    static final int MAX_FIXED = 32;

    /** How many lanes are remembered for the sake of telling their client that they were closed. */
    private static final int MAX_REMEMBERED = 256;

    interface Browser {
        Set<String> lanes();

        boolean personHas(String lane);

        void close(String lane);
    }

    interface Work<T> {
        /** @param lostTabs whether the lane's tabs were closed since its last call */
        T run(boolean lostTabs);
    }

    private static final class Use {
        Instant lastAt;
        int calls;

        Use(Instant now) {
            lastAt = now;
        }
    }

    private final Map<String, Use> open = new HashMap<>();

    /** Each completes when its tabs are gone. */
    private final LinkedHashMap<String, CompletableFuture<Boolean>> closed = new LinkedHashMap<>();

    private final InstantSource clock;
    private final Browser browser;

    McpLanes(InstantSource clock, Browser browser) {
        this.clock = clock;
        this.browser = browser;
    }

    /** The lane is not idle meanwhile, however long the work takes. One that a caller named is not ours to close. */
    <T> T use(String lane, Work<T> work) {
        if (!SessionLanes.isOne(lane) && !SessionLanes.isFixed(lane)) {
            return work.run(false);
        }
        Use use;
        boolean isNew;
        CompletableFuture<Boolean> closing;
        synchronized (this) {
            isNew = !open.containsKey(lane);
            use = open.computeIfAbsent(lane, _ -> new Use(clock.instant()));
            use.calls++;
            closing = closed.remove(lane);
        }
        try {
            if (isNew) {
                closeUnused();
            }
            return work.run(closing != null && closing.join());
        } finally {
            synchronized (this) {
                use.calls--;
                use.lastAt = clock.instant();
            }
        }
    }

    synchronized boolean hasTabs(String lane) {
        return open.containsKey(lane);
    }

    void close(String lane) {
        synchronized (this) {
            open.remove(lane);
        }
        browser.close(lane);
    }

    /** Those that are idle, and the least recently used of too many. */
    void closeUnused() {
        Set<String> existing = browser.lanes();
        CompletableFuture<Boolean> gone = new CompletableFuture<>();
        List<String> unused;
        synchronized (this) {
            Instant now = clock.instant();
            // An earlier pod's lanes come back with their tabs.
            existing.stream()
                    .filter(lane -> SessionLanes.isFixed(lane) && !closed.containsKey(lane))
                    .forEach(lane -> open.putIfAbsent(lane, new Use(now)));
            open.forEach((lane, use) -> use.lastAt = browser.personHas(lane) ? now : use.lastAt);
            List<Map.Entry<String, Use>> free = open.entrySet().stream()
                    .filter(it -> it.getValue().calls == 0 && !browser.personHas(it.getKey()))
                    .sorted(Comparator.comparing(it -> it.getValue().lastAt))
                    .toList();
            long excess = Math.max(
                    0, open.keySet().stream().filter(SessionLanes::isFixed).count() - MAX_FIXED);
            unused = Stream.concat(
                            free.stream().filter(it -> it.getValue().lastAt.isBefore(now.minus(IDLE))),
                            free.stream()
                                    .filter(it -> SessionLanes.isFixed(it.getKey()))
                                    .limit(excess))
                    .map(Map.Entry::getKey)
                    .distinct()
                    .toList();
            for (String lane : unused) {
                open.remove(lane);
                closed.put(lane, gone);
            }
            while (closed.size() > MAX_REMEMBERED) {
                closed.pollFirstEntry();
            }
        }
        try {
            unused.forEach(browser::close);
        } finally {
            gone.complete(true);
        }
    }
}
