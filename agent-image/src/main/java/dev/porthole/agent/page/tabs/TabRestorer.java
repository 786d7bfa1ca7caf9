package dev.porthole.agent.page.tabs;

import static java.util.Objects.requireNonNull;

import dev.porthole.agent.chromium.Browser;
import dev.porthole.agent.support.Deadline;
import dev.porthole.common.Problem;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Remembers where the tabs are, and opens them again in a new browser. */
final class TabRestorer {
    private static final Logger LOG = LoggerFactory.getLogger(TabRestorer.class);

    private final List<PageListener> listeners;
    private final Predicate<String> holdsSecret;
    private volatile List<TabPlace> places = List.of();

    /** The list of listeners is shared, since more are added to it later. */
    TabRestorer(List<PageListener> listeners, Predicate<String> holdsSecret) {
        this.listeners = listeners;
        this.holdsSecret = holdsSecret;
    }

    List<TabPlace> places() {
        return places.stream()
                .map(place -> new TabPlace(place.lane(), withoutSecret(place.url()), place.current(), place.id()))
                .toList();
    }

    private String withoutSecret(String url) {
        return Stream.of(url, url.replaceFirst("[?#].*", ""), url.replaceFirst("(//[^/]*/).*", "$1"))
                .filter(holdsSecret.negate())
                .findFirst()
                .orElse("about:blank");
    }

    void replaceBlank(Tabs running, List<TabPlace> earlier, Deadline deadline) {
        List<Tab> blank = running.all();
        reopen(
                running,
                earlier.stream()
                        .filter(place -> !SessionLanes.isOne(place.lane()))
                        .toList(),
                deadline);
        if (running.all().size() > blank.size()) {
            blank.forEach(tab -> running.close(tab, deadline));
        }
    }

    synchronized void remember(Browser browser, Tabs running) {
        // A tab of a context that a CDP client made would come back with another's cookies.
        List<TabPlace> now = running.all().stream()
                .filter(running::hasBrowsersLogins)
                .map(tab -> {
                    String lane = requireNonNull(tab.lane());
                    return new TabPlace(
                            lane,
                            tab.url(),
                            running.peek(lane).filter(tab::equals).isPresent(),
                            tab.id());
                })
                .toList();
        if (!browser.cdp().closed().isDone()) {
            places = now;
        }
    }

    /** The current tab of each lane is the last to be left out. */
    private static List<TabPlace> within(int most, List<TabPlace> places) {
        return IntStream.range(0, places.size())
                .boxed()
                .sorted(Comparator.comparing(index -> !places.get(index).current()))
                .limit(most)
                .sorted()
                .map(places::get)
                .toList();
    }

    void reopen(Tabs fresh, List<TabPlace> places, Deadline deadline) {
        List<Tab> current = new ArrayList<>();
        List<Tab> loading = new ArrayList<>();
        Deadline enough = deadline.atMost(deadline.remainingMillis() / 2);
        Map<Tab, String> opened = new LinkedHashMap<>();
        Map<String, Tab> byEarlierId = new HashMap<>();
        try {
            // One place stays free, for the default lane's first tab.
            for (TabPlace place : within(Tabs.MAX_TABS - 1 - fresh.all().size(), places)) {
                Tab tab = fresh.open(place.lane(), enough);
                opened.put(tab, place.url());
                byEarlierId.put(place.id(), tab);
                if (place.current()) {
                    current.add(tab);
                }
            }
        } catch (Problem noTimeOrRoom) {
            // The browser is of more use with some of its tabs than not at all.
        }
        if (opened.size() < places.size()) {
            LOG.warn("Only {} of {} tabs could be opened again.", opened.size(), places.size());
        }
        listeners.forEach(listener -> listener.reopened(byEarlierId, deadline));
        // Only now, since pages that load would slow the opening of the rest.
        opened.forEach((tab, url) -> {
            if (NavigableUrls.isWeb(url)) {
                tab.session().tell("Page.navigate", "url", url);
                loading.add(tab);
            }
        });
        current.forEach(fresh::activate);
        // A moment for the pages to arrive, so that the next request finds them. A slow site holds nothing up.
        Deadline moment = deadline.atMost(3_000);
        for (Tab tab : loading) {
            try {
                tab.state()
                        .await(
                                moment,
                                now -> NavigableUrls.isWeb(now.url())
                                        && now.stages().contains("DOMContentLoaded"));
            } catch (Problem heldUp) {
                // The tab is back, and its own requests will say what is wrong with it.
            }
        }
    }
}
