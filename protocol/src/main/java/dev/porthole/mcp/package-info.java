/** MCP's messages, which the agent and the gateway both answer. */
@NullMarked
package dev.porthole.mcp;

import org.jspecify.annotations.NullMarked;
