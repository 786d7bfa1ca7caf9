package dev.porthole.agent.api.mcp;

import dev.porthole.agent.page.tabs.SessionLanes;
import dev.porthole.agent.page.tabs.Tabs;
import dev.porthole.agent.security.Caller;
import org.jspecify.annotations.Nullable;

/**
 * Who sent an MCP message.
 *
 * @param namedLane the lane that the URL or the token names
 * @param viaGateway whether it came through the gateway's own route, where the whole browser is one caller's
 */
public record McpClient(Caller caller, @Nullable String namedLane, boolean viaGateway) {
    /** Where it works unless its session has a lane of its own. */
    String lane() {
        return namedLane != null ? namedLane : viaGateway ? Tabs.DEFAULT_LANE : SessionLanes.fixedFor(caller.grant());
    }

    /** What its sessions are bound to. The gateway's tokens change from call to call. */
    String owner() {
        return viaGateway ? "gateway " + caller.grant().name() : caller.token();
    }
}
