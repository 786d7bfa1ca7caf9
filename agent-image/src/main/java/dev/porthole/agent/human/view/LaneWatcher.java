package dev.porthole.agent.human.view;

import dev.porthole.agent.chromium.Browsers;
import dev.porthole.agent.human.handoff.Handoff;
import dev.porthole.agent.human.handoff.Handoffs;
import dev.porthole.agent.page.tabs.Dialog;
import dev.porthole.agent.page.tabs.PageState;
import dev.porthole.agent.page.tabs.Pages;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.page.tabs.Tabs;
import dev.porthole.agent.support.schema.LongText;
import dev.porthole.protocol.BrowserState;
import dev.porthole.protocol.Grant;
import dev.porthole.protocol.Scope;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells what there is to see in a lane. It never waits for a page, and makes no lane or tab. */
public record LaneWatcher(Browsers browsers, Pages pages, Handoffs handoffs, LostPages lost) {
    /** A page chooses these, and a data: URL can have megabytes. */
    private static final int MAX_TEXT = 4_096;

    /** @param lostUrl the page that the lane was on when the browser was stopped, while it has no other */
    record State(
            BrowserState browser,
            String lane,
            boolean canControl,
            List<LaneState> lanes,
            List<TabState> tabs,
            @Nullable Dialog dialog,
            @Nullable Request handoff,
            @Nullable Ending lastHandoff,
            @Nullable String lostUrl) {}

    record LaneState(String name, boolean humanNeeded) {}

    /** @param failure the network error, while the tab shows the browser's error page */
    record TabState(
            String id,
            String url,
            String title,
            boolean active,
            boolean popup,
            boolean crashed,
            @Nullable String failure) {}

    record Request(String id, String instruction, Instant expiresAt, boolean extendable) {}

    record Ending(String id, Handoff.State state) {}

    /** Running the result removes the listener, which must not block. */
    Runnable listen(Runnable listener) {
        List<Runnable> removals =
                List.of(pages.changes().listen(listener), handoffs.changes().listen(listener));
        return () -> removals.forEach(Runnable::run);
    }

    Optional<Tab> current(String lane) {
        return pages.peek(lane);
    }

    List<Tab> tabsOf(String lane) {
        return pages.ofLane(lane).map(Tabs::all).orElse(List.of()).stream()
                .filter(tab -> lane.equals(tab.lane()))
                .toList();
    }

    /** This lane, unless only others are waiting for a person. */
    String whereNeeded(String lane) {
        return handoffs.pending(lane)
                .or(() -> handoffs.pending().stream().findFirst())
                .map(Handoff::lane)
                .orElse(lane);
    }

    State state(Grant grant, String lane, @Nullable Tab current) {
        Set<String> lanes = new LinkedHashSet<>();
        if (grant.lane() == null) {
            lanes.addAll(pages.laneNames());
        }
        lanes.add(lane);
        return new State(
                browsers.status(null).state(),
                lane,
                grant.scope() != Scope.VIEW,
                lanes.stream()
                        .map(name -> new LaneState(name, handoffs.pending(name).isPresent()))
                        .toList(),
                tabsOf(lane).stream()
                        .map(tab -> new TabState(
                                tab.id(),
                                LongText.shortened(tab.url(), MAX_TEXT),
                                LongText.shortened(tab.knownTitle(), MAX_TEXT),
                                tab.equals(current),
                                tab.openerId() != null,
                                tab.state().crashed(),
                                failureOf(tab)))
                        .toList(),
                current == null ? null : current.state().question(),
                handoffs.pending(lane)
                        .map(it -> new Request(it.id(), it.instruction(), it.expiresAt(), it.isExtendable()))
                        .orElse(null),
                handoffs.all().reversed().stream()
                        .filter(it -> !it.isPending() && it.lane().equals(lane))
                        .findFirst()
                        .map(it -> new Ending(it.id(), it.state()))
                        .orElse(null),
                Optional.ofNullable(lost.of(lane))
                        .filter(url -> url.length() <= MAX_TEXT)
                        .orElse(null));
    }

    private static @Nullable String failureOf(Tab tab) {
        PageState.Moment now = tab.state().now();
        return now.navigating() ? null : now.failure();
    }
}
