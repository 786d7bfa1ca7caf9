package dev.porthole.agent.api.mcp;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.agent.api.Registry;
import dev.porthole.agent.security.Caller;
import dev.porthole.agent.support.schema.Binder;
import dev.porthole.agent.support.schema.Doc;
import dev.porthole.agent.support.schema.Field;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.agent.support.schema.Range;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.Scope;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The tool that begins a hand-off and waits for it. It is made of the routes, so it may do no more than they. */
record AskHuman(Registry registry) implements Tool.Handler {

    record Request(
            @Doc("What the person should do, such as 'Sign in to example.com'. They see it above the page.")
            @Range(min = 1, max = 2_000)
            @Nullable
            String instruction,

            @Doc("How long the person has. Default: 600.") @Range(min = 1, max = 86_400) @Nullable
            Integer ttlSeconds,

            @Doc("Milliseconds after which to answer even if it is still pending. Default: 45000.")
            @JsonProperty("wait")
            @Range(max = 86_400_000)
            @Nullable
            Integer waitMillis,

            @Doc("In place of an instruction: an earlier hand-off, to go on waiting for.") @Nullable
            String id,

            @Doc("With id: take the browser back.") @Nullable
            Boolean cancel) {
        Request {
            if ((instruction == null) == (id == null) || (id == null && Boolean.TRUE.equals(cancel))) {
                throw ProblemKind.INVALID_REQUEST.because(
                        "Give field 'instruction' to ask, or field 'id' to wait for or cancel an earlier hand-off.");
            }
        }
    }

    Tool tool() {
        return new Tool(
                "ask_human",
                "Ask a person to take over your tab, for a login, a code, a payment or a captcha. Never ask for a password in the chat. While state is pending, give them the"
                        + " viewUrl and call again with the id; wait 0 gives it at once. It ends as done, declined, cancelled or expired. Your other tools are refused meanwhile.",
                Set.of(Scope.FULL, Scope.AGENT),
                Field.flattened(Request.class),
                "GET /handoffs/{id}",
                false,
                this);
    }

    @Override
    public Object handle(Caller caller, String lane, ObjectNode arguments) {
        Request request = Binder.bind(arguments, Request.class);
        ObjectNode handoff = Json.object().put("lane", lane).put("id", request.id);
        if (request.id == null) {
            ObjectNode asking = Json.object()
                    .put("lane", lane)
                    .put("instruction", request.instruction)
                    .put("ttlSeconds", request.ttlSeconds);
            JsonNode begun = Json.MAPPER.valueToTree(registry.run(registry.route("POST /handoffs"), caller, asking));
            handoff.set("id", begun.path("id"));
        } else if (Boolean.TRUE.equals(request.cancel)) {
            registry.run(registry.route("DELETE /handoffs/{id}"), caller, handoff);
        }
        return registry.run(
                registry.route("GET /handoffs/{id}"),
                caller,
                handoff.put("wait", requireNonNullElse(request.waitMillis, caller.patienceMillis())));
    }
}
