package dev.porthole.operator.gateway.routes;

import dev.porthole.operator.gateway.directory.SessionKey;
import io.fabric8.kubernetes.api.model.authentication.UserInfo;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A line for each time that a Kubernetes identity is given a browser, or refused. It never holds a token. */
final class Audit {
    private static final Logger LOG = LoggerFactory.getLogger("audit");

    private Audit() {}

    static void allowed(String action, UserInfo user, SessionKey session) {
        log(action, user, session.toString(), "allowed");
    }

    /** The id is what revokes the token. */
    static void issued(UserInfo user, SessionKey session, String tokenId) {
        LOG.atInfo()
                .addKeyValue("user", user.getUsername())
                .addKeyValue("target", session.toString())
                .addKeyValue("token", tokenId)
                .log("token");
    }

    static void denied(String action, UserInfo user, String target) {
        log(action, user, target, "denied");
    }

    private static void log(String action, UserInfo user, String target, String result) {
        LOG.atInfo()
                .addKeyValue("user", user.getUsername())
                .addKeyValue("target", target)
                .addKeyValue("result", result)
                .log(action);
    }
}
