package dev.porthole.operator.gateway.tokens;

import dev.porthole.protocol.SessionId;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a gateway and the operator's {@link TokenService} say to each other. */
public final class TokenMessages {
    static final String ISSUE_PATH = "/issue";
    static final String CHECK_PATH = "/check";
    /** How long a token lasts unless its caller wants less, and how long it can be renewed. */
    public static final Duration LONGEST_LIFE = Duration.ofHours(12);

    /**
     * Sent with the caller's own Kubernetes token.
     *
     * @param ttlSeconds null for a one-shot session's own client, whose token lasts as long as the session
     * @param tokenId of an earlier token, which the new one renews
     */
    record Issue(
            SessionId session,
            @Nullable Long ttlSeconds,
            @Nullable String tokenId) {}

    /** Three tokens of different scopes, with one id and one end. */
    public record Issued(String id, @Nullable Instant expiresAt, String full, String agent, String control) {
        @Override
        public String toString() {
            return "Issued[" + id + "]";
        }
    }

    record Check(SessionId session, List<String> tokens) {}

    record Checked(boolean valid) {}

    private TokenMessages() {}
}
