package dev.porthole.agent.api.operations;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.agent.api.Call;
import dev.porthole.agent.api.Operation;
import dev.porthole.agent.human.handoff.SecretWatch;
import dev.porthole.agent.page.dom.DocumentScript;
import dev.porthole.agent.page.dom.Dom;
import dev.porthole.agent.page.tabs.NavigableUrls;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.support.schema.Binder;
import dev.porthole.agent.support.schema.Doc;
import dev.porthole.agent.support.schema.OtherFields;
import dev.porthole.agent.support.schema.Range;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Several operations in one request. Each is checked, scoped and run as its own route would. */
public record BatchApi(List<Operation<?, ?>> others, SecretWatch secrets) {
    private static final String DIALOG = "dialog";

    record BrowserBatchStep(
            @Doc(
                    "A route's name: click, type, select, press, wait, navigate, snapshot and so on. Its fields go beside it.")
            String action,

            @Doc(value = "Milliseconds for this step, within those of the batch.", obvious = true)
            @Range(min = 1, max = 600_000)
            @Nullable
            Integer timeout,

            @OtherFields ObjectNode fields) {}

    record BrowserBatchRequest(
            @Range(min = 1, max = 50) List<BrowserBatchStep> steps,
            @JsonUnwrapped ObserveField observing) {}

    record BrowserBatchError(
            @Doc("The index of the step that failed or was not run, from 0.")
            int step,

            @JsonUnwrapped Problem.Body problem) {}

    record BrowserBatchResponse(
            @Doc("Whether every step was done.") boolean ok,

            @Doc("The answer of each step that was done, as its route gives it.")
            List<Object> results,

            @Nullable BrowserBatchError error,
            @Doc(ObserveField.CHANGES) @Nullable String changes) {}

    private record Step<I, O>(Operation<I, O> operation, I input, BrowserBatchStep given) {
        Object run(Tab tab, Call call) {
            return requireNonNull(requireNonNull(operation.step()).handle(tab, input, call.step(given.timeout)));
        }
    }

    public List<Operation<?, ?>> operations() {
        return List.of(Operation.post("/batch", BrowserBatchRequest.class, BrowserBatchResponse.class)
                .named(
                        "browserBatch",
                        "Run up to 50 steps in order, such as [{\"action\":\"type\",\"ref\":\"e3\",\"text\":\"Ada\"},{\"action\":\"click\",\"name\":\"Save\"}]. It stops at the first failure. After a navigation, use name or selector, not ref.")
                .asTool("browser_batch")
                .alsoFor(Scope.AGENT)
                .onLane((call, request) -> {
                    List<Step<?, ?>> steps = IntStream.range(0, request.steps.size())
                            .<Step<?, ?>>mapToObj(index -> checked(index, request.steps.get(index), call))
                            .toList();
                    return call.inTurn(tab -> run(steps, request.observing, tab, call));
                }));
    }

    private Step<?, ?> checked(int index, BrowserBatchStep given, Call call) {
        try {
            Operation<?, ?> operation = steps().filter(it -> nameOf(it).equals(given.action))
                    .findFirst()
                    .orElseThrow(() -> ProblemKind.INVALID_REQUEST.because("Field 'action' must be one of: "
                            + steps().map(BatchApi::nameOf).collect(Collectors.joining(", ")) + "."));
            call.caller().require(operation.scopes(), operation.route());
            Step<?, ?> step = bound(operation, given);
            if (given.fields.path("url").isTextual() && !given.action.equals("wait")) {
                NavigableUrls.check(given.fields.path("url").asText(), call.scope());
            }
            return step;
        } catch (Problem e) {
            throw refusal(index, e, "");
        }
    }

    private static Problem refusal(int index, Problem cause, String field) {
        return cause.kind().because("steps[" + index + "]: " + field + cause.detail() + " No step was run.");
    }

    /** Only the browser knows which selectors it takes. One that a dialog holds up cannot be asked. */
    private static void checkSelectors(List<Step<?, ?>> steps, Dom dom) {
        record Selector(int step, String css) {}
        List<Selector> all = IntStream.range(0, steps.size())
                .boxed()
                .flatMap(index -> selectorsIn(steps.get(index).given.fields).map(css -> new Selector(index, css)))
                .toList();
        if (all.isEmpty() || dom.tab().state().now().dialog() != null) {
            return;
        }
        Optional<DocumentScript.InvalidSelector> invalid;
        try {
            invalid = dom.onCurrentPage(() -> Optional.ofNullable(dom.main()
                    .inPage()
                    .firstInvalidSelector(all.stream().map(Selector::css).toList())));
        } catch (Problem e) {
            // The page is stuck or has crashed, which the first step may be there to cure.
            return;
        }
        if (invalid.isPresent()) {
            throw refusal(
                    all.get(invalid.get().index()).step,
                    ProblemKind.INVALID_SELECTOR.because(invalid.get().why()),
                    "Field 'selector': ");
        }
    }

    private static Stream<String> selectorsIn(ObjectNode fields) {
        return Stream.concat(
                        fields.findValues("selector").stream(),
                        fields.path("selectors").valueStream())
                .filter(JsonNode::isTextual)
                .map(JsonNode::asText);
    }

    private static <I, O> Step<I, O> bound(Operation<I, O> operation, BrowserBatchStep given) {
        return new Step<>(operation, Binder.bind(given.fields, operation.input()), given);
    }

    private Stream<Operation<?, ?>> steps() {
        return others.stream().filter(operation -> operation.step() != null);
    }

    private static String nameOf(Operation<?, ?> operation) {
        return operation.path().substring(1);
    }

    private BrowserBatchResponse run(List<Step<?, ?>> steps, ObserveField observing, Tab tab, Call call) {
        checkSelectors(steps, new Dom(tab, call.deadline().atMost(Dom.FRAME_MILLIS)));
        ObserveField.Changes changes = observing.begin(call, tab);
        int documents = tab.state().now().commits();
        List<Object> results = new ArrayList<>();
        BrowserBatchError error = null;
        try {
            for (Step<?, ?> step : steps) {
                if (!results.isEmpty()) {
                    requireUsableRefs(steps.subList(results.size(), steps.size()), tab, documents);
                }
                Object result = step.operation.typing()
                        ? secrets.whileTyping(tab, call.caller().isModel(), () -> step.run(tab, call))
                        : step.run(tab, call);
                if (result instanceof SnapshotApi.BrowserWaitResponse wait && !wait.found()) {
                    throw ProblemKind.TIMEOUT.because(
                            "This wait step timed out. Take a snapshot to see what the page shows instead.");
                }
                results.add(result);
            }
        } catch (Problem e) {
            error = new BrowserBatchError(results.size(), e.body());
        }
        return new BrowserBatchResponse(error == null, results, error, changes.read());
    }

    private static void requireUsableRefs(List<Step<?, ?>> rest, Tab tab, int documents) {
        if (rest.stream()
                .anyMatch(step -> step.given.fields.findValues("ref").stream().anyMatch(JsonNode::isTextual))) {
            if (tab.state().now().commits() > documents) {
                throw ProblemKind.STALE_REF.because(
                        "The tab has gone to another page, and the steps that are left hold refs of the old one. They were not run. Take a new snapshot, and send them with its refs.");
            }
            if (!rest.getFirst().given.action.equals(DIALOG)) {
                tab.requireNoDialog();
            }
        }
    }
}
