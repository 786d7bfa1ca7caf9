package dev.porthole.agent.api.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.agent.api.Binary;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.common.Problem;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.McpSchema.Content;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Puts answers and problems in the form that a model reads best. */
final class ToolResults {
    /** Fields that hold a whole page, which JSON's escapes would make longer and harder to read. */
    private static final List<String> DOCUMENTS = List.of("snapshot", "markdown", "html", "text");

    private static final Pattern ROUTE = Pattern.compile("(GET|POST|PUT|DELETE) (?:/v1/browser)?(/[\\w/{}-]+)");

    private ToolResults() {}

    static List<Content> of(Object answer, List<Tool> tools) {
        if (answer instanceof Binary binary) {
            return List.of(bytes(binary));
        }
        ObjectNode fields = Json.MAPPER.valueToTree(answer);
        for (ObjectNode advising : List.of(fields, fields.get("error") instanceof ObjectNode error ? error : fields)) {
            for (String name : List.of("note", "detail")) {
                if (advising.path(name).isTextual()) {
                    advising.put(name, naming(tools, advising.path(name).asText()));
                }
            }
        }
        for (String name : DOCUMENTS) {
            if (fields.path(name).isTextual()) {
                return List.of(text(document(fields.remove(name).asText(), fields)));
            }
        }
        JsonNode changes = fields.remove("changes");
        return changes == null
                ? List.of(text(fields.toString()))
                : List.of(
                        text(fields.toString()),
                        text(
                                changes.asText().isEmpty()
                                        ? "No line of the snapshot has changed."
                                        : withAdvice(changes.asText(), tools)));
    }

    /** The agent's own lines are in brackets. The others are the page's. */
    private static String withAdvice(String changes, List<Tool> tools) {
        return changes.lines()
                .map(line -> line.startsWith("[") ? naming(tools, line) : line)
                .collect(Collectors.joining("\n"));
    }

    static Content failure(Problem problem, List<Tool> tools) {
        return text(problem.kind().slug() + ": " + naming(tools, problem.detail()));
    }

    /** Where advice names a route, the model is told the tool for it. */
    private static String naming(List<Tool> tools, String advice) {
        return ROUTE.matcher(advice)
                .replaceAll(route -> Matcher.quoteReplacement(tools.stream()
                        .filter(tool -> (route.group(1) + " " + route.group(2)).equals(tool.route()))
                        .map(Tool::name)
                        .findFirst()
                        .orElse(route.group())));
    }

    private static Content bytes(Binary binary) {
        String base64 = Base64.getEncoder().encodeToString(binary.toArray());
        return binary.contentType().startsWith("image/")
                ? McpSchema.ImageContent.builder(base64, binary.contentType()).build()
                : McpSchema.EmbeddedResource.builder(
                                McpSchema.BlobResourceContents.builder("porthole:" + UUID.randomUUID(), base64)
                                        .mimeType(binary.contentType())
                                        .build())
                        .build();
    }

    static Content text(String text) {
        return McpSchema.TextContent.builder(text).build();
    }

    private static String document(String body, ObjectNode fields) {
        JsonNode next = fields.remove("nextOffset");
        fields.remove("truncated");
        StringBuilder text = new StringBuilder();
        fields.forEachEntry((name, value) -> text.append(name)
                .append(": ")
                .append(value.isTextual() ? value.asText() : value.toString())
                .append('\n'));
        text.append('\n').append(body);
        if (next != null) {
            text.append("\n[There is more. Call again with offset ")
                    .append(next)
                    .append(".]");
        }
        return text.toString();
    }
}
