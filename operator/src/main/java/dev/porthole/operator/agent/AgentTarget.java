package dev.porthole.operator.agent;

import dev.porthole.operator.kube.Digest;
import dev.porthole.protocol.Assignment;
import dev.porthole.protocol.Egress;
import dev.porthole.protocol.SessionId;
import dev.porthole.protocol.SignInCheck;
import dev.porthole.protocol.SiteCredential;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A pod, and what its agent is to be told. */
public record AgentTarget(
        String podUid,
        String ip,
        SessionId session,
        String token,
        @Nullable String url,
        @Nullable String publicUrl,
        @Nullable String takeoverUrl,
        Egress egress,
        List<String> revoked,
        List<SiteCredential> credentials,
        @Nullable SignInCheck check) {

    /** The session stays Ready while its revocations, its credentials or its check are on their way. */
    public String assignmentId() {
        return Digest.of(Arrays.asList(podUid, session, token, url, publicUrl, egress));
    }

    Assignment assignment(Instant now, Assignment.@Nullable Logins logins) {
        return new Assignment(
                assignmentId(),
                now.toEpochMilli(),
                podUid,
                session,
                token,
                url,
                publicUrl,
                takeoverUrl,
                logins,
                egress,
                revoked,
                credentials,
                check);
    }

    @Override
    public String toString() {
        return "AgentTarget[" + session + " at " + ip + "]";
    }
}
