package dev.porthole.operator.gateway.proxy;

import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import dev.porthole.operator.gateway.directory.SessionKey;

/** Ends a request whose caller has hung up. It is no failure of the gateway's, and so is no 5xx for the alerts. */
public final class CallerLeft extends Problem {
    /** As nginx logs it. */
    public static final int STATUS = 499;

    CallerLeft(SessionKey key) {
        super(ProblemKind.UNAVAILABLE, "The caller left before session " + key + " was ready.");
    }

    @Override
    public Problem and(String more) {
        return this;
    }
}
