package dev.porthole.agent.page.tabs;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.chromium.Browser;
import dev.porthole.agent.chromium.cdp.CdpSession;
import dev.porthole.agent.support.ChangeSignal;
import dev.porthole.agent.support.Deadline;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The tabs of one running browser, by lane. */
public final class Tabs {
    public static final String DEFAULT_LANE = "default";
    public static final int MAX_TABS = 100;
    public static final int MAX_LANES = 64;
    private static final long OPEN_MILLIS = 30_000;

    private final CdpSession browser;
    private final String profileId;
    private final TabHost host;
    private final TabSetup setup;
    private final FrontLane front;
    private final ChangeSignal changes;

    private final TabOpeners openers = new TabOpeners();
    private final Map<String, Tab> tabs = new LinkedHashMap<>();
    private final Lanes lanes = new Lanes();

    /** The browser announces a tab before it says who asked for it, so while any is being opened, new ones wait here. */
    private final Set<Tab> unclaimed = new LinkedHashSet<>();

    private final Set<String> lanesBeingOpened = new HashSet<>();
    private int opening;
    private volatile String ownContext = "";

    Tabs(Browser running, TabSetup setup, FrontLane front, ChangeSignal changes) {
        this.browser = running.cdp().browser();
        this.profileId = running.profileId();
        this.host = TabHost.of(running);
        this.setup = setup.with(openers);
        this.front = front;
        this.changes = changes;
    }

    void follow(Deadline deadline) {
        browser.on("Target.attachedToTarget", this::attached);
        browser.on(
                "Target.targetInfoChanged",
                event -> find(event.path("targetInfo").path("targetId").asText())
                        .ifPresent(tab -> {
                            tab.titled(event.path("targetInfo").path("title").asText());
                            changes.signal();
                        }));
        browser.on("Browser.downloadWillBegin", this::downloadBegan);
        ownContext = browser.call(deadline, "Target.getBrowserContexts")
                .path("defaultBrowserContextId")
                .asText();
        browser.call(deadline, "Target.setDiscoverTargets", "discover", true, "filter", TabHost.pagesOnly());
        host.attachToNewTabs(this::isPopupOfOurs, deadline);
    }

    public CdpSession browser() {
        return browser;
    }

    /** False for a tab of a context that a CDP client has made, as Playwright's {@code newContext()} does. */
    public boolean hasBrowsersLogins(Tab tab) {
        return ownContext.isEmpty() || ownContext.equals(tab.contextId());
    }

    public String profileId() {
        return profileId;
    }

    synchronized List<String> idsIn(String lane) {
        return lanes.idsIn(lane);
    }

    /** Every lane's tabs, oldest first. */
    public synchronized List<Tab> all() {
        return tabs.values().stream().filter(tab -> tab.lane() != null).toList();
    }

    public synchronized Optional<Tab> find(String id) {
        return Optional.ofNullable(tabs.get(id));
    }

    public synchronized Optional<Tab> ofFrame(String frameId) {
        return tabs.values().stream().filter(tab -> tab.frames().has(frameId)).findFirst();
    }

    public synchronized Set<String> laneNames() {
        return lanes.names();
    }

    public synchronized Optional<Instant> lastUsedAt(String lane) {
        return Optional.ofNullable(lanes.lastUsedAt(lane));
    }

    public synchronized Optional<Tab> peek(String lane) {
        return Optional.ofNullable(lanes.current(lane));
    }

    /** The lane's current tab. A lane is made on first use, with a blank tab. */
    public Tab current(String lane, Deadline deadline) {
        synchronized (this) {
            if (!deadline.waitOn(this, () -> !lanesBeingOpened.contains(lane))) {
                throw deadline.timeout("the lane's first tab to open");
            }
            lanes.use(lane);
            Tab current = lanes.current(lane);
            if (current != null) {
                return current;
            }
            lanesBeingOpened.add(lane);
        }
        try {
            return open(lane, deadline);
        } finally {
            synchronized (this) {
                lanesBeingOpened.remove(lane);
                notifyAll();
            }
        }
    }

