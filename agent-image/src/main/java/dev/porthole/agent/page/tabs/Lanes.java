package dev.porthole.agent.page.tabs;

import dev.porthole.common.ProblemKind;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which tab each lane is on. Not thread-safe: {@link Tabs} guards it. */
final class Lanes {
    private static final class Lane {
        /** The current tab is last; when it closes, the one that was current before it is again. */
        final LinkedHashSet<Tab> tabs = new LinkedHashSet<>();

        Instant lastUsedAt = Instant.now();
    }

    private final Map<String, Lane> lanes = new LinkedHashMap<>();

    Set<String> names() {
        return new LinkedHashSet<>(lanes.keySet());
    }

    void use(String name) {
        if (!lanes.containsKey(name) && lanes.size() >= Tabs.MAX_LANES) {
            // A lane with no tabs holds nothing.
            lanes.values().removeIf(lane -> lane.tabs.isEmpty());
        }
        if (!lanes.containsKey(name) && lanes.size() >= Tabs.MAX_LANES && !name.equals(Tabs.DEFAULT_LANE)) {
            throw ProblemKind.TOO_LARGE.because(
                    "A browser has at most " + Tabs.MAX_LANES + " lanes. Close one with DELETE /lanes/{name}.");
        }
        lane(name).lastUsedAt = Instant.now();
    }

    @Nullable
    Instant lastUsedAt(String name) {
        Lane lane = lanes.get(name);
        return lane == null ? null : lane.lastUsedAt;
    }

    @Nullable
    Tab current(String name) {
        Lane lane = lanes.get(name);
        return lane == null || lane.tabs.isEmpty() ? null : lane.tabs.getLast();
    }

    List<String> idsIn(String name) {
        return lane(name).tabs.stream().map(Tab::id).toList();
    }

    /** For a lane's current tab, the one that is current once it has closed. */
    Optional<Tab> heirOf(Tab tab) {
        return lanes.values().stream()
                .filter(lane -> lane.tabs.contains(tab) && tab.equals(lane.tabs.getLast()))
                .flatMap(lane -> lane.tabs.reversed().stream().skip(1))
                .findFirst();
    }

    /** Puts the tab in the lane, if it is not there yet. */
    void makeCurrent(String name, Tab tab) {
        tab.assignTo(name);
        lane(name).tabs.addLast(tab);
    }

    void remove(Tab tab) {
        lanes.values().forEach(lane -> lane.tabs.remove(tab));
    }

    void drop(String name) {
        lanes.remove(name);
    }

    private Lane lane(String name) {
        return lanes.computeIfAbsent(name, key -> new Lane());
    }
}
