package dev.porthole.agent.logins;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.chromium.cdp.CdpSession;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.protocol.Passkey;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The passkeys that a browser's tabs can use: those of the login state, and one that a sign-in lends to a tab. A tab
 * that has any gets a virtual authenticator.
 */
public final class Passkeys {
    /**
     * With no window to ask in, a request that no authenticator answers would wait for minutes. A virtual one, ours or a
     * CDP client's, answers at once.
     */
    private static final String DECLINE_UNANSWERED = """
            for (const name of globalThis.CredentialsContainer ? ['get', 'create'] : []) {
              CredentialsContainer.prototype[name] = new Proxy(CredentialsContainer.prototype[name], {
                apply(ask, container, [options]) {
                  if (!options?.publicKey || options.mediation === 'conditional') return ask.call(container, options);
                  const declining = new AbortController();
                  setTimeout(() => declining.abort(new DOMException('The request was declined.', 'NotAllowedError')), 1500);
                  const signal = AbortSignal.any([declining.signal, ...(options.signal ? [options.signal] : [])]);
                  return ask.call(container, { ...options, signal });
                },
              });
            }""";

    /** CDP takes a count of 31 bits, which the seconds since 1970 outgrow in 2038. */
    private static final long COUNT_FROM = Instant.parse("2026-01-01T00:00:00Z").getEpochSecond();

    private final Map<String, Passkey> kept = new LinkedHashMap<>();
    private final Map<Tab, Authenticator> ofTabs = new HashMap<>();

    /** Its commands are sent in order, and nobody waits for them. */
    private final class Authenticator {
        private final CdpSession session;
        private CompletableFuture<Optional<String>> id = CompletableFuture.completedFuture(Optional.empty());
        private @Nullable Passkey lent;
        private List<Passkey> given = List.of();

        Authenticator(CdpSession session) {
            this.session = session;
        }

        void update() {
            List<Passkey> wanted = Stream.concat(kept.values().stream(), Stream.ofNullable(lent))
                    .toList();
            if (!wanted.equals(given)) {
                given = wanted;
                id = id.thenCompose(had -> fill(had, wanted)).exceptionally(tabHasGone -> Optional.empty());
            }
        }

        private CompletableFuture<Optional<String>> fill(Optional<String> had, List<Passkey> wanted) {
            had.ifPresent(it -> session.tell("WebAuthn.removeVirtualAuthenticator", "authenticatorId", it));
            if (wanted.isEmpty()) {
                return CompletableFuture.completedFuture(Optional.empty());
            }
            session.tell("WebAuthn.enable", "enableUI", false);
            return session.send(
                            "WebAuthn.addVirtualAuthenticator",
                            "options",
                            Map.of(
                                    "protocol",
                                    "ctap2",
                                    "transport",
                                    "internal",
                                    "hasResidentKey",
                                    true,
                                    "hasUserVerification",
                                    true,
                                    "isUserVerified",
                                    true))
                    .thenApply(made -> {
                        String added = made.path("authenticatorId").asText();
                        wanted.forEach(it -> session.tell(
                                "WebAuthn.addCredential", "authenticatorId", added, "credential", toCdp(it)));
                        return Optional.of(added);
                    });
        }
    }

    synchronized void follow(Tab tab, CdpSession session, boolean declining) {
        if (declining) {
            session.tell("Page.addScriptToEvaluateOnNewDocument", "source", DECLINE_UNANSWERED);
        }
        if (!session.equals(tab.session())) {
            return;
        }
        Authenticator authenticator = new Authenticator(session);
        ofTabs.put(tab, authenticator);
        session.whenEnded(() -> forget(tab));
        session.on("WebAuthn.credentialAsserted", event -> counted(event.path("credential")));
        session.on("WebAuthn.credentialAdded", event -> added(event.path("credential")));
        authenticator.update();
    }

    /** @param passkey null takes it back. It never becomes part of the login state. */
    public synchronized void lend(Tab tab, @Nullable Passkey passkey) {
        Authenticator authenticator = ofTabs.get(tab);
        if (authenticator != null) {
            // A site may refuse a count that has not grown, and sessions share no counter but the clock.
            authenticator.lent = passkey == null
                    ? null
                    : passkey.withCount(
                            Math.max(passkey.signCount(), Instant.now().getEpochSecond() - COUNT_FROM));
            authenticator.update();
        }
    }

    synchronized List<Passkey> all() {
        return List.copyOf(kept.values());
    }

    synchronized void put(List<Passkey> passkeys, boolean replacing) {
        if (replacing) {
            kept.clear();
        }
        passkeys.forEach(it -> kept.put(it.id(), it));
        ofTabs.values().forEach(Authenticator::update);
    }

    /** A CDP client that leaves takes every virtual authenticator with it. */
    synchronized void giveAgain() {
        ofTabs.values().forEach(authenticator -> {
            authenticator.given = List.of();
            authenticator.update();
        });
    }

    private synchronized void forget(Tab tab) {
        ofTabs.remove(tab);
    }

    private synchronized void counted(JsonNode used) {
        kept.computeIfPresent(
                urlSafe(used.path("credentialId")),
                (_, it) -> it.withCount(used.path("signCount").asLong()));
        ofTabs.values().forEach(Authenticator::update);
    }

    /** A site that has registered a passkey may ask for nothing else from then on. */
    private synchronized void added(JsonNode made) {
        if (!kept.isEmpty() && made.hasNonNull("rpId")) {
            put(
                    List.of(new Passkey(
                            urlSafe(made.path("credentialId")),
                            made.path("rpId").asText(),
                            made.hasNonNull("userHandle") ? urlSafe(made.path("userHandle")) : "AA",
                            urlSafe(made.path("privateKey")),
                            null,
                            made.path("signCount").asLong())),
                    false);
        }
    }

    private static Map<String, Object> toCdp(Passkey passkey) {
        return Map.of(
                "credentialId",
                standard(passkey.id()),
                "isResidentCredential",
                true,
                "rpId",
                passkey.rpId(),
                "privateKey",
                standard(passkey.privateKey()),
                "userHandle",
                standard(passkey.userHandle()),
                "signCount",
                passkey.signCount());
    }

    private static String standard(String urlSafe) {
        return Base64.getEncoder().encodeToString(Base64.getUrlDecoder().decode(urlSafe));
    }

    private static String urlSafe(JsonNode standard) {
        return Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString(Base64.getDecoder().decode(standard.asText()));
    }
}