    /** Opens a blank tab as the lane's current one. */
    public Tab open(String lane, Deadline deadline) {
        synchronized (this) {
            lanes.use(lane);
        }
        Tab tab = openUnlisted(deadline);
        makeCurrent(lane, tab);
        if (lane.equals(DEFAULT_LANE) && host.showsNewTabs()) {
            bringToFront(tab);
        }
        changes.signal();
        return tab;
    }

    /** Opens a background tab that is in no lane, for the agent's own use. The caller closes it. */
    public Tab openUnlisted(Deadline deadline) {
        // With the caller's deadline, a tab that was half open when it passed would be left behind, and in the wrong
        // lane.
        CompletableFuture<Tab> opened =
                CompletableFuture.supplyAsync(() -> create(Deadline.inMillis(OPEN_MILLIS)), Thread::startVirtualThread);
        try {
            return deadline.await(opened, "the new tab");
        } catch (Problem e) {
            var _ = opened.thenAccept(this::discard);
            throw e;
        }
    }

    /** Closes the tab, and does not wait for that. */
    public void discard(Tab tab) {
        browser.tell("Target.closeTarget", "targetId", tab.id());
    }

    private Tab create(Deadline deadline) {
        synchronized (this) {
            if (tabs.size() - unclaimed.size() + opening >= MAX_TABS) {
                throw ProblemKind.TOO_LARGE.because(
                        "A browser has at most " + MAX_TABS + " tabs. Close one with DELETE /tabs/{id}.");
            }
            opening++;
        }
        Tab tab = null;
        try {
            String id = host.createTab(deadline);
            synchronized (this) {
                deadline.waitOn(this, () -> tabs.containsKey(id));
                tab = find(id).orElseThrow(() -> deadline.timeout("the new tab"));
            }
        } finally {
            doneOpening(tab);
        }
        try {
            // A renderer that is sent to a page before it has worked through its first commands crashes.
            tab.call(deadline, "Runtime.evaluate", "expression", "0");
            host.sizeWindowOf(tab, deadline);
            return tab;
        } catch (Problem e) {
            discard(tab);
            throw e;
        }
    }

    /** Makes the tab its lane's current one, and shows it on the display unless that is kept on another lane. */
    public void activate(Tab tab) {
        makeCurrent(requireNonNull(tab.lane()), tab);
        bringToFront(tab);
        changes.signal();
    }

    /** The tab may have closed since the caller found it, and nothing would take it out of its lane again. */
    private synchronized void makeCurrent(String lane, Tab tab) {
        if (tabs.containsKey(tab.id())) {
            lanes.makeCurrent(lane, tab);
        } else {
            tab.assignTo(lane);
        }
    }

    void bringToFront(Tab tab) {
        if (front.admits(tab)) {
            browser.tell("Target.activateTarget", "targetId", tab.id());
            host.mayBeInFront(tab);
        }
    }

    /** Undoes what a CDP client's leaving does to the other sessions. */
    void clientLeft() {
        for (Tab tab : all()) {
            tab.frames().sessions().forEach(TabSetup::wakeAgain);
            host.clientLeft(tab);
        }
    }

    /** Closes the tab whatever its page is doing, without asking it. */
    public void close(Tab tab, Deadline deadline) {
        host.beforeClosing(Set.of(tab.id()), deadline);
        synchronized (this) {
            // Chromium would show a neighbour for a moment, which may be another lane's.
            lanes.heirOf(tab).filter(front::holdsLaneOf).ifPresent(this::bringToFront);
            discard(tab);
            if (!deadline.waitOn(this, () -> !tabs.containsKey(tab.id()))) {
                throw deadline.timeout("the tab to close");
            }
        }
    }

