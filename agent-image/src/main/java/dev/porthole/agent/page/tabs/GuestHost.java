package dev.porthole.agent.page.tabs;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.chromium.cdp.CdpSession;
import dev.porthole.agent.support.Deadline;
import java.util.Set;
import java.util.function.Predicate;

/** A browser that the agent did not start. It attaches only to the tabs that it opens there, and to their popups. */
sealed interface GuestHost extends TabHost {
    CdpSession browser();

    @Override
    default void attachToNewTabs(Predicate<JsonNode> isPopupOfOurs, Deadline deadline) {
        browser().on("Target.targetCreated", event -> {
            JsonNode target = event.path("targetInfo");
            if (isPopupOfOurs.test(target)) {
                attach(target.path("targetId").asText());
            }
        });
    }

    /** Each gets a window: without the agent's switches, only the front tab of a window can be pictured. */
    @Override
    default String createTab(Deadline deadline) {
        return browser()
                .call(deadline, "Target.createTarget", "url", "about:blank", "background", true, "newWindow", true)
                .path("targetId")
                .asText();
    }

    @Override
    default void setUp(Tab tab, TabSetup setup) {
        setup.fit(tab, tab.id(), tab.session());
        tab.catchUp();
    }

    @Override
    default boolean hasOnlyOurTabs() {
        return false;
    }

    default void attach(String id) {
        browser().tell("Target.attachToTarget", "targetId", id, "flatten", true);
    }

    /** The browser at {@code --cdp-url}. */
    record OverCdp(CdpSession browser) implements GuestHost {
        @Override
        public String createTab(Deadline deadline) {
            String id = GuestHost.super.createTab(deadline);
            attach(id);
            return id;
        }

        /** A desktop browser ends with its last tab, so it is given another. */
        @Override
        public void beforeClosing(Set<String> tabIds, Deadline deadline) {
            boolean last = !tabIds.isEmpty()
                    && browser.call(deadline, "Target.getTargets")
                            .path("targetInfos")
                            .valueStream()
                            .filter(target -> target.path("type").asText().equals("page"))
                            .allMatch(target ->
                                    tabIds.contains(target.path("targetId").asText()));
            if (last) {
                browser.call(deadline, "Target.createTarget", "url", "about:blank", "background", true);
            }
        }
    }

    /** A profile of a person's own Chrome. Its extension attaches to the tabs that it opens, and keeps Chrome open. */
    record ThroughExtension(CdpSession browser) implements GuestHost {
        @Override
        public boolean showsNewTabs() {
            return false;
        }
    }
}
