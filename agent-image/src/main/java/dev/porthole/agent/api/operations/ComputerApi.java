package dev.porthole.agent.api.operations;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.api.Call;
import dev.porthole.agent.api.Operation;
import dev.porthole.agent.human.handoff.SecretWatch;
import dev.porthole.agent.page.computer.AnthropicSteps;
import dev.porthole.agent.page.computer.Computer;
import dev.porthole.agent.page.computer.OpenAiSteps;
import dev.porthole.agent.page.computer.Step;
import dev.porthole.agent.page.tabs.NavigableUrls;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.page.tabs.Tabs;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.schema.Doc;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.Scope;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The computer-use tools of Anthropic's and OpenAI's models. */
public record ComputerApi(Computer computer, SecretWatch secrets) {
    private static final long WORK_MILLIS = 30_000;

    record BrowserComputerRequest(
            @Doc(
                    "The input of a call of Anthropic's computer tool, unchanged. For its toolset, the whole tool_use block.")
            @Nullable
            JsonNode anthropic,

            @Doc("OpenAI's computer_call, or its action or its list of actions, unchanged.") @Nullable
            JsonNode openai) {
        List<Step> steps() {
            if ((anthropic == null) == (openai == null)) {
                throw ProblemKind.INVALID_REQUEST.because("Give exactly one of the fields 'anthropic' and 'openai'.");
            }
            return anthropic != null ? AnthropicSteps.of(anthropic) : OpenAiSteps.of(requireNonNull(openai));
        }
    }

    /** The picture is bytes, since masking would spoil a text in which a secret's letters happen to occur. */
    @SuppressWarnings("ArrayRecordComponent")
    record BrowserComputerResponse(
            @Doc("The tab afterwards, as a PNG in base64. One pixel is one coordinate, except after a zoom.")
            byte[] screenshot,

            String url,

            @Doc("Text for the model: the pointer's position, an open dialog, or what else the picture does not show.")
            @Nullable
            String output) {}

    private record Asked(Call call, Deadline deadline, SecretWatch secrets) implements Computer.Request {
        @Override
        public Tabs tabs() {
            return call.tabs();
        }

        @Override
        public Tab after(Tab last) {
            return last.state().closed() || call.namedTab() == null
                    ? tabs().current(requireNonNull(last.lane()), deadline)
                    : last;
        }

        @Override
        public void typing(Tab tab, Runnable work) {
            secrets.whileTyping(tab, call.caller().isModel(), () -> {
                work.run();
                return true;
            });
        }

        @Override
        public void requireAllowed(String url) {
            NavigableUrls.check(url, call.scope());
        }
    }

    public List<Operation<?, ?>> operations() {
        return List.of(Operation.post("/computer", BrowserComputerRequest.class, BrowserComputerResponse.class)
                .named(
                        "browserComputer",
                        "Do what a call of Anthropic's or OpenAI's computer-use tool asks, and take a picture of the tab.")
                .alsoFor(Scope.AGENT)
                .onLane(this::run));
    }

    private BrowserComputerResponse run(Call call, BrowserComputerRequest request) {
        List<Step> steps = request.steps();
        long asked = steps.stream().mapToLong(Step::millis).sum();
        Deadline deadline = call.deadlineOr(WORK_MILLIS + asked);
        if (asked > 0 && asked >= deadline.remainingMillis()) {
            throw ProblemKind.INVALID_REQUEST.because(
                    "Field 'timeout' must be over the " + asked + " ms that the actions are to last.");
        }
        Computer.Result result = call.inTurn(tab -> computer.run(tab, steps, new Asked(call, deadline, secrets)));
        return new BrowserComputerResponse(
                result.png(), result.url(), result.output().isEmpty() ? null : result.output());
    }
}
