package dev.porthole.agent.api.operations;

import static java.util.Objects.requireNonNull;

import dev.porthole.agent.api.Call;
import dev.porthole.agent.api.Operation;
import dev.porthole.agent.human.handoff.Handoff;
import dev.porthole.agent.human.handoff.Handoffs;
import dev.porthole.agent.page.tabs.Dialog;
import dev.porthole.agent.page.tabs.NavigableUrls;
import dev.porthole.agent.page.tabs.Navigator;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.page.tabs.Tabs;
import dev.porthole.agent.security.mask.Mask;
import dev.porthole.agent.support.Cancellation;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.schema.Doc;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.Scope;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tabs and lanes. Only opening a page waits its turn, so a stuck tab can be listed and closed. */
public record TabsApi(Handoffs handoffs) {
    /** How long a list waits for titles. A page that is busier is listed under its last known one. */
    private static final long TITLES_MILLIS = 500;

    record BrowserTabsQuery(
            @Doc("Only tabs whose URL contains this text. A * stands for any text.") @Nullable
            String urlPattern) {}

    record BrowserTabInfo(
            String id,
            String url,
            String title,
            @Doc("Whether it is its lane's current tab.") boolean active,
            String lane,

            @Doc("The dialog that is holding the tab up.") @Nullable
            Dialog dialog) {}

    record BrowserTabListResponse(List<BrowserTabInfo> tabs) {}

    record BrowserCreateTabRequest(
            @Doc("An absolute URL. Default: a blank page.") @Nullable
            String url) {}

    record BrowserTabRequest(
            @Doc(value = "The tab's id, from the list of tabs.", obvious = true)
            String id) {}

    record BrowserLaneInfo(
            String name,

            @Doc("Of its current tab; empty when it has none, and for an agent token while a person has the lane.")
            String url,

            String title,
            Instant lastUsedAt,

            @Doc("Whether a hand-off in this lane is waiting for a person.")
            boolean humanNeeded) {}

    record BrowserLaneListResponse(List<BrowserLaneInfo> lanes) {}

    record BrowserLaneRequest(@Doc("The lane's name.") String name) {}

    public List<Operation<?, ?>> operations() {
        return List.of(
                Operation.get("/tabs", BrowserTabsQuery.class, BrowserTabListResponse.class)
                        .named(
                                "getBrowserTabs",
                                "List the open tabs. Page operations work on the one that is marked active.")
                        .asTool("browser_tabs")
                        .alsoFor(Scope.AGENT)
                        .onLane(TabsApi::list),
                Operation.post("/tabs", BrowserCreateTabRequest.class, BrowserTabInfo.class)
                        .named(
                                "createBrowserTab",
                                "Open a new tab, make it the current one, and wait for its page to load.")
                        .asTool("browser_new_tab")
                        .creating()
                        .alsoFor(Scope.AGENT)
                        .onLane(TabsApi::create),
                Operation.post("/tabs/{id}/activate", BrowserTabRequest.class, BrowserTabInfo.class)
                        .named("activateBrowserTab", "Make a tab the current one.")
                        .asTool("browser_activate_tab")
                        .alsoFor(Scope.AGENT)
                        .onLane((call, request) -> {
                            Tab tab = call.tab(request.id);
                            call.tabs().activate(tab);
                            return describe(call, tab, tab.title(call.deadline()));
                        }),
                Operation.delete("/tabs/{id}", BrowserTabRequest.class, Operation.Ok.class)
                        .named(
                                "closeBrowserTab",
                                "Close a tab, even one that is stuck. The tab that was current before it is current again.")
                        .asTool("browser_close_tab")
                        .alsoFor(Scope.AGENT)
                        .onLane((call, request) -> {
                            call.tabs().close(call.tab(request.id), call.deadline());
                            return Operation.Ok.OK;
                        }),
                Operation.get("/lanes", Operation.Nothing.class, BrowserLaneListResponse.class)
                        .named(
                                "getBrowserLanes",
                                "List the lanes, each with the page that it is on. It does not count as activity.")
                        .passive()
                        .alsoFor(Scope.AGENT, Scope.CONTROL)
                        .onLane((call, nothing) -> lanes(call)),
                Operation.delete("/lanes/{name}", BrowserLaneRequest.class, Operation.Ok.class)
                        .named(
                                "closeBrowserLane",
                                "Close a lane and all of its tabs, and cancel its hand-off. Its files stay.")
                        .alsoFor(Scope.AGENT)
                        .onLane(this::closeLane));
    }

