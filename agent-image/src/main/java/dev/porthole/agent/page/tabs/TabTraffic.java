package dev.porthole.agent.page.tabs;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.chromium.cdp.CdpSession;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.schema.LongText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The requests of a tab's frames that are under way, and the links for other programs that they have followed. */
public final class TabTraffic {
    private static final int MAX_KEPT = 1_000;
    /** The browser never says that a request has ended whose body the page does not read. */
    private static final long BODY_MILLIS = 250;
    /** A page is not done until it has these. Pictures and streams change no text. */
    private static final Set<String> AWAITED = Set.of("XHR", "Fetch", "Script", "Stylesheet", "Document");

    /** @param count how many such links the tab has followed */
    public record AppLinks(int count, String last) {}

    /** @param flowing null until it is answered, and then until when more of its body is expected */
    private record Request(
            long number,
            String url,
            String loaderId,
            boolean awaited,
            @Nullable Deadline flowing) {
        boolean isAwaited() {
            return awaited && (flowing == null || !flowing.passed());
        }
    }

    private final LinkedHashMap<String, Request> underWay = new LinkedHashMap<>();
    private long begun;
    private AppLinks appLinks = new AppLinks(0, "");

    void follow(CdpSession session) {
        session.on("Network.requestWillBeSent", this::sent);
        session.on("Network.responseReceived", this::answered);
        session.on("Network.dataReceived", this::answered);
        session.on("Network.loadingFinished", this::ended);
        session.on("Network.loadingFailed", this::ended);
        session.on("Page.frameNavigated", event -> navigated(event.path("frame")));
        session.on(
                "Page.frameRequestedNavigation",
                event -> noteAppLink(event.path("url").asText()));
        session.on("Page.windowOpen", event -> noteAppLink(event.path("url").asText()));
    }

    /** How many requests there have been. */
    public synchronized long begun() {
        return begun;
    }

    /** Whether one that may change the page is under way, among those after the first so many. */
    public synchronized boolean isFetching(long after) {
        return underWay.values().stream().anyMatch(request -> request.isAwaited() && request.number > after);
    }

    /** The URLs from which the page has had no answer. */
    public synchronized List<String> unanswered() {
        return underWay.values().stream()
                .filter(request -> request.flowing == null)
                .map(Request::url)
                .toList();
    }

    public synchronized AppLinks appLinks() {
        return appLinks;
    }

    private synchronized void sent(JsonNode event) {
        String url = LongText.shortened(event.at("/request/url").asText(), 2_048);
        String type = event.path("type").asText();
        if (type.equals("Document")) {
            noteAppLink(url);
        }
        // A worker's script has no loader, and ends in the worker's own session.
        if (NavigableUrls.isWeb(url) && !event.path("loaderId").asText().isEmpty()) {
            underWay.put(
                    idOf(event),
                    new Request(++begun, url, event.path("loaderId").asText(), AWAITED.contains(type), null));
            if (underWay.size() > MAX_KEPT) {
                underWay.pollFirstEntry();
            }
        }
    }

    private synchronized void answered(JsonNode event) {
        underWay.computeIfPresent(
                idOf(event),
                (id, sent) -> new Request(
                        sent.number, sent.url, sent.loaderId, sent.awaited, Deadline.inMillis(BODY_MILLIS)));
    }

    private synchronized void ended(JsonNode event) {
        underWay.remove(idOf(event));
    }

    private synchronized void navigated(JsonNode frame) {
        if (!frame.has("parentId")) {
            underWay.values()
                    .removeIf(request ->
                            !request.loaderId.equals(frame.path("loaderId").asText()));
        }
    }

    private synchronized void noteAppLink(String url) {
        if (NavigableUrls.isForAnotherProgram(url)) {
            appLinks = new AppLinks(appLinks.count + 1, LongText.shortened(url, 2_048));
        }
    }

    private static String idOf(JsonNode event) {
        return event.path("requestId").asText();
    }
}
