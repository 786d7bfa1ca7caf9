package dev.porthole.agent.page.computer;

import dev.porthole.agent.page.dom.Point;
import dev.porthole.agent.page.dom.Rect;
import dev.porthole.agent.page.tabs.Dialog;
import dev.porthole.agent.page.tabs.Tab;
import org.jspecify.annotations.Nullable;

/** What computer use remembers of a tab between requests. Only the holder of the tab's turn touches it. */
final class TabMemory {
    Point pointer = new Point(0, 0);

    /** As of the last picture, since a page that a dialog holds up cannot say. */
    @Nullable
    Rect viewport;

    private @Nullable DialogCard card;

    /** Null when no dialog holds the tab up. */
    @Nullable
    DialogCard card(Tab tab) {
        Dialog open = tab.state().now().dialog();
        if (open == null) {
            card = null;
        } else if (card == null || !card.isFor(open)) {
            card = new DialogCard(open);
        }
        return card;
    }
}
