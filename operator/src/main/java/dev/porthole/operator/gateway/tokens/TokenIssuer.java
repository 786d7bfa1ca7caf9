package dev.porthole.operator.gateway.tokens;

import dev.porthole.common.ProblemKind;
import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.api.Reason;
import dev.porthole.operator.api.SessionStatus;
import dev.porthole.operator.gateway.callers.Caller;
import dev.porthole.operator.gateway.callers.CallerReviews;
import dev.porthole.operator.gateway.callers.Proof;
import dev.porthole.operator.gateway.callers.Right;
import dev.porthole.operator.gateway.directory.SessionKey;
import dev.porthole.operator.kube.Labels;
import dev.porthole.operator.kube.Names;
import dev.porthole.operator.kube.SessionKeys;
import dev.porthole.protocol.Grant;
import dev.porthole.protocol.Scope;
import dev.porthole.protocol.SessionId;
import dev.porthole.protocol.Tokens;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Makes and checks sessions' tokens. It believes nothing that a gateway says of a caller, and asks the API server itself. */
record TokenIssuer(CallerReviews callers, SessionKeys.Source sessions, Clock clock) {
    /** A gateway asks for a new session's token while the session is being made. */
    private static final Duration FIRST_TOKEN = Duration.ofSeconds(3);

    TokenMessages.Issued issue(TokenMessages.Issue request, String source) throws InterruptedException {
        if (request.proof() == null) {
            throw ProblemKind.UNAUTHORIZED.because("The message does not say who asks.");
        }
        Caller caller = callers.identify(request.proof(), source);
        SessionKey key =
                new SessionKey(request.session().namespace(), request.session().name());
        if (!callers.mayUse(caller, key, request.right())) {
            throw request.right().refusedTo(caller, key.namespace());
        }
        SessionKeys keys = keysOf(request.session());
        Set<Scope> scopes = scopesOf(request, caller, keys.session());
        if (scopes.isEmpty()) {
            throw ProblemKind.FORBIDDEN.because(caller.name() + " may not connect to session " + key + ".");
        }
        Tokens tokens = keys.tokens();
        Instant now = clock.instant().truncatedTo(ChronoUnit.MILLIS);
        Instant latest = now.plus(TokenMessages.LONGEST_LIFE);
        // An id that is too old, or from before a new token for the session, gives way to a new one.
        String id = Optional.ofNullable(request.tokenId())
                .filter(it -> tokens.endOf(it).filter(now::isBefore).isPresent()
                        && !keys.session().status().revoked().contains(it))
                .orElseGet(() -> tokens.newId(latest));
        // No token outlasts its id, until whose end a revocation is kept.
        Instant expiresAt = request.ttlSeconds() == null
                ? null
                : Collections.min(List.of(
                        now.plusSeconds(Math.clamp(request.ttlSeconds(), 1, TokenMessages.LONGEST_LIFE.toSeconds())),
                        tokens.endOf(id).orElseThrow()));
        return new TokenMessages.Issued(
                id,
                expiresAt,
                scopes.stream()
                        .collect(Collectors.toMap(
                                scope -> scope,
                                scope -> tokens.mint(
                                        Grant.of(scope, null, expiresAt, null).identified(id, caller.name())))));
    }

    /** For a caller who has the right that it asks by. None when this session or this proof is not for that. */
    private Set<Scope> scopesOf(TokenMessages.Issue request, Caller caller, BrowserSession session) {
        boolean maker = Labels.annotation(session, Labels.CREATED_BY).equals(Optional.of(caller.name()));
        boolean fits = request.ttlSeconds() != null || (maker && Labels.isOneShot(session));
        if (!fits
                || (caller.proof().kind() == Proof.Kind.OAUTH
                        && (request.right() != Right.MCP
                                || !caller.proof()
                                        .namespace()
                                        .equals(request.session().namespace())))) {
            return Set.of();
        }
        return switch (request.right()) {
            case CONNECT ->
                maker || callers.mayUse(caller, SessionKey.of(session), Right.GET)
                        ? Set.of(Scope.FULL, Scope.AGENT, Scope.CONTROL)
                        : Set.of();
            case TAKEOVER -> Set.of(Scope.CONTROL);
            // Whoever may edit a session can change its annotations, but not its name.
            case MCP ->
                maker
                                && Labels.annotation(session, Labels.MCP_BROWSER)
                                        .filter(browser -> Names.onDemand(caller.name(), browser)
                                                .equals(request.session().name()))
                                        .isPresent()
                        ? Set.of(Scope.AGENT)
                        : Set.of();
            default -> Set.of();
        };
    }

    /** A hand-off's token dies with its hand-off, which only the agent knows of and which no suspension outlasts. */
    TokenMessages.Checked check(TokenMessages.Check request) throws InterruptedException {
        SessionKeys keys = keysOf(request.session());
        SessionStatus status = keys.session().status();
        return new TokenMessages.Checked(request.tokens().stream()
                .allMatch(token -> keys.tokens()
                        .verify(token, clock.instant())
                        .filter(grant -> grant.handoff() == null || !status.because(Reason.IDLE))
                        .filter(grant -> Collections.disjoint(grant.lineage(), status.revoked()))
                        .isPresent()));
    }

    private SessionKeys keysOf(SessionId session) throws InterruptedException {
        return sessions.await(session, FIRST_TOKEN)
                .orElseThrow(() -> ProblemKind.UNAVAILABLE.because(
                        "Session " + session.namespace() + "/" + session.name() + " has no token yet. Try again."));
    }
}
