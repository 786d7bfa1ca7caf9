package dev.porthole.agent.page.tabs;

import java.util.List;

/** Tells the extension which lane each tab is in. It shows each as a tab group, and gives them back after a lost connection. */
final class TabGroups implements Runnable {
    /** @param targetIds with the current tab's last */
    record Lane(String name, List<String> targetIds) {}

    private final Tabs tabs;
    private List<Lane> shown = List.of();

    TabGroups(Tabs tabs) {
        this.tabs = tabs;
    }

    @Override
    public void run() {
        synchronized (tabs) {
            List<Lane> now = tabs.laneNames().stream()
                    .map(name -> new Lane(name, tabs.idsIn(name)))
                    .toList();
            if (!now.equals(shown)) {
                shown = now;
                tabs.browser().tell("Porthole.showLanes", "lanes", now);
            }
        }
    }
}
