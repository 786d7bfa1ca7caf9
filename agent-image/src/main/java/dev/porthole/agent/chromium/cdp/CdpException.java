package dev.porthole.agent.chromium.cdp;

import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;

/** The browser refused a command, or went away before answering it. */
public final class CdpException extends Problem {
    private final String reason;

    CdpException(String method, String reason) {
        super(ProblemKind.CDP_ERROR, "The browser could not do " + method + ": " + reason);
        this.reason = reason;
    }

    /** The browser's own words. */
    public String reason() {
        return reason;
    }
}
