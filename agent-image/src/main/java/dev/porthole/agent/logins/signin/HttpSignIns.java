package dev.porthole.agent.logins.signin;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.agent.chromium.cdp.CdpSession;
import dev.porthole.agent.page.tabs.PageListener;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.security.mask.TypedSecret;
import dev.porthole.agent.security.mask.TypedValues;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.WebUrl;
import dev.porthole.common.Problem;
import dev.porthole.protocol.SiteCredential;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Answers HTTP authentication. The browser tells of a challenge only for a request that is paused, which costs time and
 * would take challenges from CDP clients. So only the requests to a credential's origins are, and those to a site whose
 * dialog has just been answered. During a sign-in every document is, to stop a {@link StrayPassword}.
 */
public final class HttpSignIns implements PageListener {
    private static final long PATIENCE_MILLIS = 30_000;
    private static final List<String> ANSWERED_TYPES = List.of("Document", "XHR", "Fetch");

    private final Credentials credentials;
    private final SignInTurns turns;
    private final TypedValues masked;
    private final Map<Tab, Listener> ofTabs = new ConcurrentHashMap<>();
    private final CachedPasswords cached = new CachedPasswords(this::listenAnew);

    private record Typed(String origin, String username, String password) {}

    public HttpSignIns(Credentials credentials, SignInTurns turns, TypedValues masked) {
        this.credentials = credentials;
        this.turns = turns;
        this.masked = masked;
        credentials.whenChanged(() -> {
            cached.keepOnly(credentials.all());
            listenAnew();
        });
    }

    private void listenAnew() {
        ofTabs.values().forEach(Listener::listen);
    }

    static boolean isResponse(JsonNode paused) {
        return paused.has("responseStatusCode") || paused.has("responseErrorReason");
    }

    @Override
    public void sessionAttached(Tab tab, CdpSession session) {
        if (session.equals(tab.session())) {
            ofTabs.put(tab, new Listener(tab));
            session.whenEnded(() -> ofTabs.remove(tab));
        }
    }

    /**
     * Has the tab answer with this credential, where several list an origin, and within the turn that its sign-in takes.
     *
     * @param attempt null when that has ended
     */
    void use(Tab tab, @Nullable Attempt attempt) {
        Optional.ofNullable(ofTabs.get(tab)).ifPresent(it -> {
            it.signIn = attempt;
            it.listen();
        });
    }

    private final class Listener {
        private final Tab tab;
        private final CdpSession session;

        /** By the Network domain's id, what each request that is under way comes to: true unless it is challenged again. */
        private final Map<String, CompletableFuture<Boolean>> answered = new ConcurrentHashMap<>();

        private final Map<String, String> networkIds = new ConcurrentHashMap<>();

        private volatile @Nullable Typed typed;
        private volatile @Nullable Attempt signIn;
        private boolean listening;

        Listener(Tab tab) {
            this.tab = tab;
            this.session = tab.session();
            session.on("Fetch.requestPaused", this::paused);
            session.on("Fetch.authRequired", this::challenged);
            session.on("Network.responseReceived", this::ended);
            session.on("Network.loadingFailed", this::ended);
            tab.authenticateWith(this::type);
            listen();
        }

        synchronized void listen() {
            List<ObjectNode> patterns = Stream.concat(
                            credentials.all().stream()
                                    .filter(it -> it.password() != null)
                                    .flatMap(it -> it.origins().all().stream()),
                            Stream.ofNullable(typed).map(Typed::origin))
                    .distinct()
                    .flatMap(origin -> ANSWERED_TYPES.stream()
                            .map(type -> CdpSession.params("urlPattern", origin + "/*", "resourceType", type)))
                    .collect(Collectors.toCollection(ArrayList::new));
            // What is left of a page may still send the old password, or be asked for one.
            cached.takenBack().forEach(origin -> patterns.add(CdpSession.params("urlPattern", origin + "/*")));
            if (signIn != null) {
                patterns.add(CdpSession.params("urlPattern", "*", "resourceType", "Document"));
            }
            if (tab.screensOwnRequests()) {
                return;
            }
            if (!patterns.isEmpty()) {
                session.tell("Fetch.enable", "patterns", patterns, "handleAuthRequests", true);
            } else if (listening) {
                session.tell("Fetch.disable");
            }
            listening = !patterns.isEmpty();
        }

        private void type(String userAndPassword) {
            String[] parts = userAndPassword.split(":", 2);
            String origin = WebUrl.originOf(tab.url());
            masked.byAnyone(new TypedSecret(origin, "http " + origin, parts[1], true, Instant.now()));
            typed = new Typed(origin, parts[0], parts[1]);
            listen();
        }

