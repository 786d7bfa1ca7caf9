package dev.porthole.agent.page.read;

import dev.porthole.agent.page.dom.DocumentScript.Measure;
import dev.porthole.agent.page.dom.Dom;
import dev.porthole.agent.page.dom.HiddenStructure;
import dev.porthole.agent.page.dom.PageChanged;
import dev.porthole.agent.security.mask.Mask;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Waits for a page to show something, or to stop showing it. */
public record Waits(
        Dom dom, @Nullable String selector, @Nullable String text, Predicate<String> url, State state) {
    private static final long POLL_MILLIS = 40;

    public enum State {
        VISIBLE,
        HIDDEN,
        ATTACHED,
        DETACHED
    }

    /** False at the deadline. */
    public boolean await() {
        while (true) {
            try {
                if (holds()) {
                    return true;
                }
            } catch (Problem e) {
                if (e.kind() != ProblemKind.TIMEOUT && !(e instanceof PageChanged)) {
                    throw e;
                }
            }
            if (dom.deadline().passed()) {
                return false;
            }
            dom.tab().state().await(dom.deadline().atMost(POLL_MILLIS), never -> false);
        }
    }

    public boolean holds() {
        boolean wanted = state == State.VISIBLE || state == State.ATTACHED;
        if (selector == null && text == null) {
            return url.test(dom.tab().url()) == wanted;
        }
        Measure measure = state == State.VISIBLE || state == State.HIDDEN ? Measure.VISIBLE : Measure.ATTACHED;
        return url.test(dom.tab().url())
                && wanted
                        == dom.anyFrame(world -> {
                            new HiddenStructure(world).findClosedRoots();
                            if (text != null && !Mask.current().isEmpty()) {
                                // Whether a part of a secret is there must not be told.
                                return world.inPage().texts(selector, measure).stream()
                                        .anyMatch(each -> Mask.current().leaves(each, text));
                            }
                            return world.inPage().isPresent(selector, text, measure);
                        });
    }
}
