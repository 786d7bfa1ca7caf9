package dev.porthole.agent.logins.signin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.porthole.agent.chromium.cdp.CdpSession;
import dev.porthole.agent.chromium.cdp.HiddenPage;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.WebUrl;
import dev.porthole.common.Problem;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/**
 * A request that a site has challenged, and the part of the browser's cache of passwords that its answer goes into.
 *
 * @param top the origin of the tab's page, by which the browser divides that cache
 * @param framed whether a frame made it, which has a part of its own
 */
record Challenge(
        CdpSession browser, String context, String top, boolean framed, String realm, String method, String url) {
    private static final long MILLIS = 10_000;

    /** @param event a {@code Fetch.authRequired} */
    static Challenge of(Tab tab, JsonNode event) {
        String url = event.at("/request/url").asText();
        boolean framed = !event.path("frameId").asText().equals(tab.id());
        boolean navigation = !framed && event.path("resourceType").asText().equals("Document");
        return new Challenge(
                tab.browser(),
                tab.contextId(),
                WebUrl.originOf(navigation ? url : tab.url()),
                framed,
                event.at("/authChallenge/realm").asText(),
                event.at("/request/method").asText(),
                url);
    }

    /** A header that is set this way goes out in place of the one from the browser's cache. */
    static List<Map<String, String>> headersWithNoPassword(JsonNode paused) {
        return Stream.concat(
                        paused.at("/request/headers").properties().stream()
                                .filter(it -> !it.getKey().equalsIgnoreCase("Authorization"))
                                .map(it -> Map.of(
                                        "name",
                                        it.getKey(),
                                        "value",
                                        it.getValue().asText())),
                        Stream.of(Map.of("name", "Authorization", "value", "")))
                .toList();
    }

    String origin() {
        return WebUrl.originOf(url);
    }

    /** Equal for two challenges whose answers take the same place in the cache. */
    List<Object> place() {
        return List.of(browser, context, top, framed && !top.equals(origin()), origin(), realm);
    }

    /**
     * Makes the browser forget the answer. No command does that, and the browser drops a password only when it gets 401
     * for it. So a hidden page asks again with an empty header, which costs the account no try.
     *
     * @return false when the site did not answer that with 401
     */
    boolean evict() {
        Deadline deadline = Deadline.inMillis(MILLIS);
        try (HiddenPage page = openHidden(deadline)) {
            return askAgain(page.session(), deadline);
        } catch (Problem e) {
            // The cache ends with its browser.
            return !browser.isOpen();
        }
    }

    private HiddenPage openHidden(Deadline deadline) {
        // The browser's own context is not among these, and may not be named.
        boolean made = browser.call(deadline, "Target.getBrowserContexts")
                .path("browserContextIds")
                .valueStream()
                .anyMatch(id -> id.asText().equals(context));
        return HiddenPage.open(browser, made ? context : null, deadline);
    }

    private boolean isForSite(JsonNode event) {
        return WebUrl.originOf(event.at("/request/url").asText()).equals(origin());
    }

    /** Makes the request from a page at {@code top}, as it was made before. */
    private String askingScript() {
        TextNode quoted = TextNode.valueOf(url);
        return framed
                ? "(document.documentElement ?? document).appendChild(document.createElement('iframe')).src = " + quoted
                : "void fetch(" + quoted + ", {mode: 'no-cors', credentials: 'include'})";
    }

    private boolean askAgain(CdpSession page, Deadline deadline) {
        CompletableFuture<Boolean> challenged = new CompletableFuture<>();
        page.on("Fetch.authRequired", event -> challenged.complete(isForSite(event)));
        page.on("Fetch.requestPaused", event -> {
            JsonNode id = event.path("requestId");
            // spotless:off
            if (!HttpSignIns.isResponse(event)) {
                page.tell("Fetch.continueRequest", "requestId", id, "method", isForSite(event) ? method : null,
                        "headers", headersWithNoPassword(event), "interceptResponse", true);
            } else if (isForSite(event) || event.has("responseErrorReason")) {
                challenged.complete(false);
            } else {
                // As text, it runs nothing. A page that the agent made up would not be let into a private network.
                page.tell("Fetch.continueResponse", "requestId", id, "responseCode", 200,
                        "responseHeaders", List.of(Map.of("name", "Content-Type", "value", "text/plain"),
                                Map.of("name", "X-Content-Type-Options", "value", "nosniff")));
            }
            // spotless:on
        });
        page.tell("Network.enable");
        page.tell("Network.setBypassServiceWorker", "bypass", true);
        page.tell("Network.setCacheDisabled", "cacheDisabled", true);
        page.call(deadline, "Fetch.enable", "handleAuthRequests", true);
        if (top.equals(origin())) {
            page.tell("Page.navigate", "url", url);
        } else {
            page.call(deadline, "Page.navigate", "url", top + "/robots.txt");
            page.tell("Runtime.evaluate", "expression", askingScript());
        }
        return deadline.await(challenged, "the site to ask for a password");
    }
}
