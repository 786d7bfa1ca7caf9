package dev.porthole.agent.logins;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.chromium.cdp.CdpSession;
import dev.porthole.agent.logins.StorageState.Item;
import dev.porthole.agent.logins.StorageState.Origin;
import dev.porthole.agent.page.tabs.NavigableUrls;
import dev.porthole.agent.support.ChangeSignal;
import dev.porthole.agent.support.Deadline;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Learns from the browser's events which origins' localStorage or IndexedDB may have changed. */
final class StorageWatch {
    /** A write reaches other processes a moment after its event, so a read that follows it this closely is repeated. */
    private static final long SETTLE_MILLIS = 200;

    /** How long a change that is not announced may take to happen. */
    private static final long UNANNOUNCED_MILLIS = 1_000;

    private static final int MAX_REQUESTS = 500;

    private final Map<String, Long> changedAt = new ConcurrentHashMap<>();
    private final Set<String> seen = ConcurrentHashMap.newKeySet();
    private final Set<String> listed = ConcurrentHashMap.newKeySet();
    private final AtomicInteger questions = new AtomicInteger();
    private final ChangeSignal changes = new ChangeSignal();
    private final Map<CdpSession, Set<String>> tracked = new ConcurrentHashMap<>();
    private final Function<String, Optional<Origin>> known;

    private final Predicate<String> used;

    /**
     * @param known what an origin stored when it was last read
     * @param used hears that a page of an origin has loaded, and says whether to read it
     */
    StorageWatch(Function<String, Optional<Origin>> known, Predicate<String> used) {
        this.known = known;
        this.used = used;
    }

    ChangeSignal changes() {
        return changes;
    }

    /** The origins that have had a page or a frame in this browser. */
    Set<String> seen() {
        return Set.copyOf(seen);
    }

    /** The browser's own session has no storage. */
    Optional<CdpSession> anySession() {
        return tracked.keySet().stream().findAny();
    }

    void follow(CdpSession session) {
        Set<String> origins = ConcurrentHashMap.newKeySet();
        tracked.put(session, origins);
        for (String event : List.of("ItemAdded", "ItemUpdated", "ItemRemoved", "ItemsCleared")) {
            session.on("DOMStorage.domStorage" + event, change -> {
                if (change.at("/storageId/isLocalStorage").asBoolean()) {
                    keyChanged(change.path("storageId"));
                }
            });
        }
        session.on("Storage.indexedDBListUpdated", this::keyChanged);
        session.on("Storage.indexedDBContentUpdated", this::keyChanged);
        AtomicReference<String> shown = new AtomicReference<>("");
        session.on("Page.frameNavigated", event -> {
            String origin = event.at("/frame/securityOrigin").asText();
            String left = event.path("frame").has("parentId") ? origin : shown.getAndSet(origin);
            if (!left.equals(origin)) {
                suspect(left);
            }
            Consumer<String> loaded = key -> StorageKey.parse(key).ifPresent(it -> {
                if (used.test(it.name())) {
                    changed(it.name());
                }
                if (origins.add(it.name())) {
                    track(session, it);
                }
            });
            if (!event.path("frame").has("parentId")) {
                loaded.accept(origin);
            } else if (NavigableUrls.isWeb(origin)) {
                ask(
                        session.send(
                                "Storage.getStorageKey",
                                "frameId",
                                event.at("/frame/id").asText()),
                        answer -> loaded.accept(answer.path("storageKey").asText()));
            }
        });
        followClearing(session);
        session.whenEnded(() -> {
            tracked.remove(session);
            origins.forEach(this::suspectNamed);
        });
        session.tell("DOMStorage.enable");
    }

    void changed(String origin) {
        changedAt(origin, System.nanoTime());
    }

    /**
     * For what the browser does not announce: the writes of a page that is leaving, and the clearing of an origin that
     * no tab shows.
     */
    void suspect(String url) {
        suspectNamed(StorageKey.originOf(url));
    }

    private void suspectNamed(String origin) {
        if (known.apply(origin).isPresent()) {
            changedAt(origin, System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(UNANNOUNCED_MILLIS));
        }
    }

    List<String> changed() {
        return List.copyOf(changedAt.keySet());
    }

    /** Says that the browser has just been given the origin's storage. */
    void dismiss(String origin) {
        changedAt.remove(origin);
    }

