package dev.porthole.operator.kube;

/** The keys of a session's Secret, which the operator writes, and the gateway and users' pods read. */
public final class Variables {
    public static final String TOKEN = "PORTHOLE_TOKEN";
    public static final String AGENT_TOKEN = "PORTHOLE_AGENT_TOKEN";
    public static final String MCP_URL = "PORTHOLE_MCP_URL";
    public static final String API_URL = "PORTHOLE_API_URL";
    public static final String SERVICE_URL = "PORTHOLE_SERVICE_URL";
    public static final String CDP_URL = "PORTHOLE_CDP_URL";
    public static final String VIEW_URL = "PORTHOLE_VIEW_URL";

    private Variables() {}
}
