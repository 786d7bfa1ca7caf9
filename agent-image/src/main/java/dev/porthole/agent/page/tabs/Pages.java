package dev.porthole.agent.page.tabs;

import static java.util.Objects.requireNonNull;

import dev.porthole.agent.chromium.Browser;
import dev.porthole.agent.chromium.BrowserListener;
import dev.porthole.agent.chromium.Browsers;
import dev.porthole.agent.chromium.Launch;
import dev.porthole.agent.security.egress.ConnectFailures;
import dev.porthole.agent.support.ChangeSignal;
import dev.porthole.agent.support.Deadline;
import dev.porthole.protocol.BrowserState;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The way to the tabs of whichever browser is running. After a crash it opens the lost browser's tabs again. */
public final class Pages implements BrowserListener {
    /** Work on a new browser that must be done before it has a page. */
    public interface Preparation {
        void prepare(Browser browser, Tabs tabs, Deadline deadline);
    }

    private final Browsers browsers;
    private final List<Preparation> preparations = new CopyOnWriteArrayList<>();
    private final ConnectFailures failures;
    private final TabRestorer restorer;
    private final List<PageListener> listeners = new CopyOnWriteArrayList<>();
    private final List<Runnable> afterClient = new CopyOnWriteArrayList<>();
    private final ChangeSignal changes = new ChangeSignal();
    private final FrontLane front = new FrontLane(this::ofLane);
    /** By {@link Browser#profileId}. */
    private final Map<String, Tabs> byProfile = new ConcurrentHashMap<>();

    public Pages(Browsers browsers, ConnectFailures failures, Predicate<String> holdsSecret) {
        this.restorer = new TabRestorer(listeners, holdsSecret);
        this.failures = failures;
        this.browsers = browsers;
        changes.listen(front::show);
    }

    public FrontLane front() {
        return front;
    }

    public void add(PageListener listener) {
        listeners.add(listener);
    }

    public void beforeFirstPage(Preparation preparation) {
        preparations.add(preparation);
    }

    /** The tabs of the running browser, or of the last one. A URL that holds a typed secret is cut back to before it. */
    public List<TabPlace> places() {
        return restorer.places();
    }

    /** Opens an earlier agent's tabs in the place of the blank one. Its MCP sessions have ended, and their lanes with them. */
    public void reopen(List<TabPlace> earlier, Deadline deadline) {
        restorer.replaceBlank(requireNonNull(byProfile.get("")), earlier, deadline);
    }

    /** Signalled when a tab opens, closes, becomes current, or changes its URL, title or dialog. */
    public ChangeSignal changes() {
        return changes;
    }

    /** Waits for a start that is under way, and fails when the browser is not running. */
    public Tabs tabs(Deadline deadline) {
        return tabs(null, deadline);
    }

    public Tabs tabs(@Nullable String profile, Deadline deadline) {
        return requireNonNull(byProfile.get(browsers.active(profile, deadline).profileId()));
    }

    /** See {@link Browsers#profileId}. */
    public String profileId(@Nullable String profile, Deadline deadline) {
        return browsers.profileId(profile, deadline);
    }

    /** The tabs of each browser that is active. Never waits. */
    public List<Tabs> active() {
        return browsers.status(null).state() != BrowserState.ACTIVE
                ? List.of()
                : byProfile.values().stream()
                        .filter(tabs ->
                                tabs.profileId().isEmpty() || tabs.browser().isOpen())
                        .toList();
    }

    /** Of the profiles that have a tab in this lane, the one where it was used last. Never waits. */
    public Optional<Tabs> ofLane(String lane) {
        return active().stream()
                .filter(tabs -> tabs.peek(lane).isPresent())
                .max(Comparator.comparing(tabs -> tabs.lastUsedAt(lane).orElse(Instant.EPOCH)));
    }

    /** The lane's current tab. Never waits, and makes none. */
    public Optional<Tab> peek(String lane) {
        return ofLane(lane).flatMap(tabs -> tabs.peek(lane));
    }

    public Set<String> laneNames() {
        return active().stream()
                .flatMap(tabs -> tabs.laneNames().stream())
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    public void closeLane(String lane, Deadline deadline) {
        active().forEach(tabs -> tabs.closeLane(lane, deadline));
    }

    /** The tab that has the frame, even while the browser is starting. Never waits. */
    public Optional<Tab> ofFrame(String frameId) {
        return byProfile.values().stream()
                .flatMap(tabs -> tabs.ofFrame(frameId).stream())
                .findFirst();
    }

    /** For a setting of the browser that a CDP client takes with it. The listener must not block. */
    public void whenClientLeft(Runnable listener) {
        afterClient.add(listener);
    }

    /** Undoes what a CDP client's leaving does to the other sessions. */
    public void clientLeft() {
        afterClient.forEach(Runnable::run);
        active().forEach(Tabs::clientLeft);
    }

    @Override
    public void browserStarted(Browser browser, boolean recovering, Deadline deadline) {
        Launch launch = browser.launch();
        Tabs fresh = new Tabs(
                browser, new TabSetup(listeners, launch == null ? null : launch.locale(), failures), front, changes);
        fresh.follow(deadline);
        byProfile.put(browser.profileId(), fresh);
        preparations.forEach(preparation -> preparation.prepare(browser, fresh, deadline));
        if (recovering) {
            restorer.reopen(fresh, places(), deadline);
        }
        if (launch != null) {
            fresh.current(Tabs.DEFAULT_LANE, deadline);
        }
        Runnable stopRemembering = changes.listen(
                browser.profileId().isEmpty() ? () -> restorer.remember(browser, fresh) : new TabGroups(fresh));
        browser.cdp().whenClosed(status -> stopRemembering.run());
        changes.signal();
    }

    @Override
    public void browserStopping(Browser browser, Deadline deadline) {
        Tabs running = byProfile.get(browser.profileId());
        if (browser.launch() == null && running != null) {
            running.leave(deadline);
        }
    }
}
