package dev.porthole.operator.gateway.routes;

import static java.util.Objects.requireNonNullElse;

import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.api.Condition;
import dev.porthole.operator.api.SessionSpec;
import dev.porthole.operator.api.SessionStatus;
import dev.porthole.operator.gateway.tokens.TokenMessages;
import dev.porthole.protocol.Scope;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A session as the gateway's routes show it. The token and the URLs are those that the caller's right gives. */
record SessionSummary(
        String name,
        String namespace,
        String createdAt,
        @Nullable String expiresAt,
        SessionStatus.Phase phase,
        @Nullable String reason,
        @Nullable String message,
        boolean humanNeeded,
        @Nullable String instruction,
        SessionStatus.@Nullable Endpoints endpoints,
        SessionSpec spec,
        @Nullable String token,
        @Nullable String apiUrl,
        @Nullable String cdpUrl,
        @Nullable String viewUrl,
        @Nullable String agentToken,
        @Nullable String mcpUrl,
        @Nullable String tokenId,
        @Nullable Instant tokenExpiresAt) {

    static SessionSummary of(BrowserSession session, TokenMessages.@Nullable Issued issued) {
        SessionStatus status = session.status();
        Optional<Condition> ready = Condition.find(status.conditions(), Condition.READY);
        Optional<Condition> handoff =
                Condition.find(status.conditions(), Condition.HUMAN_NEEDED).filter(Condition::holds);
        Optional<TokenMessages.Issued> tokens = Optional.ofNullable(issued);
        Optional<SessionStatus.Endpoints> urls = tokens.map(_ -> status.endpoints());
        Function<Scope, Optional<String>> token =
                scope -> tokens.map(it -> it.tokens().get(scope));
        return new SessionSummary(
                session.getMetadata().getName(),
                session.getMetadata().getNamespace(),
                session.getMetadata().getCreationTimestamp(),
                status.expiresAt(),
                requireNonNullElse(status.phase(), SessionStatus.Phase.PENDING),
                ready.map(Condition::reason).orElse(null),
                ready.map(Condition::message).orElse(null),
                handoff.isPresent(),
                handoff.map(Condition::message).orElse(null),
                status.endpoints(),
                session.spec(),
                token.apply(Scope.FULL).orElse(null),
                urls.map(SessionStatus.Endpoints::api).orElse(null),
                token.apply(Scope.FULL)
                        .flatMap(full -> urls.map(it -> it.cdp() + "?token=" + full))
                        .orElse(null),
                token.apply(Scope.CONTROL)
                        .flatMap(control -> urls.map(it -> it.view() + "#token=" + control))
                        .orElse(null),
                token.apply(Scope.AGENT).orElse(null),
                token.apply(Scope.AGENT)
                        .flatMap(_ -> urls.map(it -> it.api() + "/mcp"))
                        .orElse(null),
                tokens.map(TokenMessages.Issued::id).orElse(null),
                tokens.map(TokenMessages.Issued::expiresAt).orElse(null));
    }
}