        private void paused(JsonNode event) {
            if (tab.screensOwnRequests()) {
                return;
            }
            JsonNode id = event.path("requestId");
            String url = event.at("/request/url").asText();
            if (isResponse(event)) {
                if (event.has("responseStatusCode")) {
                    cached.answered(tab, url, event.path("responseStatusCode").asInt());
                }
                // The page of a refusal would fetch its pictures with the password that was refused.
                var _ = cached.forgotten(tab, url, false)
                        .thenRun(() -> session.tell("Fetch.continueRequest", "requestId", id));
            } else if (!stops(event)) {
                networkIds.put(id.asText(), event.path("networkId").asText());
                boolean listed = !credentials.at(WebUrl.originOf(url)).isEmpty();
                var _ = cached.forgotten(
                                tab, url, event.path("resourceType").asText().equals("Document"))
                        .thenAccept(forgotten -> session.tell(
                                "Fetch.continueRequest",
                                "requestId",
                                id,
                                "interceptResponse",
                                listed,
                                "headers",
                                forgotten ? null : Challenge.headersWithNoPassword(event)));
            }
        }

        private boolean stops(JsonNode paused) {
            Attempt own = signIn;
            if (own == null
                    || !own.hasTurn()
                    || !paused.path("resourceType").asText().equals("Document")) {
                return false;
            }
            Optional<String> why = StrayPassword.in(
                    own.credential(),
                    paused.at("/request/url").asText(),
                    paused.at("/request/postData").asText());
            why.ifPresent(it -> {
                own.stop(it);
                session.tell("Fetch.failRequest", "requestId", paused.path("requestId"), "errorReason", "Aborted");
            });
            return why.isPresent();
        }

        private void ended(JsonNode event) {
            String id = event.path("requestId").asText();
            if (tab.screensOwnRequests() && event.has("response")) {
                cached.answered(
                        tab,
                        event.at("/response/url").asText(),
                        event.at("/response/status").asInt());
            }
            if (networkIds.values().removeIf(id::equals)) {
                Optional.ofNullable(answered.remove(id))
                        .ifPresent(it -> it.complete(!Set.of(401, 403)
                                .contains(event.at("/response/status").asInt())));
                if (typed != null && event.path("type").asText().equals("Document")) {
                    typed = null;
                    listen();
                }
            }
        }

        private void challenged(JsonNode event) {
            String request = event.path("requestId").asText();
            JsonNode challenge = event.path("authChallenge");
            String origin = WebUrl.originOf(challenge.path("origin").asText());
            CompletableFuture<Boolean> accepted = new CompletableFuture<>();
            CompletableFuture<Boolean> earlier =
                    answered.putIfAbsent(networkIds.getOrDefault(request, request), accepted);
            Typed byHand = typed;
            Attempt own = signIn;
            List<SiteCredential> fitting = credentials.at(origin).stream()
                    .filter(it -> it.password() != null
                            && (own == null || it.name().equals(own.credential().name())))
                    .toList();
            boolean asset = !ANSWERED_TYPES.contains(event.path("resourceType").asText());
            boolean frame = event.path("resourceType").asText().equals("Document")
                    && !event.path("frameId").asText().equals(tab.id());
            // The browser's own prompt for a part of a page would keep that page from ever loading.
            String refusal = asset || (frame && cached.takenBack().contains(origin)) ? "CancelAuth" : "Default";
            Runnable decline = () -> respond(request, Map.of("response", refusal));
            if (earlier != null) {
                earlier.complete(false);
                decline.run();
            } else if (asset && Objects.equals(tab.state().now().status(), 403)) {
                // The page of a refusal must not use up another try.
                decline.run();
            } else if (!challenge.path("source").asText().equals("Server")) {
                decline.run();
            } else if (!cached.forgotten(tab, origin, false).getNow(true)) {
                // The request has an empty header, which would go out in place of any answer.
                decline.run();
            } else if (byHand != null && byHand.origin.equals(origin)) {
                answer(request, byHand.username, byHand.password);
            } else if (fitting.size() == 1 && challenge.path("scheme").asText().matches("(?i)basic|digest")) {
                Challenge asked = Challenge.of(tab, event);
                Thread.startVirtualThread(() -> answerWith(fitting.getFirst(), own, asked, request, accepted, decline));
            } else {
                decline.run();
            }
        }

        private void answerWith(
                SiteCredential credential,
                @Nullable Attempt own,
                Challenge asked,
                String request,
                CompletableFuture<Boolean> accepted,
                Runnable decline) {
            Deadline deadline = Deadline.inMillis(PATIENCE_MILLIS);
            Attempt attempt = own == null ? new Attempt(credential, turns, deadline) : own;
            try {
                if (!attempt.maySendByHttp()) {
                    decline.run();
                    return;
                }
                cached.given(asked, credential);
                answer(request, requireNonNullElse(credential.username(), ""), requireNonNull(credential.password()));
                attempt.judgedByHttp(deadline.await(accepted, "the site to answer"));
                // It may have changed while this request waited for its turn.
                cached.keepOnly(credentials.all());
            } catch (Problem e) {
                decline.run();
            } finally {
                if (own == null) {
                    attempt.end();
                }
            }
        }

        private void answer(String request, String username, String password) {
            respond(request, Map.of("response", "ProvideCredentials", "username", username, "password", password));
        }

        private void respond(String request, Map<String, String> response) {
            session.tell("Fetch.continueWithAuth", "requestId", request, "authChallengeResponse", response);
        }
    }
}
