package dev.porthole.agent.human.view;

import dev.porthole.agent.page.tabs.Tab;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The size that one person wants the page to have. It follows them from tab to tab. */
final class ScreenFit {
    private static final int MIN_SIDE = 100;
    private static final int MAX_SIDE = 4_096;

    private final PageSizes sizes;
    private PageSizes.@Nullable Size size;
    private @Nullable Tab fitted;

    /** The hand-off that the size is for. Empty when it is for none. */
    private String handoff = "";

    private @Nullable String over;
    private CompletableFuture<?> restored = CompletableFuture.completedFuture(true);

    ScreenFit(PageSizes sizes) {
        this.sizes = sizes;
    }

    /** One with no size gives the page its own back. */
    synchronized void read(ViewerMessage message) {
        handoff = message.text("handoff", 64);
        size = !message.has("width")
                ? null
                : new PageSizes.Size((int) message.number("width", MIN_SIDE, MAX_SIDE), (int)
                        message.number("height", MIN_SIDE, MAX_SIDE));
    }

    /** @param pending the id of the lane's hand-off */
    synchronized CompletableFuture<?> moveTo(@Nullable Tab tab, @Nullable String pending) {
        boolean due = size != null && (handoff.isEmpty() || (handoff.equals(pending) && !handoff.equals(over)));
        Tab target = due ? tab : null;
        if (fitted != null && !fitted.equals(target)) {
            restored = sizes.ask(fitted, this, null);
        }
        fitted = target;
        if (target != null) {
            var _ = sizes.ask(target, this, size);
        }
        return restored;
    }

    /** Completes when the page has its own size. A request that was on its way for that hand-off no longer counts. */
    synchronized CompletableFuture<?> endFor(String ending) {
        over = ending;
        size = null;
        return moveTo(null, null);
    }
}
