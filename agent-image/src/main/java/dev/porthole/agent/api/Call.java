package dev.porthole.agent.api;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.porthole.agent.human.handoff.LaneUse;
import dev.porthole.agent.page.dom.Dom;
import dev.porthole.agent.page.tabs.Pages;
import dev.porthole.agent.page.tabs.ProfileLane;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.page.tabs.Tabs;
import dev.porthole.agent.security.Caller;
import dev.porthole.agent.support.Cancellation;
import dev.porthole.agent.support.Deadline;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.Scope;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One request: who asks, where, and until when. */
public final class Call {
    private static final int DEFAULT_TIMEOUT_MILLIS = 30_000;

    private final Caller caller;
    private final TabChoice where;
    private final @Nullable String namedLane;
    private final Pages pages;
    private final LaneUse laneUse;
    private final StepRecorder.Step recorded;
    private final Deadline deadline;

    Call(Caller caller, TabChoice where, Pages pages, LaneUse laneUse, StepRecorder.Step recorded) {
        this.recorded = recorded;
        this.namedLane = caller.laneFor(where.lane());
        this.caller = caller;
        this.where = where;
        this.pages = pages;
        this.laneUse = laneUse;
        this.deadline = Deadline.inMillis(
                requireNonNullElse(where.timeout(), Math.min(DEFAULT_TIMEOUT_MILLIS, caller.patienceMillis())));
    }

    private Call(Call batch, @Nullable Integer timeout) {
        this.namedLane = batch.namedLane;
        this.caller = batch.caller;
        this.where = new TabChoice(batch.where.lane(), batch.where.tabId(), timeout);
        this.pages = batch.pages;
        this.laneUse = batch.laneUse;
        this.recorded = batch.recorded;
        this.deadline = timeout == null ? batch.deadline : batch.deadline.atMost(timeout);
    }

    /** One step of this request, which may have a shorter time of its own. */
    public Call step(@Nullable Integer timeout) {
        return new Call(this, timeout);
    }

    /** Runs work on the request's tab, after all earlier work there. It ends when the caller leaves or a person takes over. */
    public <T> T inTurn(Function<Tab, T> work) {
        Tab tab = tab();
        return Cancellation.endingWithCaller(
                () -> laneUse.interruptibly(() -> tab.inTurn(deadline, () -> work.apply(tab))));
    }

    public Caller caller() {
        return caller;
    }

    public Scope scope() {
        return caller.grant().scope();
    }

    public Deadline deadline() {
        return deadline;
    }

    /** For work that takes longer than most. A timeout that the request gives still counts. */
    public Deadline deadlineOr(long defaultMillis) {
        return where.timeout() == null ? Deadline.inMillis(Math.min(defaultMillis, caller.patienceMillis())) : deadline;
    }

    /** The lane that the token or the request names, if either does. */
    public @Nullable String namedLane() {
        return namedLane;
    }

    /** The tab that the request names, if it does. */
    public @Nullable String namedTab() {
        return where.tabId();
    }

    /** The lane that the request works in. Fails for an {@code agent} token while a person has it. */
    public String lane() {
        String lane = requireNonNullElse(namedLane(), Tabs.DEFAULT_LANE);
        laneUse.enter(lane);
        return lane;
    }

    /** Whether the request concerns that lane. One that names no lane concerns them all. */
    public boolean concerns(@Nullable String lane) {
        return lane != null && (namedLane() == null || lane.equals(namedLane()));
    }

    /** Whether the request concerns that lane, and no person has taken it from the caller. */
    public boolean sees(@Nullable String lane) {
        return lane != null && concerns(lane) && laneUse.tryEnter(lane);
    }

    /** The lanes that it {@link #sees} in its browser, which must be running. */
    public Predicate<ProfileLane> seenLanes() {
        return seenLanesOf(tabs().profileId());
    }

    /** For what outlasts the agent's own browser. */
    public Predicate<ProfileLane> seenLanesEvenIfStopped() {
        return seenLanesOf(pages.profileId(caller.profile(), deadline));
    }

    private Predicate<ProfileLane> seenLanesOf(String profileId) {
        return it -> it.profileId().equals(profileId) && sees(it.lane());
    }

    public LaneUse laneUse() {
        return laneUse;
    }

    /** A request that sets its own timeout waits all of it for an element. */
    public Dom dom(Tab tab) {
        return where.timeout() == null ? new Dom(tab, deadline) : new Dom(tab, deadline, deadline);
    }

    public Tabs tabs() {
        return pages.tabs(caller.profile(), deadline);
    }

    /** The tab that the request names, or else its lane's current one. */
    public Tab tab() {
        Tab tab = where.tabId() == null ? tabs().current(lane(), deadline) : tab(where.tabId());
        recorded.on(tab);
        return tab;
    }

    public Tab tab(String id) {
        Tab found = tabs().find(id)
                .filter(tab -> concerns(tab.lane()))
                .orElseThrow(() -> ProblemKind.NOT_FOUND.because("There is no tab with id '" + id + "'"
                        + (namedLane() == null ? "" : " in lane '" + namedLane() + "'") + ". GET /tabs lists them."));
        recorded.in(requireNonNull(found.lane()));
        laneUse.enter(requireNonNull(found.lane()));
        return found;
    }
}
