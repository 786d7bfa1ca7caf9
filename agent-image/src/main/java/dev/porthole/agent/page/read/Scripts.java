package dev.porthole.agent.page.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.porthole.agent.chromium.cdp.CdpException;
import dev.porthole.agent.chromium.cdp.CdpSession;
import dev.porthole.agent.page.dom.Element;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.schema.Doc;
import dev.porthole.agent.support.schema.SchemaName;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Runs a caller's JavaScript in the page's own world, and turns the result into JSON. */
public record Scripts(Tab tab, CdpSession session, Deadline deadline) {
    private static final String GROUP = "execute";
    private static final long BUSY_MILLIS = 500;

    /** Values that JSON has no form for become lists, objects or text. */
    private static final String AS_DATA = """
            function () {
              if (this instanceof Date) return this.toJSON();
              if (this instanceof Map) return Object.fromEntries(this);
              return this instanceof Set ? [...this] : this;
            }""";

    @SchemaName("BrowserExecuteResponse")
    public record Result(
            @Doc("The value as JSON. One that JSON cannot hold, such as NaN or an element, is described in a string.")
            JsonNode result,

            @Doc("JavaScript's typeof of the value.") String type) {}

    public Result evaluate(String expression, boolean awaitPromise) {
        tab.requireAlive();
        // As in the console, await works at the top level and a name can be declared again.
        return result(
                session.send(
                        "Runtime.evaluate",
                        "expression",
                        expression,
                        "replMode",
                        true,
                        "awaitPromise",
                        true,
                        "userGesture",
                        true,
                        "objectGroup",
                        GROUP,
                        "timeout",
                        deadline.remainingMillis() + 50),
                awaitPromise);
    }

    /** Runs in the element's frame, with it as {@code element}. */
    public Result evaluateOn(Element element, String source, boolean awaitPromise) {
        String object = element.world()
                .cdp("DOM.resolveNode", "backendNodeId", element.backendNodeId(), "objectGroup", GROUP)
                .path("object")
                .path("objectId")
                .asText();
        // An expression is compiled in place, where it may await and no policy of the page can forbid it.
        String inPlace =
                (source.contains("await") ? "async " : "") + "function (element) { return (" + source + "\n) }";
        boolean isExpression = !tab.await(
                        session.send(
                                "Runtime.compileScript",
                                "expression",
                                "(" + inPlace + ")",
                                "sourceURL",
                                "",
                                "persistScript",
                                false),
                        deadline,
                        "the page to answer")
                .has("exceptionDetails");
        return result(
                session.send(
                        "Runtime.callFunctionOn",
                        "objectId",
                        object,
                        "functionDeclaration",
                        isExpression ? inPlace : "function (element) { return eval(arguments[1]) }",
                        "arguments",
                        List.of(Map.of("objectId", object), Map.of("value", source)),
                        "userGesture",
                        true,
                        "objectGroup",
                        GROUP),
                awaitPromise);
    }

    private Result result(CompletableFuture<JsonNode> running, boolean awaitPromise) {
        try {
            JsonNode value = valueOf(running);
            if (awaitPromise && value.path("subtype").asText().equals("promise")) {
                value = valueOf(session.send(
                        "Runtime.awaitPromise",
                        "promiseObjectId",
                        value.path("objectId").asText()));
            }
            return new Result(toJson(value), value.path("type").asText());
        } catch (CdpException e) {
            if (tab.state().closed()) {
                throw e;
            }
            // Chromium ends the script just after the deadline, and on a busy machine its answer can come first.
            throw deadline.passed()
                    ? deadline.timeout("the script to end")
                    : ProblemKind.SCRIPT_ERROR.because("The script gave no result: " + e.reason() + ".");
        } finally {
            if (Thread.currentThread().isInterrupted() && !running.isDone()) {
                Thread.startVirtualThread(this::endBusyScript);
            }
            session.tell("Runtime.releaseObjectGroup", "objectGroup", GROUP);
        }
    }

    /** A script that only awaits holds nothing up. One that keeps the page from answering is ended. */
    private void endBusyScript() {
        try {
            session.call(Deadline.inMillis(BUSY_MILLIS), "Runtime.evaluate", "expression", "0");
        } catch (Problem e) {
            if (e.kind() == ProblemKind.TIMEOUT && tab.state().now().dialog() == null) {
                session.tell("Runtime.terminateExecution");
            }
        }
    }

    private JsonNode toJson(JsonNode value) {
        if (!value.has("objectId")) {
            return value.has("unserializableValue")
                    ? value.path("unserializableValue")
                    : value.has("value") ? value.path("value") : NullNode.getInstance();
        }
        if (!value.path("type").asText().equals("object")
                || Set.of("node", "error", "regexp", "promise")
                        .contains(value.path("subtype").asText())) {
            return value.path("description");
        }
        return toJson(valueOf(session.send(
                "Runtime.callFunctionOn",
                "objectId",
                value.path("objectId").asText(),
                "functionDeclaration",
                AS_DATA,
                "returnByValue",
                true)));
    }

    private JsonNode valueOf(CompletableFuture<JsonNode> running) {
        JsonNode answer = tab.await(running, deadline, "the script to end");
        if (answer.has("exceptionDetails")) {
            JsonNode details = answer.path("exceptionDetails");
            JsonNode thrown = details.path("exception");
            throw ProblemKind.SCRIPT_ERROR.because("The script threw "
                    + thrown.path("description")
                            .asText(thrown.path("value")
                                    .asText(details.path("text").asText())));
        }
        return answer.path("result");
    }
}
