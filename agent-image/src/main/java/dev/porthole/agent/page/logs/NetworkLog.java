package dev.porthole.agent.page.logs;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.chromium.cdp.CdpSession;
import dev.porthole.agent.page.tabs.NavigableUrls;
import dev.porthole.agent.page.tabs.PageListener;
import dev.porthole.agent.page.tabs.ProfileLane;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.security.mask.Mask;
import dev.porthole.agent.support.schema.Doc;
import dev.porthole.agent.support.schema.LongText;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The requests of each lane's pages. One is listed when it is sent, and filled in as its answer comes. */
public final class NetworkLog implements PageListener {
    private static final int MAX_WORD_CHARS = 100;
    private static final int MAX_ERROR_CHARS = 300;
    /** As Chromium calls it, where it does report such a request. */
    private static final String CUT_OFF = "net::ERR_ABORTED";

    /** One request. Each step of a redirect is its own. */
    public record BrowserNetworkRequest(
            String url,
            String method,

            @Doc("Null until the server has answered.") @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            Integer status,

            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            String mimeType,

            @Doc("Bytes received, with the headers. Null until the request has ended.")
            @JsonInclude(JsonInclude.Include.ALWAYS)
            @Nullable
            Long responseSize,

            @Doc("Milliseconds. Null until the request has ended.") @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            Long duration,

            Instant timestamp,

            @Doc("Why it failed, such as net::ERR_CONNECTION_REFUSED, or egress-denied with the rule.") @Nullable
            String error,

            String tabId) {}

    private static final class Exchange {
        final String tabId;
        final Requester requester;
        final String url;
        final String method;
        final Instant timestamp = Instant.now();
        double began;
        String protocol = "";
        String sentHeaders = "";
        String receivedHeaders = "";

        @Nullable
        Integer status;

        @Nullable
        String mimeType;

        @Nullable
        Long size;

        @Nullable
        Long duration;

        @Nullable
        String error;

        Exchange(String tabId, Requester requester, String url, String method, double began) {
            this.tabId = tabId;
            this.requester = requester;
            this.url = LongText.shortened(url, LaneLog.MAX_URL_CHARS);
            this.method = LongText.shortened(method, MAX_WORD_CHARS);
            this.began = began;
        }

        void answered(JsonNode response) {
            status = response.path("status").asInt();
            mimeType = LongText.shortened(response.path("mimeType").asText(), MAX_WORD_CHARS);
            size = response.path("encodedDataLength").asLong();
            protocol = LongText.shortened(response.path("protocol").asText(), MAX_WORD_CHARS);
            receivedHeaders = Har.headersOf(response);
        }

        void ended(JsonNode event) {
            duration = began == 0
                    ? 0
                    : Math.max(0, Math.round((event.path("timestamp").asDouble() - began) * 1_000));
            size = event.path("encodedDataLength").asLong(requireNonNullElse(size, 0L));
        }

        /** For an end that the browser gives no time for. */
        void endedNow() {
            if (duration == null) {
                duration =
                        Math.max(0, Duration.between(timestamp, Instant.now()).toMillis());
            }
        }

        BrowserNetworkRequest view() {
            return new BrowserNetworkRequest(
                    url, method, status, mimeType, duration == null ? null : size, duration, timestamp, error, tabId);
        }
    }

    public interface Listener {
        void requestFailed(String lane, String url, String error);
    }

    private final Listener listener;
    private final LaneLog<Exchange> log = new LaneLog<>();

    /** One map for all sessions, since a cross-site frame's own request begins in its parent's and ends in its own. */
    private final LinkedHashMap<String, Exchange> open = new LinkedHashMap<>();

    public NetworkLog(Listener listener) {
        this.listener = listener;
    }

    @Override
    public void sessionAttached(Tab tab, CdpSession session) {
        followRequests(tab, session);
        session.on("Page.frameNavigated", event -> cutOff(tab, it -> it.isReplacedBy(event.path("frame"))));
        session.on("Page.frameDetached", event -> {
            if (!event.path("reason").asText().equals("swap")) {
                cutOff(tab, it -> it.frameId().equals(event.path("frameId").asText()));
            }
        });
        if (session.equals(tab.session())) {
            session.on("Inspector.targetCrashed", event -> cutOff(tab, _ -> true));
            session.whenEnded(() -> cutOff(tab, _ -> true));
        }
    }

    /** The request for a worker's script begins in its page's session, and ends in its own. */
    @Override
    public void workerAttached(Tab tab, CdpSession session) {
        followRequests(tab, session);
    }

