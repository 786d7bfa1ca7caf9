package dev.porthole.agent.human.view;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.chromium.cdp.CdpSession;
import dev.porthole.agent.chromium.cdp.HiddenPage;
import dev.porthole.agent.page.dom.Bundle;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.support.Deadline;
import dev.porthole.common.ProblemKind;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The browser's clipboard, which CDP does not offer. A hidden page copies to it and pastes from it. All lanes share it,
 * so a person's text is on it only for a moment.
 */
final class BrowserClipboard {
    private static final Bundle<ClipboardScript> BUNDLE = new Bundle<>("clipboard", ClipboardScript.class);
    private static final long PATIENCE_MILLIS = 5_000;

    /** The hidden page costs a process. */
    private static final long LINGER_SECONDS = 30;

    interface ClipboardScript {
        /** Sets what the next copy puts on the clipboard, until the next paste replaces it. */
        void hold(String text);

        String held(int maxLength);
    }

    private @Nullable HiddenPage hidden;

    /** Pastes where the tab's focus is, as the browser's own menu would. */
    synchronized void paste(Tab tab, String text) {
        HiddenPage page = pageIn(tab.browser());
        try {
            write(page, text);
            tab.await(command(tab.session(), "Paste"), soon(), "the page to take the paste");
        } finally {
            write(page, "");
        }
    }

    /** Its text, of at most so many characters. It is empty afterwards. */
    synchronized String take(Tab tab, int maxLength) {
        HiddenPage page = pageIn(tab.browser());
        run(page, script -> script.hold(""));
        soon().await(command(page.session(), "Paste"), "the clipboard");
        String text = run(page, script -> script.held(maxLength)).asText();
        if (!text.isEmpty()) {
            write(page, "");
        }
        return text;
    }

    private static void write(HiddenPage page, String text) {
        run(page, script -> script.hold(text));
        soon().await(command(page.session(), "Copy"), "the clipboard");
        // The copy and the key's answer reach the browser by different ways. A paste follows the copy on its way.
        soon().await(command(page.session(), "Paste"), "the clipboard");
    }

    private static JsonNode run(HiddenPage page, Consumer<ClipboardScript> call) {
        return page.session().evaluate(soon(), BUNDLE.installAndCall(call), ProblemKind.CDP_ERROR::because);
    }

    private static CompletableFuture<?> command(CdpSession page, String key) {
        var _ = page.send("Input.dispatchKeyEvent", "type", "rawKeyDown", "key", key, "commands", List.of(key));
        return page.send("Input.dispatchKeyEvent", "type", "keyUp", "key", key);
    }

    private HiddenPage pageIn(CdpSession browser) {
        if (hidden == null || !hidden.browser().equals(browser)) {
            HiddenPage page = HiddenPage.open(browser, null, soon());
            CompletableFuture.delayedExecutor(LINGER_SECONDS, TimeUnit.SECONDS, Thread::startVirtualThread)
                    .execute(() -> close(page));
            hidden = page;
        }
        return hidden;
    }

    private synchronized void close(HiddenPage page) {
        if (page.equals(hidden)) {
            hidden = null;
        }
        page.close();
    }

    private static Deadline soon() {
        return Deadline.inMillis(PATIENCE_MILLIS);
    }
}
