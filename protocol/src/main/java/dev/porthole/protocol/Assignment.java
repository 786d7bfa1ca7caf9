package dev.porthole.protocol;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Everything that turns a running, anonymous pod into one session's browser. Sending it again is harmless.
 *
 * @param id changes when the content does; the agent acknowledges by repeating it in {@link AgentState}
 * @param issuedAtMillis orders assignments, so that a replayed one cannot bring a revoked token back
 * @param token the session's {@code full} token, which is also the key of every narrower one
 * @param url the first page; only a pod's first assignment opens it
 * @param publicUrl the session's base URL as people reach it, when it has a route
 * @param takeoverUrl the gateway's page at which a person signs in to take over. It does not count towards {@code id}.
 * @param logins only an agent's first assignment restores them, so later ones may leave them out. They need not
 *     count towards {@code id}.
 * @param egress in force from this assignment on; {@link Egress#PUBLIC} when missing
 * @param revoked the ids of tokens whose revocation is stored. They do not count towards {@code id}.
 * @param credentials in place of the earlier ones. Neither they, the check nor the timeline count towards {@code id}.
 */
public record Assignment(
        String id,
        long issuedAtMillis,
        String podUid,
        SessionId session,
        String token,
        @Nullable String url,
        @Nullable String publicUrl,
        @Nullable String takeoverUrl,
        @Nullable Logins logins,
        @Nullable Egress egress,
        @Nullable List<String> revoked,
        @Nullable List<SiteCredential> credentials,
        @Nullable SignInCheck check,
        @Nullable TimelineSettings timeline) {

    /**
     * Login state to start from, as {@link LoginChoice} says.
     *
     * @param gzip the section {@link LoginsSection#LOGINS}, when it has one part
     * @param parts how many {@link LoginsPart}s of each other section have been sent ahead
     */
    @SuppressWarnings("ArrayRecordComponent")
    public record Logins(byte @Nullable [] gzip, @Nullable Map<LoginsSection, Integer> parts) {}

    @Override
    public String toString() {
        return "Assignment[" + id + " of " + session + "]";
    }
}
