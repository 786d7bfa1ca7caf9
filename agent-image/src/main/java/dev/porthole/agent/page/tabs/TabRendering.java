package dev.porthole.agent.page.tabs;

import static java.util.Objects.requireNonNull;

import dev.porthole.agent.chromium.cdp.CdpSession;
import dev.porthole.agent.support.Deadline;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a tab drawing at full speed while it is in use. Chromium gives a tab behind another one frame a second, unless
 * something captures it. The capture has a session of its own, so that it and a live view can start and stop apart.
 */
final class TabRendering {
    /** After that, an animation in a lane that nobody uses costs next to nothing. */
    private static final long LINGER_MILLIS = 30_000;

    private final CdpSession browser;
    private final String tabId;
    private @Nullable CompletableFuture<CdpSession> session;
    private Deadline lingering = Deadline.inMillis(0);
    private boolean inUse;
    private boolean capturing;
    private boolean watched;
    private boolean alone;

    TabRendering(CdpSession browser, String tabId) {
        this.browser = browser;
        this.tabId = tabId;
    }

    /** Never waits for the browser. */
    synchronized void begin() {
        inUse = true;
        if (!alone) {
            capture();
        }
    }

    /** A browser's only tab is in front, and is spared the capture, which copies each frame. */
    synchronized void setAlone(boolean now) {
        alone = now;
        if (!alone && inUse) {
            capture();
        }
    }

    private void capture() {
        if (session == null) {
            session = browser.send("Target.attachToTarget", "targetId", tabId, "flatten", true)
                    .thenApply(browser::child);
        }
        if (!capturing) {
            capturing = true;
            var _ = session.thenCompose(own -> own.send(
                            "Page.startScreencast", "maxWidth", 1, "maxHeight", 1, "everyNthFrame", Integer.MAX_VALUE))
                    .whenComplete((started, failure) -> {
                        if (failure != null) {
                            refused();
                        }
                    });
        }
        if (!watched) {
            watched = true;
            Thread.ofVirtual().name("drawing").start(this::stopWhenUnused);
        }
    }

    synchronized void end() {
        inUse = false;
        lingering = Deadline.inMillis(LINGER_MILLIS);
    }

    /** A tab that has crashed or is changing process refuses, and the next request asks again. */
    private synchronized void refused() {
        capturing = false;
    }

    private synchronized void stopWhenUnused() {
        while (inUse || !lingering.passed()) {
            (inUse ? Deadline.inMillis(LINGER_MILLIS) : lingering).waitOn(this, () -> false);
        }
        watched = false;
        capturing = false;
        var _ = requireNonNull(session).thenAccept(own -> own.tell("Page.stopScreencast"));
    }
}
