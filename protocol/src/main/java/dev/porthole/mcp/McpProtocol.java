package dev.porthole.mcp;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.common.ProblemKind;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator;
import io.modelcontextprotocol.modern.JsonRpc;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.McpServer;
import io.modelcontextprotocol.modern.server.McpSyncResponse;
import io.modelcontextprotocol.modern.server.McpTransportResponse;
import io.modelcontextprotocol.modern.server.feature.McpSyncTool;
import io.modelcontextprotocol.modern.server.feature.McpSyncToolRepository;
import io.modelcontextprotocol.modern.server.feature.ToolsFeature;
import io.modelcontextprotocol.modern.server.feature.ToolsPage;
import io.modelcontextprotocol.modern.server.transport.McpHeaderDecoder;
import io.modelcontextprotocol.spec.ProtocolVersions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Answers every message but a tool's call, which it only checks. It keeps nothing between messages.
 *
 * <p>The SDK's server of protocol 2026-07-28 does the work. For a server that has only tools, the earlier protocols
 * differ in little but their handshake, so their requests are put in its form.
 */
public final class McpProtocol {
    private static final String CURRENT = "2026-07-28";

    /** The newest first. */
    private static final List<String> WITH_SESSIONS = List.of(
            ProtocolVersions.MCP_2025_11_25,
            ProtocolVersions.MCP_2025_06_18,
            ProtocolVersions.MCP_2025_03_26,
            ProtocolVersions.MCP_2024_11_05);

    private static final String META = "io.modelcontextprotocol/";
    private static final String LISTED = "listed";
    private static final String SERVER_NAME = "porthole";
    private static final JsonMapper JSON = new JsonMapper();

    private record Listed(Predicate<String> names) {}

    private final McpCatalog catalog;
    private final String version;
    private final McpServer server;

    public McpProtocol(McpCatalog catalog, String version) {
        this.catalog = catalog;
        this.version = version;
        JacksonMcpJsonMapper mapper = new JacksonMcpJsonMapper(JSON);
        server = McpServer.builder()
                .serverInfo(
                        McpSchema.Implementation.builder(SERVER_NAME, version).build())
                .instructions(catalog.instructions())
                .jsonMapper(mapper)
                // The agent checks arguments with better words, so the SDK's validator is not in the jar.
                .feature(ToolsFeature.ofSync(
                        new Tools(catalog.tools()),
                        mapper,
                        (_, _) -> JsonSchemaValidator.ValidationResponse.asValid("{}"),
                        0,
                        McpSchema.CacheScope.PRIVATE))
                .build();
    }

    /** Whether the message is of a protocol that has sessions, as against 2026-07-28 or one that is unknown. */
    public static boolean hasSessions(Function<String, @Nullable String> headers, ObjectNode message) {
        String named = headers.apply(McpHttp.VERSION);
        return versionIn(message).isMissingNode() && (named == null || WITH_SESSIONS.contains(named));
    }

    /** @param listed by its name, whether the caller is shown a tool */
    public McpMessage receive(
            Function<String, @Nullable String> headers, ObjectNode message, Predicate<String> listed) {
        JsonNode id = message.path("id");
        if (!message.path("jsonrpc").asText().equals(JsonRpc.JSONRPC_VERSION)
                || !message.path("method").isTextual()
                || !(id.isMissingNode() || id.isTextual() || id.isIntegralNumber())) {
            throw ProblemKind.INVALID_REQUEST.because(
                    "The body must be one JSON-RPC 2.0 message: a request or a notification.");
        }
        if (id.isMissingNode()) {
            return new McpMessage.Notification(Optional.of(message.at("/params/requestId"))
                    .filter(_ -> methodOf(message).equals("notifications/cancelled")));
        }
        if (hasSessions(headers, message)) {
            return receiveEarlier(message, listed);
        }
        ObjectNode response = mismatch(headers, message)
                .map(text -> error(id, ErrorCodes.HEADER_MISMATCH, text))
                .orElseGet(() -> ask(message, message.path("params"), listed));
        int code = response.at("/error/code").asInt();
        return outcome(
                message,
                code == 0 || code == ErrorCodes.INTERNAL_ERROR ? 200 : code == ErrorCodes.METHOD_NOT_FOUND ? 404 : 400,
                response);
    }

    private McpMessage receiveEarlier(ObjectNode message, Predicate<String> listed) {
        JsonNode id = message.path("id");
        return switch (methodOf(message)) {
            case "initialize" -> new McpMessage.Initialized(envelope(id).set("result", handshake(message)));
            case "ping" -> new McpMessage.Answered(200, envelope(id).set("result", JSON.createObjectNode()));
            case "tools/list", "tools/call" -> {
                ObjectNode params = JSON.createObjectNode();
                if (message.get("params") instanceof ObjectNode given) {
                    params.setAll(given);
                }
                params.putObject("_meta").put(META + "protocolVersion", CURRENT).putObject(META + "clientCapabilities");
                ObjectNode response = ask(message, params, listed);
                if (response.get("result") instanceof ObjectNode result) {
                    result.retain("tools");
                }
                yield outcome(message, 200, response);
            }
            default ->
                new McpMessage.Answered(200, error(id, ErrorCodes.METHOD_NOT_FOUND, "This server has only tools."));
        };
    }

