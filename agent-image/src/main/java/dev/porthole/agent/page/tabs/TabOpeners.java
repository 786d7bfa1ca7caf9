package dev.porthole.agent.page.tabs;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.chromium.cdp.CdpSession;
import dev.porthole.agent.support.Deadline;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which tab opened a new one. The browser names no opener for a link that was opened with Control or the middle button. */
final class TabOpeners implements PageListener {
    private static final long PATIENCE_MILLIS = 3_000;
    private static final int REMEMBERED = 32;

    private record Request(String tabId, String url, Deadline until) {}

    private final Deque<Request> requests = new ArrayDeque<>();

    @Override
    public void sessionAttached(Tab tab, CdpSession session) {
        session.on("Page.frameRequestedNavigation", event -> {
            if (Set.of("newTab", "newWindow").contains(event.path("disposition").asText())) {
                note(new Request(tab.id(), event.path("url").asText(), Deadline.inMillis(PATIENCE_MILLIS)));
            }
        });
    }

    /** Whether one of the agent's tabs has just asked for this very page. */
    synchronized boolean expects(JsonNode target) {
        return requests.stream()
                .anyMatch(it ->
                        !it.until.passed() && it.url.equals(target.path("url").asText()));
    }

    synchronized @Nullable String of(JsonNode target) {
        String named = target.has("openerId") ? target.path("openerId").asText() : null;
        String url = target.path("url").asText();
        requests.removeIf(request -> request.until.passed());
        Optional<Request> asked = requests.stream()
                .filter(request ->
                        named == null ? url.isEmpty() || url.equals(request.url) : named.equals(request.tabId))
                .findFirst();
        asked.ifPresent(requests::remove);
        return asked.map(Request::tabId).orElse(named);
    }

    private synchronized void note(Request request) {
        requests.addLast(request);
        if (requests.size() > REMEMBERED) {
            requests.removeFirst();
        }
    }
}