    public void closeLane(String lane, Deadline deadline) {
        all().stream().filter(tab -> lane.equals(tab.lane())).forEach(tab -> close(tab, deadline));
        synchronized (this) {
            if (lanes.current(lane) == null) {
                lanes.drop(lane);
            }
        }
        changes.signal();
    }

    /** Leaves somebody else's browser as it was found. */
    void leave(Deadline deadline) {
        Set<String> ours;
        synchronized (this) {
            ours = Set.copyOf(tabs.keySet());
        }
        host.beforeClosing(ours, deadline);
        ours.forEach(id -> browser.tell("Target.closeTarget", "targetId", id));
        synchronized (this) {
            deadline.waitOn(this, tabs::isEmpty);
        }
    }

    private boolean isPopupOfOurs(JsonNode target) {
        return find(target.path("openerId").asText()).isPresent() || openers.expects(target);
    }

    private void downloadBegan(JsonNode event) {
        PageState.Download download = new PageState.Download(
                event.path("guid").asText(),
                event.path("url").asText(),
                event.path("suggestedFilename").asText());
        ofFrame(event.path("frameId").asText()).ifPresent(tab -> {
            tab.state().downloadBegan(download);
            // A popup that only downloads is closed at once, so it is its opener that has downloaded.
            if (tab.openerId() != null && tab.state().now().commits() == 0) {
                find(tab.openerId()).ifPresent(opener -> opener.state().downloadBegan(download));
            }
        });
    }

    private void doneOpening(@Nullable Tab opened) {
        synchronized (this) {
            unclaimed.remove(opened);
            if (--opening == 0) {
                unclaimed.forEach(tab -> lanes.makeCurrent(DEFAULT_LANE, tab));
                unclaimed.clear();
            }
        }
        changes.signal();
    }

    private void attached(JsonNode event) {
        CdpSession session = browser.child(event);
        JsonNode target = event.path("targetInfo");
        if (target.has("subtype") || !target.path("type").asText().equals("page")) {
            // A prerendered or hidden page is no tab.
            session.tell("Runtime.runIfWaitingForDebugger");
            return;
        }
        if (find(target.path("targetId").asText()).isPresent()) {
            // The tab's second session, which keeps it drawing.
            return;
        }
        Tab tab = new Tab(target, profileId, openers.of(target), session, browser, setup.failures(), changes::signal);
        session.whenEnded(() -> detached(tab));
        Tab opener = tab.openerId() == null ? null : find(tab.openerId()).orElse(null);
        host.setUp(tab, setup);
        synchronized (this) {
            tabs.put(tab.id(), tab);
            noteWhetherAlone();
            if (target.has("lane")) {
                // The person has shared it, or it was the agent's before the extension connected again.
                lanes.makeCurrent(target.path("lane").asText(), tab);
            } else if (opener != null && opener.lane() != null && tabs.size() <= MAX_TABS) {
                lanes.makeCurrent(opener.lane(), tab);
            } else if (opener != null) {
                // There is no room for it, or its opener is the agent's own and has nobody to show it to.
                discard(tab);
            } else if (opening > 0) {
                unclaimed.add(tab);
            } else {
                lanes.makeCurrent(DEFAULT_LANE, tab);
            }
            notifyAll();
        }
        if (opener != null && tab.lane() != null) {
            opener.state().popupOpened(tab.id());
        }
        host.mayBeInFront(tab);
        changes.signal();
    }

    private void noteWhetherAlone() {
        tabs.values().forEach(tab -> tab.drawing().setAlone(host.hasOnlyOurTabs() && tabs.size() == 1));
    }

    private void detached(Tab tab) {
        synchronized (this) {
            tabs.remove(tab.id());
            noteWhetherAlone();
            unclaimed.remove(tab);
            lanes.remove(tab);
            notifyAll();
        }
        // Chromium has put any one of them in front.
        all().forEach(host::mayBeInFront);
        changes.signal();
    }
}
