package dev.porthole.agent.page.input;

import dev.porthole.agent.page.dom.Element;
import dev.porthole.agent.page.dom.Locator;
import dev.porthole.agent.page.dom.World;
import dev.porthole.common.Problem;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One key or chord, on the element that was named or on whatever has the focus. */
public record Pressing(Action action) {
    public @Nullable Void press(@Nullable Locator locator, Chord chord, int times) {
        Element target = locator == null
                ? action.dom().focus().element()
                : action.dom().on(locator, (element, attempt) -> {
                    if (!element.inPage().hasFocus()) {
                        Aim.at(element, attempt, true);
                        element.inPage().focus();
                        element.afterFrames(1).requireFocus();
                    }
                    return element;
                });
        World world = target.world();
        target.inPage().noteTarget();
        if (Set.of("Enter", " ").contains(chord.key().value())) {
            action.maySubmit();
        }
        for (int done = 0; done < times; done++) {
            try {
                if (done == times - 1) {
                    action.finishing(world);
                } else {
                    action.begin(world);
                }
                action.keyboard().press(chord);
                if (done == times - 1) {
                    world.awaitFrames(1);
                } else {
                    world.afterFrames(1).viewport();
                }
            } catch (Problem e) {
                throw done == times - 1
                        ? e
                        : e.kind()
                                .because(
                                        "The key was pressed " + (done + 1) + " of " + times + " times. " + e.detail());
            }
        }
        return null;
    }
}
