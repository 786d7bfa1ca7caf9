package dev.porthole.mcp;

/** The headers of MCP's HTTP transport, and the one that the gateway adds. */
public final class McpHttp {
    public static final String SESSION = "Mcp-Session-Id";
    public static final String VERSION = "MCP-Protocol-Version";
    public static final String METHOD = "Mcp-Method";
    public static final String NAME = "Mcp-Name";

    /**
     * Marks a call that comes through the gateway's own route, which has answered its {@code initialize}. The value is
     * what is left of {@link #PATIENCE_MILLIS}.
     */
    public static final String PATIENCE = "Porthole-Mcp-Patience";

    /** How long a tool works unless it is asked for longer. Most clients give up after 60 s. */
    public static final int PATIENCE_MILLIS = 45_000;

    private McpHttp() {}
}
