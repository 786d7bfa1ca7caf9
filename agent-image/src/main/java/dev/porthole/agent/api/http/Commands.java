package dev.porthole.agent.api.http;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.porthole.agent.api.Binary;
import dev.porthole.agent.api.Operation;
import dev.porthole.agent.api.Registry;
import dev.porthole.agent.page.tabs.Tabs;
import dev.porthole.agent.security.Caller;
import dev.porthole.agent.support.schema.Binder;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.common.ProblemKind;
import java.util.Base64;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs an action as the route that it stands for, with that route's fields and scopes. */
public record Commands(Registry registry) {
    enum Action {
        NAVIGATE("POST /navigate"),
        FIND_TAB("GET /tabs"),
        EVALUATE("POST /execute"),
        SNAPSHOT("GET /snapshot"),
        CLICK("POST /click"),
        FILL("POST /type"),
        NETWORK("GET /network"),
        UPLOAD("POST /upload"),
        SCREENSHOT("GET /screenshot"),
        SAVE_AS_PDF("GET /pdf"),
        LIST_TABS("GET /tabs"),
        CLOSE_TAB("DELETE /tabs/{id}"),
        CLOSE_SESSION("DELETE /lanes/{name}");

        private final String route;

        Action(String route) {
            this.route = route;
        }
    }

    record Request(
            Action action,
            @Nullable Map<String, JsonNode> args,
            @Nullable String session,
            @Nullable String profile) {}

    record Bytes(String mimeType, int sizeBytes, String base64) {}

    /** Gives the answer's {@code data}. */
    public Object run(Caller byUrl, ObjectNode body) {
        Request request = Binder.bind(body, Request.class);
        ObjectNode args = Json.object().setAll(requireNonNullElse(request.args, Map.of()));
        Caller caller = CallerResolver.withProfileOf(args, byUrl.inProfile(request.profile));
        Operation<?, ?> operation = registry.route(request.action.route);
        String lane = laneOf(caller, request, args);
        if (operation.onPage()) {
            args.put("lane", lane);
        }
        switch (request.action) {
            case FILL -> args.putIfAbsent("clear", BooleanNode.TRUE);
            case CLOSE_SESSION -> args.putIfAbsent("name", TextNode.valueOf(lane));
            case CLOSE_TAB -> {
                if (!args.has("id")) {
                    args.set("id", args.has("tabId") ? args.remove("tabId") : currentTab(caller, lane));
                }
            }
            default -> {}
        }
        Object answer = requireNonNull(registry.run(operation, caller, args));
        if (answer instanceof Binary binary) {
            byte[] bytes = binary.toArray();
            return new Bytes(
                    binary.contentType(), bytes.length, Base64.getEncoder().encodeToString(bytes));
        }
        return answer;
    }

    private static String laneOf(Caller caller, Request request, ObjectNode args) {
        JsonNode inArgs = args.path("lane");
        if (args.hasNonNull("lane")) {
            if (!inArgs.isTextual() || (request.session != null && !request.session.equals(inArgs.asText()))) {
                throw ProblemKind.INVALID_REQUEST.because(
                        "Field 'args.lane' must be a string, and the same as 'session'. One of them is enough.");
            }
            return inArgs.asText();
        }
        return requireNonNullElse(
                request.session, requireNonNullElse(caller.grant().lane(), Tabs.DEFAULT_LANE));
    }

    private JsonNode currentTab(Caller caller, String lane) {
        JsonNode listed = Json.MAPPER.valueToTree(registry.run(
                registry.route(Action.LIST_TABS.route), caller, Json.object().put("lane", lane)));
        return listed.path("tabs")
                .valueStream()
                .filter(tab -> tab.path("active").asBoolean())
                .map(tab -> tab.path("id"))
                .findFirst()
                .orElseThrow(() -> ProblemKind.NOT_FOUND.because("Lane '" + lane + "' has no tab to close."));
    }
}
