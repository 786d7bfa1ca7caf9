package dev.porthole.agent.human.view;

import dev.porthole.agent.chromium.Browser;
import dev.porthole.agent.chromium.BrowserListener;
import dev.porthole.agent.page.tabs.NavigableUrls;
import dev.porthole.agent.page.tabs.Pages;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.page.tabs.Tabs;
import dev.porthole.agent.support.Deadline;
import java.util.LinkedHashMap;
import org.jspecify.annotations.Nullable;

/** The page that each lane was on when the browser was stopped, until the lane has another. A start reopens none. */
public final class LostPages implements BrowserListener {
    private final Pages pages;
    private final LinkedHashMap<String, String> urls = new LinkedHashMap<>();

    public LostPages(Pages pages) {
        this.pages = pages;
        pages.changes().listen(this::forgetReplaced);
    }

    @Override
    public void browserStarted(Browser browser, boolean recovering, Deadline deadline) {
        // The lanes are empty, or have their pages back.
    }

    @Override
    public synchronized void browserStopping(Browser browser, Deadline deadline) {
        pages.places().stream()
                .filter(place -> place.current() && NavigableUrls.isWeb(place.url()))
                .forEach(place -> urls.putLast(place.lane(), place.url()));
        while (urls.size() > Tabs.MAX_LANES) {
            urls.pollFirstEntry();
        }
    }

    synchronized @Nullable String of(String lane) {
        return urls.get(lane);
    }

    private void forgetReplaced() {
        if (!isEmpty()) {
            pages.active()
                    .forEach(tabs -> tabs.all().stream()
                            .filter(tab -> !tab.url().equals("about:blank"))
                            .forEach(this::forget));
        }
    }

    private synchronized boolean isEmpty() {
        return urls.isEmpty();
    }

    private synchronized void forget(Tab tab) {
        urls.remove(tab.lane());
    }
}