    private static BrowserTabListResponse list(Call call, BrowserTabsQuery query) {
        List<Tab> tabs = call.tabs().all().stream()
                .filter(tab -> call.sees(tab.lane())
                        && NavigableUrls.matches(Mask.current().apply(tab.url()), query.urlPattern))
                .toList();
        List<String> titles = Tab.titles(tabs, call.deadline().atMost(TITLES_MILLIS));
        return new BrowserTabListResponse(IntStream.range(0, tabs.size())
                .mapToObj(i -> describe(call, tabs.get(i), titles.get(i)))
                .toList());
    }

    private static BrowserTabInfo create(Call call, BrowserCreateTabRequest request) {
        String url = request.url == null ? null : NavigableUrls.check(request.url, call.scope());
        Tab tab = call.tabs().open(call.lane(), call.deadline());
        try {
            if (url != null) {
                Cancellation.endingWithCaller(() -> tab.inTurn(
                        call.deadline(),
                        () -> new Navigator(tab, call.deadline()).navigate(url, Navigator.WaitUntil.LOAD)));
            }
        } catch (Problem problem) {
            if (problem.kind() == ProblemKind.TIMEOUT) {
                throw problem.kind().because("Tab '" + tab.id() + "' is open. " + problem.detail());
            }
            call.tabs().close(tab, Deadline.inMillis(5_000));
            throw problem;
        }
        return describe(call, tab, tab.title(call.deadline()));
    }

    private static BrowserTabInfo describe(Call call, Tab tab, String title) {
        String lane = requireNonNull(tab.lane());
        boolean active = call.tabs().peek(lane).filter(tab::equals).isPresent();
        return new BrowserTabInfo(
                tab.id(), tab.url(), title, active, lane, tab.state().question());
    }

    private BrowserLaneListResponse lanes(Call call) {
        Tabs tabs = call.tabs();
        List<String> names = laneNames(tabs).filter(call::concerns).toList();
        Map<String, Tab> shown = new HashMap<>();
        names.stream().filter(call::sees).forEach(name -> tabs.peek(name).ifPresent(tab -> shown.put(name, tab)));
        // Brings the known titles up to date.
        Tab.titles(List.copyOf(shown.values()), call.deadline().atMost(TITLES_MILLIS));
        return new BrowserLaneListResponse(names.stream()
                .flatMap(name -> tabs
                        .lastUsedAt(name)
                        .or(() -> handoffs.pending(name).map(Handoff::createdAt))
                        .stream()
                        .map(lastUsedAt -> new BrowserLaneInfo(
                                name,
                                Optional.ofNullable(shown.get(name))
                                        .map(Tab::url)
                                        .orElse(""),
                                Optional.ofNullable(shown.get(name))
                                        .map(Tab::knownTitle)
                                        .orElse(""),
                                lastUsedAt,
                                handoffs.pending(name).isPresent())))
                .toList());
    }

    /** A hand-off outlasts a restart of the browser, and so may be all that is left of its lane. */
    private Stream<String> laneNames(Tabs tabs) {
        return Stream.concat(
                        tabs.laneNames().stream(), handoffs.pending().stream().map(Handoff::lane))
                .distinct();
    }

    private Operation.Ok closeLane(Call call, BrowserLaneRequest request) {
        String confinedTo = call.caller().grant().lane();
        if ((confinedTo != null && !confinedTo.equals(request.name))
                || laneNames(call.tabs()).noneMatch(request.name::equals)) {
            throw ProblemKind.NOT_FOUND.because("There is no lane '" + request.name + "'. GET /lanes lists them.");
        }
        call.laneUse().enter(request.name);
        call.tabs().closeLane(request.name, call.deadline());
        // Only now, so that the agent never gets a page that the person was still filling in.
        handoffs.pending(request.name)
                .ifPresent(handoff -> handoffs.end(handoff, Handoff.State.CANCELLED, "Its lane was closed."));
        return Operation.Ok.OK;
    }
}
