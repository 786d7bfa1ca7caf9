package dev.porthole.agent.logins;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.logins.StorageState.Origin;
import dev.porthole.agent.page.tabs.Tabs;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.TimedLock;
import dev.porthole.common.Problem;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads and writes what each origin stores in one running browser. An origin is a {@link StorageKey#name()}. */
final class OriginStorage {
    private static final int MAX_TRIES = 3;
    /** A database that a page holds up is waited for briefly and often, since all other origins wait meanwhile. */
    private static final long OPEN_MILLIS = 500;

    private static final int MAX_HELD_UP_TRIES = 10;
    private static final long ORIGIN_MILLIS = 10_000;
    private static final long LINGER_MILLIS = 10_000;

    private final StorageWatch watch = new StorageWatch(this::storedBy, this::used);
    private final TimedLock turn = new TimedLock("an origin's storage to be read");
    private final HiddenPages hidden;
    private final OriginLedger ledger = new OriginLedger(OriginLedger.MAX_BYTES);
    private final Map<String, String> troubles = new TreeMap<>();
    private final Map<String, String> notRestored = new TreeMap<>();
    private final Map<String, Integer> failures = new HashMap<>();
    /** Those that the browser has yet to be given, with the tries left. Reading one would replace it with nothing. */
    private final Map<String, Integer> owed = new ConcurrentHashMap<>();

    OriginStorage(Tabs tabs) {
        hidden = new HiddenPages(tabs);
    }

    StorageWatch watch() {
        return watch;
    }

    synchronized SavedLogins.Sites snapshot() {
        return ledger.snapshot();
    }

    synchronized Set<String> names() {
        return ledger.names();
    }

    synchronized List<String> troubles() {
        String leftOut = ledger.leftOut().stream().map(StorageKey::describe).collect(Collectors.joining(", "));
        return Stream.of(
                        notRestored.values().stream().map(what -> "Not restored: " + what + "."),
                        Stream.of(leftOut)
                                .filter(it -> !it.isEmpty())
                                .map(it -> "All origins together may store " + (OriginLedger.MAX_BYTES >> 20)
                                        + " MiB. Left out: " + it + "."),
                        troubles.entrySet().stream()
                                .map(it -> StorageKey.describe(it.getKey()) + ": " + it.getValue() + "."))
                .flatMap(Function.identity())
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
                            () -> catchUp(origin, OPEN_MILLIS, Deadline.inMillis(ORIGIN_MILLIS)));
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
                        .filter(origin -> !catchUp(
                                origin,
                                Math.min(ORIGIN_MILLIS, deadline.remainingMillis()) * 2 / 3,
                                deadline.atMost(ORIGIN_MILLIS)))
                        .forEach(unread::add));
        return unread;
    }

    /**
     * Makes the browser's storage what was saved. An origin for which there is no time is tried again afterwards.
     *
     * @param inProfile what the profile may have, besides what is known
     */
    void restore(SavedLogins.Sites wanted, SavedLogins.Sites inProfile, Deadline deadline) {
        Set<String> dropped = names();
        dropped.addAll(inProfile.emptied());
        dropped.addAll(inProfile.leftOut().keySet());
        inProfile.origins().forEach(it -> dropped.add(it.origin()));
        wanted.origins().forEach(it -> dropped.remove(it.origin()));
        dropped.removeAll(wanted.leftOut().keySet());
        turn.take(deadline, () -> {
            replace(dropped, wanted.origins(), deadline);
            synchronized (this) {
                wanted.leftOut().forEach(ledger::leaveOut);
            }
            for (Origin origin : wanted.origins()) {
                owed.put(origin.origin(), MAX_TRIES + 1);
                if (!pay(origin, deadline.atMost(ORIGIN_MILLIS))) {
                    watch.changed(origin.origin());
                }
            }
        });
    }

    /** Reads the pages' own origins for which the login state has no room. */
    List<Origin> readLeftOut(Deadline deadline) {
        List<Origin> read = new ArrayList<>();
        turn.take(
                deadline,
                () -> snapshot().leftOut().keySet().stream()
                        .filter(it -> !StorageKey.isOfFrame(it))
                        .sorted()
                        .map(it -> hidden.read(it, OPEN_MILLIS, deadline).stored())
                        .filter(it -> !it.holdsNothing())
                        .forEach(read::add));
        return read;
    }

    /** Clears some origins, writes others, and names what the browser refused. */
    List<String> write(Collection<String> toClear, List<Origin> wanted, Deadline deadline) {
        List<String> refused = new ArrayList<>();
        turn.take(deadline, () -> {
            replace(toClear, wanted, deadline);
            for (Origin origin : wanted) {
                try {
                    give(origin, deadline.atMost(ORIGIN_MILLIS))
                            .forEach(note -> refused.add(origin.origin() + " " + note));
                } catch (Problem e) {
                    refused.add(origin.origin() + " (" + e.detail() + ")");
                }
            }
        });
        return refused;
    }

    private void replace(Collection<String> toClear, List<Origin> wanted, Deadline deadline) {
        hidden.clear(toClear, deadline);
        toClear.forEach(this::forget);
        wanted.reversed().stream().map(OriginLedger.Measured::of).forEach(this::remember);
    }

    private List<String> give(Origin origin, Deadline deadline) {
        if (deadline.passed()) {
            throw deadline.timeout("the origins before it");
        }
        return hidden.write(origin, deadline);
    }

    /** What the browser refuses, or never takes, stays saved until a page changes that origin. */
    private boolean pay(Origin origin, Deadline deadline) {
        String name = origin.origin();
        Optional<String> refusal;
        try {
            refusal = give(origin, deadline).stream().findFirst();
            owed.remove(name);
        } catch (Problem e) {
            refusal = Optional.of("(" + e.detail() + ")");
            owed.computeIfPresent(name, (_, tries) -> tries > 1 ? tries - 1 : null);
        }
        synchronized (this) {
            notRestored.remove(name);
            refusal.ifPresent(it -> notRestored.put(name, StorageKey.describe(name) + " " + it));
        }
        return !owed.containsKey(name);
    }

    /** False while the browser and what is known of the origin may differ. */
    private boolean catchUp(String origin, long patienceMillis, Deadline deadline) {
        Optional<Origin> due = storedBy(origin).filter(_ -> owed.containsKey(origin));
        if (due.isEmpty()) {
            owed.remove(origin);
            return read(origin, patienceMillis, deadline);
        }
        boolean settled = pay(due.get(), deadline);
        if (settled) {
            watch.dismiss(origin);
        }
        return settled;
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
            note(OriginLedger.Measured.of(answer.stored()), answer.notes());
        } catch (Problem e) {
            failed(origin, start, MAX_TRIES, "its storage could not be read (" + e.detail() + ")");
            return false;
        }
        failures.remove(origin);
        watch.read(origin, start);
        return true;
    }

    private void note(OriginLedger.Measured read, List<String> notes) {
        String origin = read.stored().origin();
        List<String> fitting;
        synchronized (this) {
            troubles.remove(origin);
            notRestored.remove(origin);
            notes.stream().findFirst().ifPresent(note -> troubles.put(origin, note));
            if (!read.stored().holdsNothing() || !notes.isEmpty()) {
                ledger.remember(read);
            } else if (ledger.names().contains(origin)) {
                ledger.forget(origin);
            }
            fitting = ledger.fitting();
        }
        // One at a time, since each may fit only without the other.
        fitting.stream().limit(1).forEach(watch::changed);
    }

    private void failed(String origin, long startNanos, int maxTries, String trouble) {
        if (failures.merge(origin, 1, Integer::sum) >= maxTries) {
            synchronized (this) {
                troubles.put(origin, trouble);
            }
            watch.read(origin, startNanos);
        }
    }

    private void rememberAllBut(List<String> heldUp, Origin read) {
        Stream<JsonNode> earlier = storedBy(read.origin()).stream()
                .flatMap(it -> it.databases().stream())
                .filter(database -> heldUp.contains(database.path("name").asText()));
        List<JsonNode> databases = Stream.concat(earlier, read.databases().stream())
                .sorted(Comparator.comparing(database -> database.path("name").asText()))
                .toList();
        remember(OriginLedger.Measured.of(Origin.of(read.origin(), read.localStorage(), databases)));
    }

    private synchronized void remember(OriginLedger.Measured next) {
        ledger.remember(next);
    }

    private synchronized void forget(String origin) {
        ledger.forget(origin);
        troubles.remove(origin);
        notRestored.remove(origin);
        owed.remove(origin);
    }

    private synchronized boolean used(String origin) {
        return ledger.used(origin);
    }

    private synchronized Optional<Origin> storedBy(String origin) {
        return ledger.storedBy(origin);
    }
}
