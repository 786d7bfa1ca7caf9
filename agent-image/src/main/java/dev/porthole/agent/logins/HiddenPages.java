package dev.porthole.agent.logins;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.chromium.cdp.CdpException;
import dev.porthole.agent.chromium.cdp.CdpSession;
import dev.porthole.agent.chromium.cdp.HiddenPage;
import dev.porthole.agent.logins.StorageState.Origin;
import dev.porthole.agent.page.dom.Bundle;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.page.tabs.Tabs;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.io.IOException;
import java.util.Base64;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reaches an origin's storage through a hidden page whose document the agent supplies, so that no request leaves, none
 * of the site's code runs, and no tab need be open or answer. Not thread-safe.
 */
final class HiddenPages {
    /** Each costs a renderer. A few stay open, since a site that has written once tends to write again. */
    private static final int MAX_OPEN = 3;

    private static final Bundle<StorageScript> CODE = new Bundle<>("logins", StorageScript.class);

    /** It takes an {@link Origin} and gives an {@link Answer} as JSON text, which keeps half a surrogate pair intact. */
    interface StorageScript {
        String run(Work work, String origin, long patienceMillis);

        void serveParent();
    }

    enum Work {
        READ,
        WRITE
    }

    /**
     * @param notes what was left out, or refused
     * @param heldUp the databases that did not open in time
     */
    record Answer(Origin stored, List<String> notes, List<String> heldUp) {}

    private final Tabs tabs;
    private final LinkedHashMap<String, HiddenPage> open = new LinkedHashMap<>();

    HiddenPages(Tabs tabs) {
        this.tabs = tabs;
    }

    Answer read(String origin, long patienceMillis, Deadline deadline) {
        return run(Work.READ, Origin.empty(origin), patienceMillis, deadline);
    }

    List<String> write(Origin wanted, Deadline deadline) {
        return run(Work.WRITE, wanted, 0, deadline).notes();
    }

    /** It also ends the connections that pages have to the origins' databases, which would hold a write up. */
    void clear(Collection<String> origins, Deadline deadline) {
        if (origins.isEmpty()) {
            return;
        }
        // The browser's own session has no storage.
        HiddenPage page = create(deadline);
        try {
            for (String origin : origins) {
                page.session()
                        .call(
                                deadline,
                                "Storage.clearDataForStorageKey",
                                "storageKey",
                                StorageKey.named(origin).inBrowser(),
                                "storageTypes",
                                "local_storage,indexeddb");
            }
        } finally {
            // It makes way for the next page, which needs one to exist.
            close(open.put("", page));
        }
    }

    void closeAll() {
        open.values().forEach(HiddenPage::close);
        open.clear();
    }

    private Answer run(Work work, Origin argument, long patienceMillis, Deadline deadline) {
        try {
            String script =
                    CODE.expression(it -> it.run(work, new String(Json.write(argument), UTF_8), patienceMillis));
            JsonNode answer =
                    at(argument.origin(), deadline).evaluate(deadline, script, ProblemKind.CDP_ERROR::because);
            return Json.MAPPER.readValue(answer.asText(), Answer.class);
        } catch (Problem e) {
            close(open.remove(argument.origin()));
            throw e;
        } catch (IOException e) {
            throw ProblemKind.TOO_LARGE.because("its storage is too large or too deeply nested to read");
        }
    }

    private CdpSession at(String origin, Deadline deadline) {
        HiddenPage known = open.get(origin);
        if (known != null) {
            open.putLast(origin, known);
            return known.session();
        }
        HiddenPage page = create(deadline);
        open.put(origin, page);
        while (open.size() > MAX_OPEN) {
            close(open.pollFirstEntry().getValue());
        }
        CdpSession session = page.session();
        session.on(
                "Fetch.requestPaused",
                request -> session.tell(
                        "Fetch.fulfillRequest",
                        "requestId",
                        request.path("requestId").asText(),
                        "responseCode",
                        200,
                        "responseHeaders",
                        List.of(Map.of("name", "Content-Type", "value", "text/html")),
                        "body",
                        request.at("/request/url").asText().endsWith("/frame") ? frameDocument() : ""));
        session.tell("Network.enable");
        session.tell("Network.setBypassServiceWorker", "bypass", true);
        session.call(deadline, "Fetch.enable");
        StorageKey key = StorageKey.named(origin);
        JsonNode failure = session.call(
                        deadline, "Page.navigate", "url", requireNonNullElse(key.topLevelSite(), key.origin()) + "/")
                .path("errorText");
        if (failure.isTextual()) {
            throw ProblemKind.NAVIGATION_FAILED.because("the browser does not open it: " + failure.asText());
        }
        session.call(deadline, "Runtime.evaluate", "expression", "void (" + CODE.installer() + ")");
        return session;
    }

    /** The storage of a third party's frame is reached from such a frame, which takes the page's calls. */
    private static String frameDocument() {
        String html = "<meta charset=utf-8><script>" + CODE.installAndCall(StorageScript::serveParent) + "</script>";
        return Base64.getEncoder().encodeToString(html.getBytes(UTF_8));
    }

    private HiddenPage create(Deadline deadline) {
        try {
            return HiddenPage.open(tabs.browser(), null, deadline);
        } catch (CdpException noOtherPage) {
            Tab helper = tabs.openUnlisted(deadline);
            try {
                return HiddenPage.open(tabs.browser(), null, deadline);
            } finally {
                tabs.close(helper, deadline);
            }
        }
    }

    private static void close(@Nullable HiddenPage page) {
        if (page != null) {
            page.close();
        }
    }
}
