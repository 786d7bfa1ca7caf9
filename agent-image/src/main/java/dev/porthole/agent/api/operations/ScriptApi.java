package dev.porthole.agent.api.operations;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.porthole.agent.api.Call;
import dev.porthole.agent.api.Operation;
import dev.porthole.agent.page.dom.Element;
import dev.porthole.agent.page.dom.Locator;
import dev.porthole.agent.page.read.Scripts;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.security.mask.Mask;
import dev.porthole.agent.support.schema.Doc;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Running the caller's JavaScript. */
public record ScriptApi() {
    record BrowserExecuteRequest(
            @Doc("JavaScript, as typed into the console. Its last value is the result.")
            String expression,

            @Doc("Whether to wait for a promise and give its value. Default: true.") @Nullable
            Boolean awaitPromise,

            @JsonUnwrapped @Nullable Locator element) {}

    public List<Operation<?, ?>> operations() {
        return List.of(Operation.post("/execute", BrowserExecuteRequest.class, Scripts.Result.class)
                .named(
                        "executeBrowserScript",
                        "Run JavaScript in the page, and get its value as JSON. Given an element, it runs in that element's frame, with the element as `element`.")
                .asTool("browser_execute")
                .onTab(ScriptApi::execute));
    }

    private static Scripts.Result execute(Tab tab, BrowserExecuteRequest request, Call call) {
        Scripts.Result found = evaluate(tab, request, call);
        return new Scripts.Result(Mask.current().applyToData(found.result()), found.type());
    }

    private static Scripts.Result evaluate(Tab tab, BrowserExecuteRequest request, Call call) {
        boolean awaitPromise = requireNonNullElse(request.awaitPromise, true);
        if (request.element == null) {
            return new Scripts(tab, tab.session(), call.deadline()).evaluate(request.expression, awaitPromise);
        }
        Element element = call.dom(tab).find(request.element);
        return new Scripts(tab, element.world().realm().session(), call.deadline())
                .evaluateOn(element, request.expression, awaitPromise);
    }
}
