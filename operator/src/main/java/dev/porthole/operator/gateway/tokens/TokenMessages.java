package dev.porthole.operator.gateway.tokens;

import dev.porthole.operator.gateway.callers.Proof;
import dev.porthole.operator.gateway.callers.Right;
import dev.porthole.protocol.Scope;
import dev.porthole.protocol.SessionId;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a gateway and the operator's {@link TokenService} say to each other. */
public final class TokenMessages {
    static final String ISSUE_PATH = "/issue";
    static final String CHECK_PATH = "/check";
    static final String ARCHIVE_PATH = "/archive";
    static final String IDENTIFY_PATH = "/identify";
    static final String BEGIN_SIGN_IN_PATH = "/sign-in/begin";
    static final String FINISH_SIGN_IN_PATH = "/sign-in/finish";

    /** How long a token lasts unless its caller wants less, and how long it can be renewed. */
    public static final Duration LONGEST_LIFE = Duration.ofHours(12);

    /**
     * @param proof the caller's own
     * @param right by which the caller asks: {@code CONNECT}, {@code TAKEOVER} or {@code MCP}
     * @param ttlSeconds null for a one-shot session's own client, whose token lasts as long as the session
     * @param tokenId of an earlier token, which the new one renews
     */
    record Issue(
            SessionId session,
            Proof proof,
            Right right,
            @Nullable Long ttlSeconds,
            @Nullable String tokenId) {}

    /** Tokens of the scopes that the caller's right gives, with one id and one end. */
    public record Issued(String id, @Nullable Instant expiresAt, Map<Scope, String> tokens) {
        public String strongest() {
            return new TreeMap<>(tokens).firstEntry().getValue();
        }

        @Override
        public String toString() {
            return "Issued[" + id + "]";
        }
    }

    /**
     * Its answer goes to the caller as it is.
     *
     * @param namespace empty for the list of namespaces
     * @param path below {@code archive}, as it was sent
     */
    public record ReadArchive(Proof proof, String namespace, String path, Map<String, String> parameters) {}

    record Check(SessionId session, List<String> tokens) {}

    record Checked(boolean valid) {}

    private TokenMessages() {}
}
