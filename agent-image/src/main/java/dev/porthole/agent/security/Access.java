package dev.porthole.agent.security;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.porthole.agent.support.Cancellation;
import dev.porthole.agent.support.ChangeSignal;
import dev.porthole.agent.support.Deadline;
import dev.porthole.common.Audit;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.Grant;
import dev.porthole.protocol.Tokens;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Checks tokens. Until it has been given a root token it lets nobody in. */
public final class Access {
    private static final String PENDING = "pending";
    private static final long STORING_MILLIS = 15_000;

    /** @param stored the revocations that the operator has; null outside a cluster */
    private record Identity(
            Tokens tokens,
            @Nullable String publicUrl,
            @Nullable String takeoverUrl,
            @Nullable List<String> stored) {}

    private final Clock clock;
    private final ChangeSignal changes;
    private final Revocations revocations;
    private final TokenRenewals renewals = new TokenRenewals();
    private final Function<String, Optional<String>> handoffStates;
    private final LongAdder refusals = new LongAdder();
    private volatile @Nullable Identity identity;

    /** @param handoffStates gives the state of the hand-off with an id, as the API spells it */
    public Access(Clock clock, ChangeSignal changes, Function<String, Optional<String>> handoffStates, Path stateDir) {
        this.revocations = new Revocations(stateDir.resolve("revoked-tokens"));
        this.handoffStates = handoffStates;
        this.clock = clock;
        this.changes = changes;
    }

    /** Tokens that were made under another root token stop working. */
    public void open(
            Tokens tokens, @Nullable String publicUrl, @Nullable String takeoverUrl, @Nullable List<String> revoked) {
        revocations.merge(requireNonNullElse(revoked, List.of()), tokens, clock.instant());
        identity = new Identity(tokens, publicUrl, takeoverUrl, revoked);
        changes.signal();
    }

    public Optional<String> publicUrl() {
        return Optional.ofNullable(identity).map(Identity::publicUrl);
    }

    /** Where a person signs in to take over, when the gateway has such a page for this session. */
    public Optional<String> takeoverUrl() {
        return Optional.ofNullable(identity).map(Identity::takeoverUrl);
    }

    public Grant check(@Nullable String token) {
        Tokens tokens = assigned().tokens;
        if (token == null) {
            refusals.increment();
            throw ProblemKind.UNAUTHORIZED.because(
                    "Send the session's token as 'Authorization: Bearer TOKEN'. WebSockets and /json also take ?token=.");
        }
        return verify(tokens, token).orElseThrow(() -> {
            refusals.increment();
            return ProblemKind.UNAUTHORIZED.because(tokens.read(token)
                    .map(Grant::handoff)
                    .flatMap(handoffStates)
                    .filter(state -> !state.equals(PENDING))
                    // The live view reads the state from these words, since its link can ask for nothing else now.
                    .map(state -> "The token's hand-off has ended as " + state + ".")
                    .orElse("The token is not this session's, or it has expired or been revoked."));
        });
    }

    /** How many requests came with no token or a wrong one. */
    public long refusals() {
        return refusals.sum();
    }

    public boolean accepts(String token) {
        Identity now = identity;
        return now != null && verify(now.tokens, token).isPresent();
    }

    /** Empty for a token that never expires. A renewal may put it off. */
    public Optional<Instant> endOf(Grant grant) {
        return renewals.endOf(grant, clock.instant());
    }

    public String newId(Instant expiresAt) {
        return assigned().tokens.newId(expiresAt);
    }

    /** The token dies with the caller's. */
    public String mint(Grant wanted, Caller by) {
        Grant grant = wanted.madeFrom(by.grant());
        String token = assigned().tokens.mint(grant);
        Audit.log(
                "token",
                line -> line.token(token, grant)
                        .with("expiresAt", grant.expiresAt())
                        .with("handoff", grant.handoff())
                        .with("by", Audit.idOf(by.token(), by.grant())));
        return token;
    }

    /** Returns once the revocation would outlast this agent and its pod. */
    public void revoke(String id, Caller by) {
        Identity now = assigned();
        Instant end = now.tokens
                .endOf(id)
                .orElseThrow(() -> ProblemKind.NOT_FOUND.because(
                        "This session has no token with that id. Give the 'id' that came with the token."));
        if (!clock.instant().isBefore(end)) {
            return;
        }
        boolean written = revocations.add(id, now.tokens, clock.instant());
        Audit.log("revoke", line -> line.with("token", id).with("by", Audit.idOf(by.token(), by.grant())));
        changes.signal();
        if (!(now.stored == null ? written : changes.await(Deadline.inMillis(STORING_MILLIS), () -> isStored(id)))) {
            throw ProblemKind.UNAVAILABLE.because("The token is revoked for now, but "
                    + (now.stored == null ? "the state folder cannot be written" : "the operator has not stored that")
                    + ", so a restart could bring it back. Try again.");
        }
    }

    /** A request whose token is revoked meanwhile is stopped, and gets nothing of what it read. */
    public <T> T unlessRevoked(Caller caller, Supplier<T> work) {
        Grant grant = caller.grant();
        if (grant.lineage().isEmpty()) {
            return work.get();
        }
        Optional<Cancellation> request = Cancellation.current();
        Runnable stopListening = changes.listen(
                () -> request.filter(_ -> revocations.ends(grant)).ifPresent(Cancellation::cancel));
        try {
            requireUnrevoked(grant);
            T result = work.get();
            requireUnrevoked(grant);
            return result;
        } catch (Problem stopped) {
            requireUnrevoked(grant);
            throw stopped;
        } finally {
            stopListening.run();
        }
    }

    private void requireUnrevoked(Grant grant) {
        if (revocations.ends(grant)) {
            throw ProblemKind.UNAUTHORIZED.because(
                    "The token has been revoked. Ask the session's owner for a new one.");
        }
    }

    public List<String> revoked() {
        return revocations.ids();
    }

    private boolean isStored(String id) {
        return requireNonNull(assigned().stored).contains(id)
                || !revocations.ids().contains(id);
    }

    private Optional<Grant> verify(Tokens tokens, String token) {
        return tokens.read(token)
                .filter(grant -> endOf(grant).map(clock.instant()::isBefore).orElse(true))
                .filter(grant -> !revocations.ends(grant))
                .filter(grant -> grant.handoff() == null
                        || handoffStates.apply(grant.handoff()).equals(Optional.of(PENDING)));
    }

    private Identity assigned() {
        Identity now = identity;
        if (now == null) {
            throw ProblemKind.UNAVAILABLE.because(
                    "This pod has not been given to a session yet. Try again in a moment.");
        }
        return now;
    }
}
