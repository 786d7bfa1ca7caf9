package dev.porthole.agent.page.computer;

import static java.util.Objects.requireNonNullElse;

import dev.porthole.agent.page.dom.Dom;
import dev.porthole.agent.page.dom.Rect;
import dev.porthole.agent.page.dom.World;
import dev.porthole.agent.page.read.Screenshots;
import dev.porthole.agent.page.tabs.DialogOpen;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.page.tabs.Tabs;
import dev.porthole.common.ProblemKind;
import org.jspecify.annotations.Nullable;

/** The picture that answers a request: one pixel to a coordinate, or a region made as large as fits in that size. */
record ComputerScreenshots(Dom dom, Tabs tabs, TabMemory memory) {
    /** Beyond this, a region of a few pixels costs memory and shows nothing more. */
    private static final double MAX_ZOOM = 16;

    byte[] take(@Nullable Rect region) {
        while (true) {
            DialogCard card = memory.card(dom.tab());
            try {
                return card == null ? dom.onCurrentPage(() -> ofPage(region)) : ofCard(card, region);
            } catch (DialogOpen meanwhile) {
                if (card != null || dom.deadline().passed()) {
                    throw meanwhile;
                }
            }
        }
    }

    private byte[] ofPage(@Nullable Rect region) {
        Rect viewport = dom.main().inPage().viewport();
        memory.viewport = viewport;
        Screenshots shots = new Screenshots(dom, Screenshots.Format.PNG, null, false, null);
        return region == null ? shots.inCssPixels() : shots.enlarged(region, zoomOf(region, viewport));
    }

    private byte[] ofCard(DialogCard card, @Nullable Rect region) {
        Tab blank = tabs.openUnlisted(dom.deadline());
        try {
            World world = new Dom(blank, dom.deadline()).main();
            Rect viewport = requireNonNullElse(memory.viewport, world.inPage().viewport());
            return region == null
                    ? card.picture(world, viewport, 1)
                    : card.picture(world, region, zoomOf(region, viewport));
        } finally {
            tabs.discard(blank);
        }
    }

    private static double zoomOf(Rect region, Rect viewport) {
        if (region.x() + region.width() > viewport.width() || region.y() + region.height() > viewport.height()) {
            throw ProblemKind.INVALID_REQUEST.because(
                    "Field 'region' reaches beyond the picture, which is %.0f by %.0f."
                            .formatted(viewport.width(), viewport.height()));
        }
        return Math.min(MAX_ZOOM, Math.min(viewport.width() / region.width(), viewport.height() / region.height()));
    }
}
