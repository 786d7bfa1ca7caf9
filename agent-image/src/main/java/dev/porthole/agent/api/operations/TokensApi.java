package dev.porthole.agent.api.operations;

import dev.porthole.agent.api.Operation;
import dev.porthole.agent.api.TabChoice;
import dev.porthole.agent.security.Access;
import dev.porthole.agent.security.Caller;
import dev.porthole.agent.support.schema.Doc;
import dev.porthole.agent.support.schema.Range;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.Grant;
import dev.porthole.protocol.Scope;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Making tokens that may do less than the caller's, and revoking them. */
public record TokensApi(Access access) {

    /** A token carries the ids of those that it was made from. */
    private static final int MAX_GENERATIONS = 16;

    record BrowserTokenRequest(
            @Doc("What the token may do.") Scope scope,

            @Doc("How long it works. It never outlasts the caller's own token.") @Range(min = 1, max = 31_536_000)
            int ttlSeconds,

            @Doc("The only lane that it sees. Default: those that the caller sees.") @Nullable
            String lane,

            @Doc("Whose it is, for the audit log.") @Range(min = 1, max = 128) @Nullable
            String name) {
        BrowserTokenRequest {
            if (name != null && name.chars().anyMatch(Character::isISOControl)) {
                throw ProblemKind.INVALID_REQUEST.because(
                        "Field 'name' must have no line break or other control character.");
            }
            if (lane != null) {
                TabChoice.checkLane(lane);
            }
        }
    }

    record BrowserTokenResponse(
            String token,
            Instant expiresAt,
            @Doc("What revokes it. It is no secret.") String id,
            @Nullable String name) {}

    record BrowserRevokeTokenRequest(
            @Doc("The id that came with the token.") String id) {}

    public List<Operation<?, ?>> operations() {
        return List.of(
                Operation.post("/tokens", BrowserTokenRequest.class, BrowserTokenResponse.class)
                        .named(
                                "createBrowserToken",
                                "Make a token for this session, with a scope, a lifetime and perhaps one lane.")
                        .onAgent((call, request) -> mint(call.caller(), request)),
                Operation.delete("/tokens/{id}", BrowserRevokeTokenRequest.class, Operation.Ok.class)
                        .named(
                                "revokeBrowserToken",
                                "Revoke one token for good, with those made from it, and close their sockets.")
                        .revoking()
                        .onAgent((call, request) -> {
                            access.revoke(request.id, call.caller());
                            return Operation.Ok.OK;
                        }));
    }

    private BrowserTokenResponse mint(Caller caller, BrowserTokenRequest request) {
        Grant own = caller.grant();
        if (own.lane() != null && request.lane != null && !own.lane().equals(request.lane)) {
            throw ProblemKind.FORBIDDEN.because("This token makes tokens only for lane '" + own.lane() + "'.");
        }
        Instant wanted = Instant.now().truncatedTo(ChronoUnit.MILLIS).plusSeconds(request.ttlSeconds);
        Instant expiresAt = own.expiresAt() != null && own.expiresAt().isBefore(wanted) ? own.expiresAt() : wanted;
        String lane = own.lane() != null ? own.lane() : request.lane;
        if (own.lineage().size() >= MAX_GENERATIONS) {
            throw ProblemKind.TOO_LARGE.because(
                    "A chain of tokens, each made from the last, may have at most " + MAX_GENERATIONS
                            + " tokens. Make this one with the session's own token, or an earlier one of the chain.");
        }
        String id = access.newId(expiresAt);
        Grant grant = Grant.of(request.scope, lane, expiresAt, null).identified(id, request.name);
        return new BrowserTokenResponse(access.mint(grant, caller), expiresAt, id, request.name);
    }
}
