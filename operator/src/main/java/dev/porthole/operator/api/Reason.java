package dev.porthole.operator.api;

/** Every reason that the Ready condition of a session, a context or a pool can give. */
public enum Reason {
    BROWSER_READY("BrowserReady", Outlook.READY),
    POD_STARTING("PodStarting", Outlook.PROGRESSING),
    BROWSER_STARTING("BrowserStarting", Outlook.PROGRESSING),
    POD_OUTDATED("PodOutdated", Outlook.PROGRESSING),
    RESUMING("Resuming", Outlook.PROGRESSING),
    PUBLISHING("Publishing", Outlook.PROGRESSING),
    CONTEXT_HELD("ContextHeld", Outlook.PROGRESSING),
    CONTEXT_NOT_READY("ContextNotReady", Outlook.PROGRESSING),
    CONTEXT_NOT_SIGNED_IN("ContextNotSignedIn", Outlook.PROGRESSING),
    CONTEXT_NOT_FOUND("ContextNotFound", Outlook.WAITING),
    POOL_NOT_FOUND("PoolNotFound", Outlook.WAITING),
    UNSCHEDULABLE("Unschedulable", Outlook.WAITING),
    QUOTA_EXCEEDED("QuotaExceeded", Outlook.WAITING),
    POD_STUCK("PodStuck", Outlook.WAITING),
    POD_LOST("PodLost", Outlook.WAITING),
    AGENT_UNREACHABLE("AgentUnreachable", Outlook.WAITING),
    ROUTE_NOT_ACCEPTED("RouteNotAccepted", Outlook.WAITING),
    LOGINS_UNREADABLE("LoginsUnreadable", Outlook.WAITING),
    PROXY_CREDENTIALS_MISSING("ProxyCredentialsMissing", Outlook.WAITING),
    CREDENTIAL_MISSING("CredentialMissing", Outlook.WAITING),
    CREDENTIAL_MALFORMED("CredentialMalformed", Outlook.WAITING),
    SUSPENDED("Suspended", Outlook.AT_REST),
    IDLE("Idle", Outlook.AT_REST),
    EXPIRED("Expired", Outlook.AT_REST),
    BROWSER_STOPPED("BrowserStopped", Outlook.AT_REST),
    NOT_ALLOWED("NotAllowed", Outlook.STALLED),
    INVALID_SPEC("InvalidSpec", Outlook.STALLED),
    NAME_TAKEN("NameTaken", Outlook.STALLED),
    REJECTED("Rejected", Outlook.STALLED),
    IMAGE_PULL_FAILED("ImagePullFailed", Outlook.STALLED),
    CONTAINER_FAILED("ContainerFailed", Outlook.STALLED),
    SANDBOX_UNAVAILABLE("SandboxUnavailable", Outlook.STALLED),
    OUT_OF_MEMORY("OutOfMemory", Outlook.STALLED),
    ASSIGNMENT_REFUSED("AssignmentRefused", Outlook.STALLED),
    BROWSER_FAILED("BrowserFailed", Outlook.STALLED),

    CLAIM_BOUND("ClaimBound", Outlook.READY),
    CLAIM_UNBOUND("ClaimUnbound", Outlook.READY),
    CLAIM_DIFFERS("ClaimDiffers", Outlook.READY),
    CLAIM_CREATING("ClaimCreating", Outlook.PROGRESSING),
    CLAIM_FAILED("ClaimFailed", Outlook.WAITING),
    CLAIM_TERMINATING("ClaimTerminating", Outlook.WAITING),
    IN_USE("InUse", Outlook.WAITING),
    CLAIM_LOST("ClaimLost", Outlook.STALLED),

    POOL_FULL("PoolFull", Outlook.READY),
    POOL_FILLING("PoolFilling", Outlook.PROGRESSING);

    public enum Outlook {
        READY,
        /** On its normal way. */
        PROGRESSING,
        /** Held up by something that may pass with no one's help. */
        WAITING,
        /** Not ready, because someone asked for that. */
        AT_REST,
        /** Someone has to mend something. */
        STALLED
    }

    private final String text;
    private final Outlook outlook;

    Reason(String text, Outlook outlook) {
        this.text = text;
        this.outlook = outlook;
    }

    public String text() {
        return text;
    }

    public Outlook outlook() {
        return outlook;
    }

    /** Whether something holds the resource up, whether or not that may pass by itself. */
    public boolean isTrouble() {
        return outlook == Outlook.WAITING || outlook == Outlook.STALLED;
    }
}
