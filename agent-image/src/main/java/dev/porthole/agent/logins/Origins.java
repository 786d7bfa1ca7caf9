package dev.porthole.agent.logins;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.logins.StorageState.Origin;
import dev.porthole.agent.page.Tabs;
import dev.porthole.agent.problem.Deadline;
import dev.porthole.agent.problem.Problem;
import dev.porthole.agent.schema.Json;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** What each origin stores in one running browser, as last read or written. */
final class Origins {
    /** With the cookies, it stays under what PUT /storage-state takes. */
    private static final long MAX_BYTES = 12 << 20;

    private static final int MAX_EMPTIED = 200;
    private static final int MAX_TRIES = 3;

    /** A database that a page holds up is waited for briefly and often, since all other origins wait meanwhile. */
    private static final long OPEN_MILLIS = 500;

    private static final int MAX_HELD_UP_TRIES = 10;
    private static final long ORIGIN_MILLIS = 10_000;
    private static final long LINGER_MILLIS = 10_000;

    private record Known(Origin stored, int bytes) {
        /** Slow for a large origin, so best done outside the lock, which sockets' readers take too. */
        static Known of(Origin stored) {
            return new Known(stored, Json.write(stored).length);
        }
    }

    /** @param origins the most recently changed first, which is the order in which they are restored */
    record Snapshot(List<Origin> origins, List<String> emptied) {}

    private final StorageWatch watch = new StorageWatch(this::storedBy);
    private final Turn turn = new Turn("an origin's storage to be read");
    private final HiddenPages hidden;
    private final LinkedHashMap<String, Known> known = new LinkedHashMap<>();
    private final LinkedHashSet<String> emptied = new LinkedHashSet<>();
    private final Map<String, String> troubles = new TreeMap<>();
    private final Map<String, Integer> failures = new HashMap<>();

    Origins(Tabs tabs) {
        hidden = new HiddenPages(tabs);
    }

    StorageWatch watch() {
        return watch;
    }

    synchronized Snapshot snapshot() {
        return new Snapshot(known.values().stream().map(Known::stored).toList(), List.copyOf(emptied));
    }

    synchronized List<String> troubles() {
        return troubles.entrySet().stream()
                .map(it -> it.getKey() + ": " + it.getValue() + ".")
                .toList();
    }

    /** Reads origins as they change, about once a second at most, for as long as the browser runs. */
    void keepUp(BooleanSupplier running, Runnable afterRead) {
        BooleanSupplier wanted =
                () -> !running.getAsBoolean() || !watch.changed().isEmpty();
        while (running.getAsBoolean()) {
            if (!watch.changes().await(Deadline.inMillis(LINGER_MILLIS), wanted)) {
                turn.take(Deadline.inMillis(Integer.MAX_VALUE), hidden::closeAll);
                continue;
            }
            // Writes come in bursts.
            Deadline.inMillis(250).pause(250);
            for (String origin : watch.changed()) {
                if (running.getAsBoolean()) {
                    turn.take(
                            Deadline.inMillis(Integer.MAX_VALUE),
                            () -> read(origin, OPEN_MILLIS, Deadline.inMillis(ORIGIN_MILLIS)));
                    afterRead.run();
                }
            }
            Deadline.inMillis(500).pause(500);
        }
    }

    /** Reads all that has changed, and gives the origins that could not be read. */
    List<String> refresh(Deadline deadline) {
        watch.catchUp(deadline.atMost(1_000));
        List<String> unread = new ArrayList<>();
        turn.take(
                deadline,
                () -> watch.changed().stream()
                        .filter(origin -> !read(
                                origin,
                                Math.min(ORIGIN_MILLIS, deadline.remainingMillis()) * 2 / 3,
                                deadline.atMost(ORIGIN_MILLIS)))
                        .forEach(unread::add));
        return unread;
    }

