package dev.porthole.agent.input;

import dev.porthole.agent.dom.Locator;
import dev.porthole.agent.dom.World;
import org.jspecify.annotations.Nullable;

/** One key or chord, on the element that was named or on whatever has the focus. */
public record Pressing(Action action) {
    public @Nullable Void press(@Nullable Locator locator, Chord chord) {
        World world = locator == null
                ? action.dom().main()
                : action.dom().on(locator, (element, attempt) -> {
                    if (!element.call("hasFocus").asBoolean()) {
                        Aim.at(element, attempt, true);
                        element.call("focus");
                        element.world().breathe(1);
                        element.call("requireFocus");
                    }
                    return element.world();
                });
        action.finishing(world);
        action.keyboard().press(chord);
        world.breathe(1);
        return null;
    }
}
