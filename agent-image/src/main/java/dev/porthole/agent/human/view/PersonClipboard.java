package dev.porthole.agent.human.view;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.chromium.cdp.CdpInput;
import dev.porthole.agent.page.tabs.Realm;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.support.Deadline;
import dev.porthole.common.ProblemKind;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Copying and pasting, between one person's clipboard and a page. */
final class PersonClipboard {
    private static final int MAX_CHARACTERS = 1_000_000;

    /** No code is longer, even with spaces. */
    private static final int MAX_CODE = 64;

    private static final long PATIENCE_MILLIS = 2_000;

    private record Code(Realm realm, String text) {}

    private final BrowserClipboard browser;
    private final InputQueue input;
    private final EventSender events;
    private final StringBuilder arriving = new StringBuilder();
    private final AtomicBoolean copied = new AtomicBoolean();

    /** Only work in the input's queue uses it. */
    private ViewerEvent.Copied latest = new ViewerEvent.Copied(0, "");

    PersonClipboard(BrowserClipboard browser, InputQueue input, EventSender events) {
        this.browser = browser;
        this.input = input;
        this.events = events;
    }

    void pageCopied(Tab tab) {
        if (!copied.getAndSet(true)) {
            input.then(() -> fetchCopy(tab));
        }
    }

    /** A long text comes in pieces, and all but the last have {@code more}. */
    void paste(Tab tab, ViewerMessage message) {
        arriving.append(message.text("text", InputEvent.MAX_TEXT));
        if (arriving.length() > MAX_CHARACTERS) {
            throw ProblemKind.INVALID_REQUEST.because("A paste may have at most " + MAX_CHARACTERS + " characters.");
        }
        int seen = message.count("seen", Integer.MAX_VALUE);
        if (!message.flag("more")) {
            String text = arriving.toString();
            arriving.setLength(0);
            input.add(tab, text.length(), () -> paste(tab, text, seen));
        }
    }

    /** @param seen how many of the page's copies had reached the person's clipboard when they pasted */
    private void paste(Tab tab, String theirs, int seen) {
        // This also waits for the page to report a cut that came just before.
        Optional<Code> code = codeIn(tab, theirs);
        fetchCopy(tab);
        String text = seen < latest.number() ? latest.text() : theirs;
        if (!text.equals(theirs)) {
            code = codeIn(tab, text);
        }
        if (!text.isEmpty()) {
            browser.paste(tab, code.map(Code::text).orElse(text));
            code.filter(it -> ask(tab, it.realm, PersonScript::lacksCode).asBoolean())
                    .ifPresent(it -> type(tab, it));
        }
    }

    private void fetchCopy(Tab tab) {
        String text = copied.getAndSet(false) ? browser.take(tab, MAX_CHARACTERS + 1) : "";
        if (text.length() > MAX_CHARACTERS) {
            events.send(new ViewerEvent.Trouble("That is too much to copy. The limit is a million characters."));
        } else if (!text.isEmpty()) {
            latest = new ViewerEvent.Copied(latest.number() + 1, text);
            events.send(latest);
        }
    }

    private static Optional<Code> codeIn(Tab tab, String text) {
        String candidate = text.length() <= MAX_CODE ? text : "";
        return ControlScript.callEverywhere(tab, script -> script.codeIn(candidate)).entrySet().stream()
                .filter(answer -> answer.getValue().isTextual())
                .map(answer -> new Code(answer.getKey(), answer.getValue().asText()))
                .findFirst();
    }

    /** Many rows of boxes take only keys. */
    private static void type(Tab tab, Code code) {
        CdpInput keys = new CdpInput(tab.session());
        for (int i = 0; i < code.text.length(); i++) {
            int index = i;
            String key = code.text.substring(i, i + 1);
            char capital = Character.toUpperCase(key.charAt(0));
            String place = (Character.isDigit(capital) ? "Digit" : "Key") + capital;
            ask(tab, code.realm, script -> script.focusCodeAt(index));
            await(tab, keys.key(true, key, place, capital, 0, key, 0));
            await(tab, keys.key(false, key, place, capital, 0, "", 0));
        }
    }

    private static JsonNode ask(Tab tab, Realm realm, Consumer<PersonScript> call) {
        return await(tab, ControlScript.call(realm, call));
    }

    private static <T> T await(Tab tab, CompletableFuture<T> answer) {
        return tab.await(answer, Deadline.inMillis(PATIENCE_MILLIS), "the page to take the code");
    }
}