    /** Takes what a file says as known, without touching the browser. */
    synchronized void assume(Saved saved) {
        saved.state().origins().reversed().stream().map(Known::of).forEach(this::remember);
        emptied.addAll(saved.emptied());
    }

    /** Clears some origins, writes others, and names what the browser refused. What it refused is still saved. */
    List<String> write(Collection<String> toClear, List<Origin> wanted, Deadline deadline) {
        List<String> refused = new ArrayList<>();
        turn.take(deadline, () -> {
            hidden.clear(toClear, deadline);
            toClear.forEach(this::forget);
            wanted.reversed().stream().map(Known::of).forEach(this::remember);
            for (Origin origin : wanted) {
                try {
                    if (deadline.passed()) {
                        throw deadline.timeout("the origins before it");
                    }
                    hidden.write(origin, deadline.atMost(ORIGIN_MILLIS))
                            .forEach(note -> refused.add(origin.origin() + " " + note));
                } catch (Problem e) {
                    refused.add(origin.origin() + " (" + e.detail() + ")");
                }
            }
        });
        return refused;
    }

    private boolean read(String origin, long patienceMillis, Deadline deadline) {
        long start = System.nanoTime();
        try {
            HiddenPages.Answer answer = hidden.read(origin, patienceMillis, deadline);
            if (!answer.heldUp().isEmpty()) {
                rememberAllBut(answer.heldUp(), answer.stored());
                failed(
                        origin,
                        start,
                        MAX_HELD_UP_TRIES,
                        "a page holds up IndexedDB '" + answer.heldUp().getFirst()
                                + "', which is saved as it was last read");
                return false;
            }
            Known now = Known.of(answer.stored());
            synchronized (this) {
                troubles.remove(origin);
                if (answer.stored().holdsNothing() && answer.notes().isEmpty()) {
                    if (known.containsKey(origin)) {
                        forget(origin);
                    }
                } else {
                    answer.notes().stream().findFirst().ifPresent(note -> troubles.put(origin, note));
                    remember(now);
                }
            }
        } catch (Problem e) {
            failed(origin, start, MAX_TRIES, "its storage could not be read (" + e.detail() + ")");
            return false;
        }
        failures.remove(origin);
        watch.read(origin, start);
        return true;
    }

    private void failed(String origin, long startNanos, int maxTries, String trouble) {
        if (failures.merge(origin, 1, Integer::sum) >= maxTries) {
            synchronized (this) {
                troubles.put(origin, trouble);
            }
            watch.read(origin, startNanos);
        }
    }

    private synchronized void rememberAllBut(List<String> heldUp, Origin read) {
        Stream<JsonNode> earlier = storedBy(read.origin()).map(Origin::indexedDB).stream()
                .flatMap(List::stream)
                .filter(database -> heldUp.contains(database.path("name").asText()));
        List<JsonNode> databases = Stream.concat(
                        earlier, Stream.ofNullable(read.indexedDB()).flatMap(List::stream))
                .sorted(Comparator.comparing(database -> database.path("name").asText()))
                .toList();
        remember(Known.of(new Origin(read.origin(), read.localStorage(), databases.isEmpty() ? null : databases)));
    }

    private synchronized void remember(Known next) {
        String origin = next.stored.origin();
        if (next.equals(known.get(origin))) {
            return;
        }
        emptied.remove(origin);
        known.remove(origin);
        if (next.bytes + known.values().stream().mapToLong(Known::bytes).sum() > MAX_BYTES) {
            troubles.put(origin, "it is left out, since all origins together may store " + (MAX_BYTES >> 20) + " MiB");
        } else {
            known.putFirst(origin, next);
        }
    }

    private synchronized void forget(String origin) {
        known.remove(origin);
        troubles.remove(origin);
        emptied.add(origin);
        if (emptied.size() > MAX_EMPTIED) {
            emptied.removeFirst();
        }
    }

    private synchronized Optional<Origin> storedBy(String origin) {
        return Optional.ofNullable(known.get(origin)).map(Known::stored);
    }
}
