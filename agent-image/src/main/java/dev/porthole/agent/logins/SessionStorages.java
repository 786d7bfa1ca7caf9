package dev.porthole.agent.logins;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.chromium.cdp.CdpSession;
import dev.porthole.agent.logins.StorageState.Item;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.schema.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The sessionStorage of each tab of one running browser. It is followed by the browser's events, since it can be read
 * only while a page of its origin is loaded. For the same reason it is restored by a script that runs before the page.
 */
final class SessionStorages {
    static final int MAX_CHARS = 6 << 20;
    /** Each that waits for a tab costs every page a script. */
    private static final int MAX_WITHOUT_TAB = 20;

    private record Place(String tab, String origin) {}

    private enum State {
        /** It is saved, and waits for a page of its origin. */
        WAITING,
        OPEN,
        /** Its tab is gone. It is kept for other sessions alone. */
        CLOSED
    }

    private static final class Area {
        final Map<String, String> items = new TreeMap<>();
        final String topOrigin;
        State state;

        Area(String topOrigin, State state) {
            this.topOrigin = topOrigin;
            this.state = state;
        }

        long chars() {
            return items.entrySet().stream()
                    .mapToLong(it -> it.getKey().length() + (long) it.getValue().length())
                    .sum();
        }

        List<Item> list() {
            return items.entrySet().stream()
                    .map(it -> new Item(it.getKey(), it.getValue()))
                    .toList();
        }
    }

    /** A tab or one of its frames' processes, with the scripts that it has been given. */
    private record Followed(String tab, Map<Area, CompletableFuture<JsonNode>> seeds) {}

    /** The most recently changed first. */
    private final LinkedHashMap<Place, Area> areas = new LinkedHashMap<>();

    private final Map<CdpSession, Followed> followed = new HashMap<>();
    private List<String> leftOut = List.of();

    synchronized void follow(Tab tab, CdpSession session) {
        followed.put(session, new Followed(tab.id(), new HashMap<>()));
        BiConsumer<Map<String, String>, JsonNode> set = (items, event) ->
                items.put(event.path("key").asText(), event.path("newValue").asText());
        on(tab, session, "ItemAdded", set);
        on(tab, session, "ItemUpdated", set);
        on(
                tab,
                session,
                "ItemRemoved",
                (items, event) -> items.remove(event.path("key").asText()));
        on(tab, session, "ItemsCleared", (items, _) -> items.clear());
        session.on("Page.frameNavigated", event -> {
            if (!event.path("frame").has("parentId")) {
                StorageKey.parse(event.at("/frame/securityOrigin").asText())
                        .ifPresent(key -> loaded(tab, session, key));
            }
        });
        session.whenEnded(() -> ended(tab, session));
        seed();
    }

    /** @param inherited whether another session saved it, so that its closed tabs are none that this one closed */
    void restore(List<SavedLogins.TabStorage> saved, boolean inherited, Deadline deadline) {
        synchronized (this) {
            areas.clear();
            for (SavedLogins.TabStorage it : saved) {
                Area area = new Area(it.topOrigin(), it.closed() && !inherited ? State.CLOSED : State.WAITING);
                it.items().forEach(item -> area.items.put(item.name(), item.value()));
                areas.put(new Place(it.tab(), it.origin()), area);
            }
        }
        awaitSeeds(deadline);
    }

    /** Gives each tab what the earlier one with that id had. */
    void reopened(Map<String, Tab> byEarlierId, Deadline deadline) {
        synchronized (this) {
            Map<Place, Area> before = new LinkedHashMap<>(areas);
            areas.clear();
            before.forEach((place, area) -> {
                Tab tab = byEarlierId.get(place.tab);
                areas.put(tab == null ? place : new Place(tab.id(), place.origin), area);
            });
        }
        awaitSeeds(deadline);
    }

    /** For a browser that is being signed out: what no open tab has would sign the next one in again. */
    synchronized void dropSaved() {
        areas.values().removeIf(area -> area.state != State.OPEN);
        seed();
    }

    /** Only for a browser whose tabs have been reopened, since what has no tab by then is cut down to the latest. */
    synchronized List<SavedLogins.TabStorage> snapshot() {
        Set<String> open = openTabs();
        Set<String> origins = new HashSet<>();
        if (areas.keySet()
                .removeIf(it ->
                        !open.contains(it.tab) && (origins.size() >= MAX_WITHOUT_TAB || !origins.add(it.origin)))) {
            seed();
        }
        List<SavedLogins.TabStorage> kept = new ArrayList<>();
        List<String> dropped = new ArrayList<>();
        long room = MAX_CHARS;
        for (Map.Entry<Place, Area> entry : areas.entrySet()) {
            Place place = entry.getKey();
            Area area = entry.getValue();
            if (area.chars() > room) {
                dropped.add(StorageKey.describe(place.origin));
            } else {
                room -= area.chars();
                kept.add(new SavedLogins.TabStorage(
                        place.tab, place.origin, area.topOrigin, area.state == State.CLOSED, area.list()));
            }
        }
        leftOut = dropped;
        return kept;
    }

    synchronized Stream<String> troubles() {
        return leftOut.isEmpty()
                ? Stream.empty()
                : Stream.of("All tabs together may have " + (MAX_CHARS >> 20) + " MiB of sessionStorage. Left out: "
                        + String.join(", ", leftOut) + ".");
    }

    private void on(Tab tab, CdpSession session, String name, BiConsumer<Map<String, String>, JsonNode> change) {
        session.on("DOMStorage.domStorage" + name, event -> {
            if (!event.at("/storageId/isLocalStorage").asBoolean()) {
                StorageKey.parse(event.at("/storageId/storageKey").asText())
                        .ifPresent(key -> changed(tab, session, key, items -> change.accept(items, event)));
            }
        });
    }

