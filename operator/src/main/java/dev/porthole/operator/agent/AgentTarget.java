package dev.porthole.operator.agent;

import dev.porthole.operator.kube.Digest;
import dev.porthole.protocol.Assignment;
import dev.porthole.protocol.Egress;
import dev.porthole.protocol.SessionId;
import dev.porthole.protocol.SignInCheck;
import dev.porthole.protocol.SiteCredential;
import dev.porthole.protocol.TimelineSettings;
import java.time.Duration;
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
        @Nullable SignInCheck check,
        Timeline timeline) {

    /** @param archivedSince the session's creation, where there is an archive */
    public record Timeline(boolean screenshots, @Nullable Instant archivedSince) {
        public static final Timeline PLAIN = new Timeline(false, null);

        /** More than any pod makes, so the clock alone keeps each pod's numbers past those of the last. */
        private static final long ENTRIES_A_MILLISECOND = 10;

        TimelineSettings at(Instant now) {
            return new TimelineSettings(
                    screenshots,
                    archivedSince == null
                            ? null
                            : Math.max(0, Duration.between(archivedSince, now).toMillis()) * ENTRIES_A_MILLISECOND);
        }
    }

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
                check,
                timeline.at(now));
    }

    @Override
    public String toString() {
        return "AgentTarget[" + session + " at " + ip + "]";
    }
}
