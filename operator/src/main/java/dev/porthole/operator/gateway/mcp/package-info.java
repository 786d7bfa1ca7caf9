/** MCP with browsers on demand. */
@NullMarked
package dev.porthole.operator.gateway.mcp;

import org.jspecify.annotations.NullMarked;
