package dev.porthole.mcp;

import io.modelcontextprotocol.modern.McpSchema;
import java.util.List;

/** What a server tells its clients of itself. */
public record McpCatalog(String instructions, List<McpSchema.Tool> tools) {}
