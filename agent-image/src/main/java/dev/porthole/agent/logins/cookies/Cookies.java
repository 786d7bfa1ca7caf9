package dev.porthole.agent.logins.cookies;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.agent.chromium.cdp.CdpException;
import dev.porthole.agent.chromium.cdp.CdpSession;
import dev.porthole.agent.page.tabs.NavigableUrls;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.WebUrl;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and changes cookies through the browser itself, so no page need answer. */
public record Cookies(CdpSession browser, Deadline deadline) {

    /** How many Chromium keeps of one site's cookies, and of all, once there have been over 180 or 3,300. */
    private static final int KEPT_OF_A_SITE = 150;

    private static final int KEPT_IN_ALL = 3_000;

    /** All of them, or those that a request to the URL would carry. */
    public List<BrowserCookie> list(@Nullable String url) {
        WebUrl target = url == null
                ? null
                : parse(url)
                        .orElseThrow(() -> ProblemKind.INVALID_REQUEST.because(
                                "Field 'url' must be an absolute http or https URL."));
        return stored().map(BrowserCookie::of)
                .filter(cookie -> target == null || cookie.basics().isSentTo(target))
                .toList();
    }

    /** Sets every cookie that can be set, and then names the others. */
    public void set(List<BrowserCookieInput> cookies) {
        Map<Integer, String> refused = trySet(cookies);
        if (!refused.isEmpty()) {
            throw ProblemKind.INVALID_REQUEST.because((cookies.size() - refused.size()) + " of " + cookies.size()
                    + " cookies were set. Not set: "
                    + Problem.listing(refused.entrySet().stream()
                            .map(it -> "cookies[" + it.getKey() + "] '"
                                    + cookies.get(it.getKey()).name() + "' (" + it.getValue() + ")")
                            .toList()));
        }
    }

    /**
     * Gives the reason for each cookie that was not set, by its index. The browser refuses a whole list for one bad
     * cookie, and then each is sent alone. It drops some without a word, so all are looked for afterwards.
     */
    public Map<Integer, String> trySet(List<BrowserCookieInput> cookies) {
        Map<Integer, String> refused = new TreeMap<>();
        try {
            browser.call(
                    deadline,
                    "Storage.setCookies",
                    "cookies",
                    cookies.stream().map(BrowserCookieInput::toCdp).toList());
        } catch (CdpException oneIsBad) {
            refused.putAll(setEach(cookies));
        }
        Map<String, List<CookieBasics>> held =
                stored().map(CookieBasics::of).collect(Collectors.groupingBy(CookieBasics::name));
        Map<String, Long> perSite = held.values().stream()
                .flatMap(List::stream)
                .collect(Collectors.groupingBy(it -> siteOf(CookieBasics.hostOf(it.domain())), Collectors.counting()));
        Set<String> later = new HashSet<>();
        for (int i = cookies.size() - 1; i >= 0; i--) {
            BrowserCookieInput cookie = cookies.get(i);
            String host = hostOf(cookie);
            boolean replaced = !refused.containsKey(i)
                    && !later.add(cookie.name() + ";" + host + ";" + requireNonNullElse(cookie.path(), "/"));
            boolean kept = held.getOrDefault(cookie.name(), List.of()).stream()
                    .anyMatch(it -> it.value().equals(cookie.value())
                            && CookieBasics.hostOf(it.domain()).equals(host));
            if (!kept && !replaced && !cookie.hasExpired()) {
                refused.putIfAbsent(i, whyDropped(cookie, host, perSite));
            }
        }
        return refused;
    }

    private static String whyDropped(BrowserCookieInput cookie, String host, Map<String, Long> perSite) {
        if (cookie.sameSite() == BrowserCookie.SameSite.NONE && !Boolean.TRUE.equals(cookie.secure())) {
            return "The browser did not keep it; SameSite None needs secure";
        }
        if (perSite.getOrDefault(siteOf(host), 0L) >= KEPT_OF_A_SITE) {
            return "The browser keeps at most 180 cookies of one site, and then drops the oldest";
        }
        return perSite.values().stream().mapToLong(Long::longValue).sum() >= KEPT_IN_ALL
                ? "The browser keeps at most 3,300 cookies, and then drops the oldest"
                : "The browser did not keep it, and does not say why";
    }

    /** The last two labels, which is near enough to pick a message by. */
    private static String siteOf(String host) {
        return host.substring(host.lastIndexOf('.', host.lastIndexOf('.') - 1) + 1);
    }

    private Map<Integer, String> setEach(List<BrowserCookieInput> cookies) {
        List<CompletableFuture<JsonNode>> answers = cookies.stream()
                .map(cookie -> browser.send("Storage.setCookies", "cookies", List.of(cookie.toCdp())))
                .toList();
        Map<Integer, String> refused = new TreeMap<>();
        for (int i = 0; i < cookies.size(); i++) {
            try {
                deadline.await(answers.get(i), "the browser to set the cookies");
            } catch (CdpException e) {
                refused.put(i, e.reason());
            }
        }
        return refused;
    }

    /** Removes those that match, by setting them again with an expiry in the past. */
    public void delete(@Nullable String name, @Nullable String domain) {
        if (name == null && domain == null) {
            browser.call(deadline, "Storage.clearCookies");
            return;
        }
        List<ObjectNode> expired = stored().filter(
                        it -> name == null || it.path("name").asText().equals(name))
                .filter(it -> domain == null
                        || CookieBasics.hostOf(it.path("domain").asText()).equals(CookieBasics.hostOf(domain)))
                .map(it -> ((ObjectNode) it)
                        .retain(
                                "name",
                                "value",
                                "domain",
                                "path",
                                "secure",
                                "httpOnly",
                                "sameSite",
                                "partitionKey",
                                "sourceScheme",
                                "sourcePort")
                        .put("expires", 1))
                .toList();
        browser.call(deadline, "Storage.setCookies", "cookies", expired);
    }

    /** As CDP gives them. */
    public Stream<JsonNode> stored() {
        return browser.call(deadline, "Storage.getCookies").path("cookies").valueStream();
    }

    private static String hostOf(BrowserCookieInput cookie) {
        return CookieBasics.hostOf(
                cookie.domain() != null
                        ? cookie.domain()
                        : parse(requireNonNullElse(cookie.url(), ""))
                                .map(WebUrl::host)
                                .orElse(""));
    }

    private static Optional<WebUrl> parse(String url) {
        return NavigableUrls.isWeb(url) ? WebUrl.parse(url) : Optional.empty();
    }
}