    /** Says that the origin was read, starting at that time. */
    void read(String origin, long startNanos) {
        changedAt.computeIfPresent(
                origin, (key, at) -> startNanos - at > TimeUnit.MILLISECONDS.toNanos(SETTLE_MILLIS) ? null : at);
    }

    /** A write is announced a moment after the page has made it. This waits for those that open pages have made. */
    void catchUp(Deadline deadline) {
        Set<String> ahead = ConcurrentHashMap.newKeySet();
        tracked.forEach((session, origins) -> origins.forEach(origin -> ask(itemsOf(session, origin), answer -> {
            Set<Item> items = answer.path("entries")
                    .valueStream()
                    .map(entry -> new Item(entry.path(0).asText(), entry.path(1).asText()))
                    .collect(Collectors.toSet());
            if (!items.equals(
                    Set.copyOf(known.apply(origin).map(Origin::localStorage).orElse(List.of())))) {
                ahead.add(origin);
            }
        })));
        changes.await(deadline, () -> questions.get() == 0 && changedAt.keySet().containsAll(ahead));
        if (!ahead.isEmpty()) {
            deadline.pause(SETTLE_MILLIS);
            ahead.forEach(this::changed);
        }
    }

    private void changedAt(String origin, long nanos) {
        changedAt.merge(origin, nanos, (a, b) -> a - b > 0 ? a : b);
        changes.signal();
    }

    /** Only the raw headers have Clear-Site-Data, and they come with a request's id and no address. */
    private void followClearing(CdpSession session) {
        LinkedHashMap<String, Set<String>> asked = new LinkedHashMap<>();
        session.on("Network.requestWillBeSent", event -> {
            String url = event.at("/request/url").asText();
            if (NavigableUrls.isWeb(url)) {
                asked.computeIfAbsent(event.path("requestId").asText(), _ -> new HashSet<>())
                        .add(StorageKey.originOf(url));
                if (asked.size() > MAX_REQUESTS) {
                    asked.pollFirstEntry();
                }
            }
        });
        session.on("Network.responseReceivedExtraInfo", event -> {
            if (event.path("headers")
                    .propertyStream()
                    .anyMatch(it -> it.getKey().equalsIgnoreCase("Clear-Site-Data"))) {
                asked.getOrDefault(event.path("requestId").asText(), Set.of()).forEach(this::suspect);
            }
        });
    }

    /** The page may have written before the tracking began, and the profile may hold what was never saved. */
    private void track(CdpSession session, StorageKey key) {
        String origin = key.name();
        session.tell("Storage.trackIndexedDBForStorageKey", "storageKey", key.inBrowser());
        if (key.topLevelSite() == null) {
            ask(session.send("Storage.getUsageAndQuota", "origin", origin), answer -> {
                if (answer.path("usageBreakdown")
                        .valueStream()
                        .anyMatch(it -> it.path("storageType").asText().equals("indexeddb")
                                && it.path("usage").asLong() > 0)) {
                    changed(origin);
                }
            });
        } else {
            // The browser gives no usage for a frame's storage.
            ask(session.send("IndexedDB.requestDatabaseNames", "storageKey", key.inBrowser()), answer -> {
                if (!answer.path("databaseNames").isEmpty()) {
                    changed(origin);
                }
            });
        }
        seen.add(origin);
        if (!listed.contains(origin)) {
            ask(itemsOf(session, origin), answer -> {
                listed.add(origin);
                if (!answer.path("entries").isEmpty()) {
                    changed(origin);
                }
            });
        }
    }

    private static CompletableFuture<JsonNode> itemsOf(CdpSession session, String origin) {
        return session.send(
                "DOMStorage.getDOMStorageItems",
                "storageId",
                Map.of("storageKey", StorageKey.named(origin).inBrowser(), "isLocalStorage", true));
    }

    /** A failure means that the session has no frame of that origin. */
    private void ask(CompletableFuture<JsonNode> question, Consumer<JsonNode> answered) {
        questions.incrementAndGet();
        var _ = question.thenAccept(answered).whenComplete((nothing, failure) -> {
            questions.decrementAndGet();
            changes.signal();
        });
    }

    private void keyChanged(JsonNode holder) {
        StorageKey.parse(holder.path("storageKey").asText())
                .map(StorageKey::name)
                .ifPresent(this::changed);
    }
}
