package dev.porthole.agent.page.tabs;

import dev.porthole.common.ProblemKind;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/** Keeps one lane's current tab on the display while that is captured. Chromium alone would choose its own front tab. */
public final class FrontLane {
    private record Hold(String lane, String purpose) {}

    private final Function<String, Optional<Tabs>> ofLane;
    private final List<Hold> holds = new CopyOnWriteArrayList<>();

    FrontLane(Function<String, Optional<Tabs>> ofLane) {
        this.ofLane = ofLane;
    }

    /**
     * Fails while another lane is held. Run the result once, to let go.
     *
     * @param purpose such as "a recording", for whoever is refused meanwhile
     */
    public Runnable hold(String lane, String purpose) {
        Hold hold = new Hold(lane, purpose);
        synchronized (this) {
            held().filter(other -> !other.lane.equals(lane)).ifPresent(other -> {
                throw ProblemKind.ALREADY_ACTIVE.because("The display shows one lane at a time, and is kept on lane '"
                        + other.lane + "' for " + other.purpose + ". Try again when that has ended.");
            });
            holds.add(hold);
        }
        show();
        return () -> holds.remove(hold);
    }

    /** Whether the tab may come to the front. */
    boolean admits(Tab tab) {
        return holds.isEmpty() || holdsLaneOf(tab);
    }

    boolean holdsLaneOf(Tab tab) {
        return held().filter(hold -> hold.lane.equals(tab.lane())).isPresent();
    }

    /** Never waits. */
    void show() {
        held().ifPresent(hold ->
                ofLane.apply(hold.lane).ifPresent(tabs -> tabs.peek(hold.lane).ifPresent(tabs::bringToFront)));
    }

    private Optional<Hold> held() {
        return holds.stream().findFirst();
    }
}
