package dev.porthole.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.common.Problem;
import io.modelcontextprotocol.modern.McpSchema;
import java.util.List;
import java.util.Optional;

/** What a client's message leaves for the server to do. */
public sealed interface McpMessage {
    /** Nothing but to send this. */
    record Answered(int status, ObjectNode response) implements McpMessage {}

    /** A client of a protocol with sessions has begun. The response goes with a new session's id. */
    record Initialized(ObjectNode response) implements McpMessage {}

    /** @param cancels the id of the request that it takes back, if it does */
    record Notification(Optional<JsonNode> cancels) implements McpMessage {}

    /** @param envelope the response, but for its content */
    record ToolCall(String name, ObjectNode arguments, JsonNode progressToken, ObjectNode envelope)
            implements McpMessage {
        public JsonNode id() {
            return envelope.path("id");
        }

        public ObjectNode response(List<McpSchema.Content> content, boolean isError) {
            ObjectNode response = envelope.deepCopy();
            var blocks = response.withObjectProperty("result")
                    .put("isError", isError)
                    .putArray("content");
            content.forEach(blocks::addPOJO);
            return response;
        }

        public ObjectNode failure(Problem problem) {
            return response(
                    List.of(McpSchema.TextContent.builder(problem.kind().slug() + ": " + problem.detail())
                            .build()),
                    true);
        }
    }
}
