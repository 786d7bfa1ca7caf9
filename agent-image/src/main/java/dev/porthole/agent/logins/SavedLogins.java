package dev.porthole.agent.logins;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.agent.logins.StorageState.Cookie;
import dev.porthole.agent.logins.StorageState.Item;
import dev.porthole.agent.logins.StorageState.Origin;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.common.Problem;
import dev.porthole.protocol.LoginChoice;
import dev.porthole.protocol.Passkey;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A login state, and its stored form.
 *
 * @param savedAt when the rest last changed; always later than that of the state which it grew from
 * @param sessionStorage the most recently changed first
 */
record SavedLogins(
        Instant savedAt,
        LoginOwner owner,
        List<Cookie> cookies,
        Sites sites,
        List<TabStorage> sessionStorage,
        List<Passkey> passkeys) {
    /**
     * @param origins each under its {@link StorageKey#name()}, the most recently used first
     * @param emptied those that no longer store anything, though the profile may not have heard of it yet
     * @param leftOut those for which there is no room, with their sizes
     */
    record Sites(List<Origin> origins, List<String> emptied, Map<String, Integer> leftOut) {
        static final Sites NONE = new Sites(List.of(), List.of(), Map.of());
    }

    /**
     * One tab's sessionStorage under one {@link StorageKey#name()}.
     *
     * @param topOrigin of the page that the tab showed
     * @param closed whether the tab has been closed
     */
    record TabStorage(String tab, String origin, String topOrigin, boolean closed, List<Item> items) {
        TabStorage with(List<Item> others) {
            return new TabStorage(tab, origin, topOrigin, closed, others);
        }
    }

    static SavedLogins read(JsonNode root) throws StoredFormat.Unreadable {
        try {
            LoginImport state = LoginImport.of(root.path("state"));
            if (!state.refused().isEmpty() || state.cookies() == null || state.origins() == null) {
                throw StoredFormat.damaged();
            }
            List<Origin> frames =
                    list(root.path("frames"), Origin.class, it -> isWhole(it.origin(), it.localStorage()));
            List<TabStorage> tabs = list(
                    root.path("sessionStorage"),
                    TabStorage.class,
                    it -> it.tab != null && it.topOrigin != null && isWhole(it.origin, it.items));
            return new SavedLogins(
                    Instant.parse(root.path("savedAt").asText()),
                    new LoginOwner(
                            root.path("session").textValue(), root.path("pod").textValue()),
                    List.copyOf(state.cookies().values()),
                    new Sites(
                            Stream.concat(state.origins().stream(), frames.stream())
                                    .toList(),
                            root.path("emptied")
                                    .valueStream()
                                    .map(JsonNode::asText)
                                    .toList(),
                            root.path("leftOut")
                                    .propertyStream()
                                    .collect(Collectors.toMap(
                                            Map.Entry::getKey,
                                            it -> it.getValue().asInt()))),
                    tabs,
                    list(
                            root.path("passkeys"),
                            Passkey.class,
                            it -> Stream.of(it.id(), it.rpId(), it.userHandle(), it.privateKey())
                                    .allMatch(Objects::nonNull)));
        } catch (Problem | DateTimeException | IOException e) {
            throw StoredFormat.damaged();
        }
    }

    /** Its {@code state} is a {@code storageState}, which has no place for frames or tabs. */
    ObjectNode toJson() {
        Map<Boolean, List<Origin>> ofFrames =
                sites.origins.stream().collect(Collectors.partitioningBy(it -> StorageKey.isOfFrame(it.origin())));
        ObjectNode json = StoredFormat.document()
                .put("savedAt", savedAt.toString())
                .put("session", owner.session())
                .put("pod", owner.pod())
                .putPOJO("state", new StorageState(cookies, requireNonNull(ofFrames.get(false)), null))
                .putPOJO("frames", ofFrames.get(true))
                .putPOJO("sessionStorage", sessionStorage)
                .putPOJO("emptied", sites.emptied)
                .putPOJO("leftOut", new TreeMap<>(sites.leftOut));
        return passkeys.isEmpty() ? json : json.putPOJO("passkeys", passkeys);
    }

    LoginChoice.Stamp stamp() {
        return new LoginChoice.Stamp(savedAt, owner.pod());
    }

    SavedLogins at(Instant time) {
        return new SavedLogins(time, owner, cookies, sites, sessionStorage, passkeys);
    }

    private static <T> List<T> list(JsonNode array, Class<T> type, Predicate<T> whole)
            throws IOException, StoredFormat.Unreadable {
        List<T> list = array.isMissingNode()
                ? List.of()
                : Json.MAPPER.readerForListOf(type).readValue(array);
        if (list == null || !list.stream().allMatch(it -> it != null && whole.test(it))) {
            throw StoredFormat.damaged();
        }
        return list;
    }

    /** What was bound from JSON may lack anything. */
    private static boolean isWhole(@Nullable String origin, @Nullable List<Item> items) {
        return origin != null
                && StorageKey.parse(origin).isPresent()
                && items != null
                && items.stream().allMatch(it -> it != null && it.name() != null && it.value() != null);
    }
}