    private ObjectNode handshake(ObjectNode message) {
        JsonNode wanted = message.at("/params/protocolVersion");
        if (!wanted.isTextual()) {
            throw ProblemKind.INVALID_REQUEST.because("Field 'params.protocolVersion' must be a string.");
        }
        ObjectNode result = JSON.createObjectNode()
                .put(
                        "protocolVersion",
                        WITH_SESSIONS.contains(wanted.asText()) ? wanted.asText() : WITH_SESSIONS.getFirst())
                .put("instructions", catalog.instructions());
        result.putObject("capabilities").putObject("tools").put("listChanged", false);
        result.putObject("serverInfo").put("name", SERVER_NAME).put("version", version);
        return result;
    }

    private ObjectNode ask(ObjectNode message, JsonNode params, Predicate<String> listed) {
        var request = new JsonRpc.JSONRPCRequest(
                methodOf(message),
                JSON.convertValue(message.get("id"), Object.class),
                params.isObject() ? JSON.convertValue(params, Map.class) : null);
        return switch (requireNonNull(
                server.handleBlocking(McpTransportContext.create(Map.of(LISTED, new Listed(listed))), request)
                        .block())) {
            case McpTransportResponse.Result result -> JSON.valueToTree(result.response());
            case McpTransportResponse.Error error -> JSON.valueToTree(error.response());
            default -> throw new IllegalStateException("No feature of this server streams.");
        };
    }

    private static McpMessage outcome(ObjectNode message, int status, ObjectNode response) {
        if (!methodOf(message).equals("tools/call") || response.has("error")) {
            return new McpMessage.Answered(status, response);
        }
        JsonNode params = message.path("params");
        return new McpMessage.ToolCall(
                params.path("name").asText(),
                params.get("arguments") instanceof ObjectNode given ? given : JSON.createObjectNode(),
                params.at("/_meta/progressToken"),
                response);
    }

    /** Proxies route by these headers, so they must say what the body does. The SDK checks them only in its servlet. */
    private static Optional<String> mismatch(Function<String, @Nullable String> headers, ObjectNode message) {
        Map<String, JsonNode> mirrored = new LinkedHashMap<>();
        mirrored.put(McpHttp.VERSION, versionIn(message));
        mirrored.put(McpHttp.METHOD, message.path("method"));
        if (methodOf(message).equals("tools/call")) {
            mirrored.put(McpHttp.NAME, message.at("/params/name"));
        }
        return mirrored.entrySet().stream()
                .filter(field -> field.getValue().isTextual()
                        && !mirrors(
                                headers.apply(field.getKey()), field.getValue().asText()))
                .map(field -> "Header " + field.getKey() + " is missing, or does not say what the body does.")
                .findFirst();
    }

    private static boolean mirrors(@Nullable String header, String field) {
        try {
            return header != null && field.equals(McpHeaderDecoder.decodeValue(header));
        } catch (IllegalArgumentException malformed) {
            return false;
        }
    }

    private static JsonNode versionIn(ObjectNode message) {
        return message.path("params").path("_meta").path(META + "protocolVersion");
    }

    private static String methodOf(ObjectNode message) {
        return message.path("method").asText();
    }

    private static ObjectNode envelope(JsonNode id) {
        return JSON.createObjectNode().put("jsonrpc", JsonRpc.JSONRPC_VERSION).set("id", id);
    }

    private static ObjectNode error(JsonNode id, int code, String text) {
        ObjectNode response = envelope(id);
        response.putObject("error").put("code", code).put("message", text);
        return response;
    }

    /** Each tool answers with no content, which whoever runs it puts in. */
    private record Tools(List<McpSchema.Tool> all) implements McpSyncToolRepository {
        @Override
        public ToolsPage list(McpRequestContext context, @Nullable String cursor) {
            Listed listed = (Listed) context.transportContext().get(LISTED);
            return ToolsPage.of(
                    all.stream().filter(tool -> listed.names.test(tool.name())).toList());
        }

        @Override
        public @Nullable McpSyncTool find(McpRequestContext context, String name) {
            return all.stream()
                    .filter(tool -> tool.name().equals(name))
                    .findFirst()
                    .map(tool -> McpSyncTool.of(
                            tool,
                            (_, _) -> McpSyncResponse.result(
                                    McpSchema.CallToolResult.builder().build())))
                    .orElse(null);
        }
    }
}
