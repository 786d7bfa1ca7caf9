package dev.porthole.operator.gateway.callers;

import dev.porthole.common.Audit;
import dev.porthole.operator.gateway.directory.SessionKey;

/** A line for each time that a caller is given a browser, or refused. It never holds a token. */
public final class CallerAudit {
    private CallerAudit() {}

    public static void allowed(String action, Caller caller, SessionKey session) {
        log(action, caller, session.toString(), "result", "allowed");
    }

    /** The id is what revokes the token. */
    public static void issued(Caller caller, SessionKey session, String tokenId) {
        log("token", caller, session.toString(), "token", tokenId);
    }

    static void denied(String action, Caller caller, String target) {
        log(action, caller, target, "result", "denied");
    }

    private static void log(String action, Caller caller, String target, String field, String value) {
        Audit.log(
                action,
                line -> line.with("user", caller.name()).with("target", target).with(field, value));
    }
}
