package dev.porthole.agent.page.input;

import dev.porthole.agent.page.dom.Dom;
import dev.porthole.agent.page.files.Downloads;
import dev.porthole.agent.page.files.ShownPdfs;
import dev.porthole.agent.page.tabs.Tabs;
import dev.porthole.common.Problem;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The one pipeline of every action: act, let the page react, and say what followed. */
public record Actions(Downloads downloads, ShownPdfs pdfs) {
    /** @param value what the action read back; null when the page was replaced or held up before it could */
    public record Done<T>(@Nullable T value, ActionEffects effects) {}

    public <T> Done<T> run(Dom dom, Tabs tabs, Function<Action, @Nullable T> work) {
        Action action = new Action(dom, tabs, downloads, pdfs);
        action.declinePrompt();
        T value = null;
        try {
            value = work.apply(action);
        } catch (Problem e) {
            if (!action.isResult(e)) {
                throw e;
            }
        }
        return new Done<>(value, action.effects());
    }
}
