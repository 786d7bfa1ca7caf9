package dev.porthole.agent.page.input;

import dev.porthole.agent.page.dom.Element;
import java.math.BigDecimal;

/** Brings a slider that the page draws to a value, with the keys that ARIA gives every slider. */
record SliderKeys(Action action, Element slider) {
    /** Gives the value that it has afterwards. */
    String to(String text) {
        double goal = slider.inPage().grabSlider(text);
        approach(goal, "PageUp", "PageDown");
        approach(goal, "ArrowUp", "ArrowDown");
        approach(goal, "ArrowRight", "ArrowLeft");
        double reached = value();
        String shown = BigDecimal.valueOf(reached).stripTrailingZeros().toPlainString();
        if (!same(reached, goal)) {
            throw slider.cannot("does not stop at that value, and is now at " + shown);
        }
        action.finishing(slider.world());
        return shown;
    }

    /** Ends at the goal, just past it, or when the keys bring it no nearer. */
    private void approach(double goal, String up, String down) {
        double at = value();
        double direction = Math.signum(goal - at);
        while (!same(at, goal) && Math.signum(goal - at) == direction) {
            action.keyboard().press(direction > 0 ? up : down);
            double soon = slider.afterFrames(0).sliderValue();
            double next = soon == at ? slider.afterFrames(2).sliderValue() : soon;
            if (Math.signum(next - at) != direction) {
                return;
            }
            at = next;
        }
    }

    private double value() {
        return slider.inPage().sliderValue();
    }

    private static boolean same(double a, double b) {
        return Math.abs(a - b) < 1e-9;
    }
}
