/** Offers operations to models as MCP tools. */
@NullMarked
package dev.porthole.agent.api.mcp;

import org.jspecify.annotations.NullMarked;
