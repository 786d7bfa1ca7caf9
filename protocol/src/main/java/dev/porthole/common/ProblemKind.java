package dev.porthole.common;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

public enum ProblemKind {
    NOT_ACTIVE(409),
    ALREADY_ACTIVE(409),
    INSTALL_REQUIRED(424),
    START_FAILED(500),
    CDP_ERROR(502),
    TIMEOUT(504),
    NOT_FOUND(404),
    INVALID_SELECTOR(400),
    INVALID_REQUEST(400),
    UNAUTHORIZED(401),
    FORBIDDEN(403),
    TOO_LARGE(413),
    STALE_REF(409),
    NOT_ACTIONABLE(409),
    DIALOG_OPEN(409),
    SCRIPT_ERROR(422),
    NAVIGATION_FAILED(502),
    EGRESS_DENIED(403),
    HUMAN_IN_CONTROL(423),
    UNAVAILABLE(503),
    INTERNAL(500),
    SUSPENDED(409),
    EXPIRED(410),
    NO_CAPACITY(429),
    TOO_MANY_REQUESTS(429);

    /** The gateway alone gives the rest. */
    public static final Set<ProblemKind> OF_AGENT = Collections.unmodifiableSet(EnumSet.range(NOT_ACTIVE, INTERNAL));

    public static final Set<ProblemKind> OF_GATEWAY = Set.of(
            INVALID_REQUEST,
            UNAUTHORIZED,
            FORBIDDEN,
            NOT_FOUND,
            ALREADY_ACTIVE,
            SUSPENDED,
            EXPIRED,
            NO_CAPACITY,
            TOO_MANY_REQUESTS,
            TOO_LARGE,
            INTERNAL,
            UNAVAILABLE);

    private final int status;

    ProblemKind(int status) {
        this.status = status;
    }

    public int status() {
        return status;
    }

    public String slug() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public String type() {
        return "tag:sandboxagent.dev,2025:browser/" + slug();
    }

    public Problem because(String detail) {
        return new Problem(this, detail);
    }
}