    private void followRequests(Tab tab, CdpSession session) {
        session.whenEnded(() -> cutOff(tab, it -> it.endsWith(session)));
        session.on("Network.requestWillBeSent", event -> sent(tab, session, event));
        session.on("Network.responseReceivedExtraInfo", event -> headersCame(tab, event));
        session.on("Network.responseReceived", event -> answered(tab, event));
        session.on("Network.loadingFinished", event -> ended(tab, event));
        session.on("Network.loadingFailed", event -> ended(tab, event));
        // A WebSocket is listed as its handshake.
        session.on(
                "Network.webSocketCreated",
                event -> begin(tab, session, event, event.path("url").asText(), "GET"));
        session.on("Network.webSocketWillSendHandshakeRequest", event -> handshakeSent(tab, event));
        session.on("Network.webSocketHandshakeResponseReceived", event -> {
            answered(tab, event);
            ended(tab, event);
        });
        session.on("Network.webSocketFrameError", event -> ended(tab, event));
    }

    public synchronized List<BrowserNetworkRequest> last(
            int limit, Predicate<ProfileLane> inLane, @Nullable String urlPattern) {
        return log
                .last(
                        limit,
                        inLane,
                        exchange -> urlPattern == null
                                || NavigableUrls.matches(
                                        Mask.current().apply(exchange.url, exchange.timestamp), urlPattern))
                .stream()
                .map(Exchange::view)
                .toList();
    }

    private synchronized void sent(Tab tab, CdpSession session, JsonNode event) {
        Exchange redirected = open.remove(key(tab, event));
        if (redirected != null && event.has("redirectResponse")) {
            redirected.answered(event.path("redirectResponse"));
            redirected.ended(event);
        }
        begin(
                tab,
                session,
                event,
                event.at("/request/url").asText(),
                event.at("/request/method").asText());
    }

    private synchronized void begin(Tab tab, CdpSession session, JsonNode event, String url, String method) {
        ProfileLane lane = tab.profileLane();
        if (lane == null || url.startsWith("data:")) {
            return;
        }
        Exchange exchange = new Exchange(
                tab.id(),
                Requester.of(session, event),
                url,
                method,
                event.path("timestamp").asDouble());
        exchange.sentHeaders = Har.headersOf(event.path("request"));
        log.add(lane, exchange, exchange.url.length() + exchange.sentHeaders.length() + 2 * MAX_WORD_CHARS);
        open.put(key(tab, event), exchange);
        if (open.size() > LaneLog.MAX_ENTRIES) {
            open.pollFirstEntry();
        }
    }

    public synchronized List<Har.Exchange> detailed(Predicate<ProfileLane> inLane) {
        return log.last(Integer.MAX_VALUE, inLane, _ -> true).stream()
                .map(it -> new Har.Exchange(it.view(), it.protocol, it.sentHeaders, it.receivedHeaders))
                .toList();
    }

    private synchronized void answered(Tab tab, JsonNode event) {
        Exchange exchange = open.get(key(tab, event));
        if (exchange != null) {
            exchange.answered(event.path("response"));
        }
    }

    private synchronized void ended(Tab tab, JsonNode event) {
        Exchange exchange = open.remove(key(tab, event));
        if (exchange != null) {
            exchange.ended(event);
            String error =
                    event.path("errorText").asText(event.path("errorMessage").asText());
            exchange.error = error.isEmpty()
                    ? null
                    : tab.failures().explain(exchange.url, LongText.shortened(error, MAX_ERROR_CHARS));
            if (exchange.error != null) {
                listener.requestFailed(requireNonNullElse(tab.lane(), ""), exchange.url, exchange.error);
            }
        }
    }

    /** A shared worker belongs to no tab, so this is all that is heard of its script. */
    private synchronized void headersCame(Tab tab, JsonNode event) {
        Exchange exchange = open.get(key(tab, event));
        if (exchange != null && exchange.requester.startsWorker()) {
            exchange.status = event.path("statusCode").asInt();
            exchange.endedNow();
        }
    }

    /** One that was answered keeps its status and gets no error: its page may just not have read the body. */
    private synchronized void cutOff(Tab tab, Predicate<Requester> gone) {
        open.values().removeIf(exchange -> {
            boolean cut = exchange.tabId.equals(tab.id()) && gone.test(exchange.requester);
            if (cut) {
                exchange.endedNow();
                exchange.error = exchange.status == null ? CUT_OFF : null;
            }
            return cut;
        });
    }

    private synchronized void handshakeSent(Tab tab, JsonNode event) {
        Exchange exchange = open.get(key(tab, event));
        if (exchange != null) {
            exchange.began = event.path("timestamp").asDouble();
        }
    }

    private static String key(Tab tab, JsonNode event) {
        return tab.id() + event.path("requestId").asText();
    }
}
