package dev.porthole.agent.logins;

import dev.porthole.agent.logins.StorageState.Item;
import dev.porthole.agent.logins.StorageState.Origin;
import dev.porthole.agent.support.schema.Json;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A login state in two. The smallest items and databases stay with the cookies, since that is where tokens are. So a
 * token that changes does not send megabytes on their way, and megabytes that cannot be stored do not cost the login.
 *
 * @param small lists every origin, even one that has all of its storage in the bulk
 * @param bulk null when everything is small
 */
record LoginSplit(SavedLogins small, @Nullable SavedLogins bulk) {
    static final int SMALL_CHARS = 256 << 10;
    /** What JSON puts around an item. */
    private static final int ITEM_CHARS = 24;

    private record Piece(Object content, long size) {}

    static LoginSplit of(SavedLogins whole) {
        List<Piece> pieces = Stream.concat(
                        Stream.concat(
                                        whole.sites().origins().stream().flatMap(it -> it.localStorage().stream()),
                                        whole.sessionStorage().stream().flatMap(it -> it.items().stream()))
                                .map(it -> new Piece(
                                        it,
                                        ITEM_CHARS
                                                + it.name().length()
                                                + (long) it.value().length())),
                        whole.sites().origins().stream()
                                .flatMap(it -> it.databases().stream())
                                .map(it -> new Piece(it, Json.write(it).length)))
                .sorted(Comparator.comparingLong(Piece::size))
                .toList();
        Set<Object> large = Collections.newSetFromMap(new IdentityHashMap<>());
        long total = 0;
        for (Piece piece : pieces) {
            total += piece.size;
            if (total > SMALL_CHARS) {
                large.add(piece.content);
            }
        }
        if (large.isEmpty()) {
            return new LoginSplit(whole, null);
        }
        SavedLogins rest = only(whole, large::contains);
        // Nothing in it may change unless a large piece does: no time, no owner and no order of use.
        SavedLogins bulk = new SavedLogins(
                Instant.EPOCH,
                LoginOwner.NOBODY,
                List.of(),
                new SavedLogins.Sites(
                        rest.sites().origins().stream()
                                .filter(it -> !it.holdsNothing())
                                .sorted(Comparator.comparing(Origin::origin))
                                .toList(),
                        List.of(),
                        Map.of()),
                rest.sessionStorage().stream()
                        .filter(it -> !it.items().isEmpty())
                        .sorted(Comparator.comparing(LoginSplit::placeOf))
                        .toList(),
                List.of());
        return new LoginSplit(only(whole, it -> !large.contains(it)), bulk);
    }

    /** What tells the bulk of each origin and tab from that of another state. */
    Map<String, String> digests() {
        Map<String, String> digests = new TreeMap<>();
        if (bulk != null) {
            bulk.sites().origins().forEach(it -> digests.put(it.origin(), digestOf(it)));
            bulk.sessionStorage().forEach(it -> digests.put(placeOf(it), digestOf(it.items())));
        }
        return digests;
    }

    /** @param current whether the bulk of an origin or a tab is of this state. An earlier one could undo a logout. */
    SavedLogins joined(Predicate<String> current) {
        if (bulk == null) {
            return small;
        }
        Map<String, Origin> origins = bulk.sites().origins().stream()
                .filter(it -> current.test(it.origin()))
                .collect(Collectors.toMap(Origin::origin, it -> it, (a, _) -> a));
        Map<String, List<Item>> tabs = bulk.sessionStorage().stream()
                .filter(it -> current.test(placeOf(it)))
                .collect(Collectors.toMap(LoginSplit::placeOf, SavedLogins.TabStorage::items, (a, _) -> a));
        return changed(
                small,
                origin -> {
                    Origin more = origins.getOrDefault(origin.origin(), Origin.empty(origin.origin()));
                    return Origin.of(
                            origin.origin(),
                            union(origin.localStorage(), more.localStorage(), Item::name),
                            union(
                                    origin.databases(),
                                    more.databases(),
                                    it -> it.path("name").asText()));
                },
                tab -> tab.with(union(tab.items(), tabs.getOrDefault(placeOf(tab), List.of()), Item::name)));
    }

    private static SavedLogins only(SavedLogins whole, Predicate<Object> wanted) {
        return changed(
                whole,
                origin -> Origin.of(
                        origin.origin(),
                        origin.localStorage().stream().filter(wanted).toList(),
                        origin.databases().stream().filter(wanted).toList()),
                tab -> tab.with(tab.items().stream().filter(wanted).toList()));
    }

    private static SavedLogins changed(
            SavedLogins saved, UnaryOperator<Origin> origin, UnaryOperator<SavedLogins.TabStorage> tab) {
        SavedLogins.Sites sites = saved.sites();
        return new SavedLogins(
                saved.savedAt(),
                saved.owner(),
                saved.cookies(),
                new SavedLogins.Sites(sites.origins().stream().map(origin).toList(), sites.emptied(), sites.leftOut()),
                saved.sessionStorage().stream().map(tab).toList(),
                saved.passkeys());
    }

    private static <T> List<T> union(List<T> some, List<T> others, Function<T, String> name) {
        Map<String, T> all = new TreeMap<>();
        Stream.concat(some.stream(), others.stream()).forEach(it -> all.put(name.apply(it), it));
        return List.copyOf(all.values());
    }

    private static String digestOf(Object value) {
        return UUID.nameUUIDFromBytes(Json.write(value)).toString();
    }

    private static String placeOf(SavedLogins.TabStorage tab) {
        return tab.tab() + " " + tab.origin();
    }
}
