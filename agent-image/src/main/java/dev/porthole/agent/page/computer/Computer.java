package dev.porthole.agent.page.computer;

import dev.porthole.agent.page.dom.Dom;
import dev.porthole.agent.page.dom.Rect;
import dev.porthole.agent.page.input.Actions;
import dev.porthole.agent.page.tabs.Dialog;
import dev.porthole.agent.page.tabs.DialogOpen;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.page.tabs.Tabs;
import dev.porthole.agent.support.Deadline;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Runs the steps of one tool call, each on the tab that is in front by then, and takes the picture. */
public final class Computer {
    /** What the computer needs of a request. */
    public interface Request {
        Tabs tabs();

        Deadline deadline();

        /** The tab to work on next, which is another once the last has opened a tab or closed. */
        Tab after(Tab last);

        /** Runs work whose keys are the caller's own. */
        void typing(Tab tab, Runnable work);

        /** Throws for a URL that the caller may not open. */
        void requireAllowed(String url);
    }

    /** @param output empty when there is nothing to say */
    @SuppressWarnings("ArrayRecordComponent")
    public record Result(byte[] png, String url, String output) {}

    private final Actions actions;
    private final Map<Tab, TabMemory> memories = Collections.synchronizedMap(new WeakHashMap<>());

    public Computer(Actions actions) {
        this.actions = actions;
    }

    public Result run(Tab first, List<Step> steps, Request request) {
        Set<String> output = new LinkedHashSet<>();
        Tab tab = first;
        Dialog seen = first.state().now().dialog();
        for (int done = 0; done < steps.size(); done++) {
            try {
                perform(tab, steps.get(done), seen, request, output);
            } catch (Problem e) {
                throw steps.size() == 1
                        ? e
                        : e.kind().because(done + " of " + steps.size() + " actions were done. " + e.detail());
            }
            tab = request.after(tab);
        }
        try {
            return look(tab, steps.getLast() instanceof Step.Zoom(Rect region) ? region : null, request, output);
        } catch (Problem e) {
            throw steps.stream().allMatch(Step.Passive.class::isInstance)
                    ? e
                    : e.kind().because("The input was sent, so do not repeat it. There is no picture. " + e.detail());
        }
    }

    private void perform(Tab tab, Step step, @Nullable Dialog seen, Request request, Set<String> output) {
        tab.inTurn(request.deadline(), () -> {
            DialogCard card = memoryOf(tab).card(tab);
            if (card != null && !(step instanceof Step.Passive) && (seen == null || !card.isFor(seen))) {
                // An Enter that was meant for the page must not agree to a question that nobody has read.
                throw ProblemKind.DIALOG_OPEN.because(card.describe());
            }
            try {
                request.typing(tab, () -> performer(tab, request, output).perform(step));
            } catch (DialogOpen halfway) {
                DialogCard opened = memoryOf(tab).card(tab);
                throw opened == null
                        ? halfway
                        : halfway.kind().because("The action was cut short. " + opened.describe());
            }
            return true;
        });
    }

    /** A tab may close a moment after the click that closes it. The picture is then of the next one. */
    private Result look(Tab first, @Nullable Rect region, Request request, Set<String> output) {
        for (Tab tab = first; ; tab = request.after(tab)) {
            try {
                return lookAt(tab, region, request, output);
            } catch (Problem e) {
                if (!tab.state().closed() || request.deadline().passed()) {
                    throw e;
                }
            }
        }
    }

    private Result lookAt(Tab tab, @Nullable Rect region, Request request, Set<String> output) {
        return tab.inTurn(request.deadline(), () -> {
            performer(tab, request, output).revealLists();
            TabMemory memory = memoryOf(tab);
            byte[] png = new ComputerScreenshots(new Dom(tab, request.deadline()), request.tabs(), memory).take(region);
            DialogCard card = memory.card(tab);
            Dialog question = tab.state().question();
            if (card != null) {
                output.add(card.describe());
            } else if (question != null) {
                output.add(question.message() + " Only a stored credential, a person or POST /dialog can answer.");
            }
            return new Result(png, tab.url(), String.join("\n", output));
        });
    }

    private Performer performer(Tab tab, Request request, Set<String> output) {
        return new Performer(
                new Dom(tab, request.deadline()),
                request.tabs(),
                actions,
                memoryOf(tab),
                request::requireAllowed,
                output::add);
    }

    private TabMemory memoryOf(Tab tab) {
        return memories.computeIfAbsent(tab, _ -> new TabMemory());
    }
}