    private synchronized void changed(
            Tab tab, CdpSession session, StorageKey key, Consumer<Map<String, String>> change) {
        Place place = new Place(tab.id(), key.name());
        Area area = areas.get(place);
        if (area == null || area.state != State.OPEN) {
            area = new Area(StorageKey.originOf(tab.url()), State.OPEN);
            // The script's writes come one by one, and a save among them must not have only some.
            Optional.ofNullable(waitingFor(tab.id()).get(key.name()))
                    .map(it -> it.items)
                    .ifPresent(area.items::putAll);
            Set<String> open = openTabs();
            areas.keySet().removeIf(it -> it.origin.equals(key.name()) && !open.contains(it.tab));
            areas.putFirst(place, area);
            seed();
            read(tab, session, key);
        } else if (areas.size() > 1) {
            // A logout in this tab must not leave an earlier tab's login to the next session.
            areas.entrySet()
                    .removeIf(it -> it.getKey().origin.equals(key.name()) && it.getValue().state == State.CLOSED);
            areas.putFirst(place, area);
        }
        change.accept(area.items);
    }

    /** No event tells of what a popup has from its opener, or of what Clear-Site-Data takes away. */
    private synchronized void loaded(Tab tab, CdpSession session, StorageKey key) {
        if (tab.openerId() != null || areas.containsKey(new Place(tab.id(), key.name()))) {
            read(tab, session, key);
        }
    }

    private void read(Tab tab, CdpSession session, StorageKey key) {
        var _ = session.send(
                        "DOMStorage.getDOMStorageItems",
                        "storageId",
                        Map.of("storageKey", key.inBrowser(), "isLocalStorage", false))
                .thenAccept(answer -> found(tab, session, key, answer.path("entries")));
    }

    private synchronized void found(Tab tab, CdpSession session, StorageKey key, JsonNode entries) {
        Map<String, String> now = new TreeMap<>();
        entries.forEach(entry -> now.put(entry.path(0).asText(), entry.path(1).asText()));
        Area area = areas.get(new Place(tab.id(), key.name()));
        if (!now.equals(area != null && area.state == State.OPEN ? area.items : Map.of())) {
            changed(tab, session, key, items -> {
                items.clear();
                items.putAll(now);
            });
        }
    }

    private synchronized void ended(Tab tab, CdpSession session) {
        followed.remove(session);
        if (session.equals(tab.session())) {
            followed.values().removeIf(it -> it.tab.equals(tab.id()));
            areas.forEach((place, area) -> area.state = place.tab.equals(tab.id()) ? State.CLOSED : area.state);
        }
    }

    /** By origin: the tab's own, or else the latest of the origin, if that has no tab. */
    private Map<String, Area> waitingFor(String tab) {
        Set<String> open = openTabs();
        Set<String> origins = new HashSet<>();
        Map<String, Area> waiting = new HashMap<>();
        areas.forEach((place, area) -> {
            boolean latest = origins.add(place.origin);
            if (place.tab.equals(tab)) {
                waiting.put(place.origin, area);
            } else if (latest && !open.contains(place.tab)) {
                waiting.put(place.origin, area);
            }
        });
        waiting.values().removeIf(area -> area.state != State.WAITING || area.items.isEmpty());
        return waiting;
    }

    private Set<String> openTabs() {
        return followed.values().stream().map(Followed::tab).collect(Collectors.toSet());
    }

    /** Gives each tab the scripts that it lacks, and takes away those that have had their turn. */
    private void seed() {
        boolean any = areas.values().stream().anyMatch(area -> area.state == State.WAITING);
        followed.forEach((session, it) -> {
            Map<String, Area> wanted = any ? waitingFor(it.tab) : Map.of();
            for (Area spent : Set.copyOf(it.seeds.keySet())) {
                if (!wanted.containsValue(spent)) {
                    var _ = requireNonNull(it.seeds.remove(spent))
                            .thenAccept(added -> session.tell(
                                    "Page.removeScriptToEvaluateOnNewDocument",
                                    "identifier",
                                    added.path("identifier").asText()));
                }
            }
            wanted.forEach((origin, area) -> it.seeds.computeIfAbsent(
                    area,
                    _ -> session.send(
                            "Page.addScriptToEvaluateOnNewDocument",
                            "source",
                            script(StorageKey.named(origin), area),
                            "worldName",
                            "porthole-logins")));
        });
    }

    /** A page that is sent on its way before its tab has answered may miss the script. */
    private void awaitSeeds(Deadline deadline) {
        List<CompletableFuture<JsonNode>> sent;
        synchronized (this) {
            seed();
            sent = followed.values().stream()
                    .flatMap(it -> it.seeds.values().stream())
                    .toList();
        }
        // A failure means that the tab has gone.
        sent.forEach(it -> deadline.await(it.handle((_, _) -> true), "a tab to take its sessionStorage"));
    }

    /** A page that signs out and goes on at once is quicker than the script's removal, so only a tab's first on the origin counts. */
    private static String script(StorageKey key, Area area) {
        List<String> tops =
                key.topLevelSite() == null ? List.of(area.topOrigin, key.origin()) : List.of(area.topOrigin);
        return """
            try {
              const top = [...location.ancestorOrigins].at(-1) ?? location.origin;
              const first = !navigation.activation?.from && !sessionStorage.length;
              if (location.origin === %s && %s.includes(top) && first) {
                for (const { name, value } of JSON.parse(%s)) sessionStorage.setItem(name, value);
              }
            } catch {}
            """.formatted(json(key.origin()), json(tops), json(json(area.list())));
    }

    private static String json(Object value) {
        return new String(Json.write(value), UTF_8);
    }
}
