package dev.porthole.operator.gateway.routes;

import dev.porthole.common.Audit;
import dev.porthole.operator.gateway.directory.SessionKey;
import io.fabric8.kubernetes.api.model.authentication.UserInfo;

/** A line for each time that a Kubernetes identity is given a browser, or refused. It never holds a token. */
final class CallerAudit {
    private CallerAudit() {}

    static void allowed(String action, UserInfo user, SessionKey session) {
        log(action, user, session.toString(), "result", "allowed");
    }

    /** The id is what revokes the token. */
    static void issued(UserInfo user, SessionKey session, String tokenId) {
        log("token", user, session.toString(), "token", tokenId);
    }

    static void denied(String action, UserInfo user, String target) {
        log(action, user, target, "result", "denied");
    }

    private static void log(String action, UserInfo user, String target, String field, String value) {
        Audit.log(
                action,
                line -> line.with("user", user.getUsername())
                        .with("target", target)
                        .with(field, value));
    }
}
