package dev.porthole.agent.logins;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.porthole.agent.chromium.Browser;
import dev.porthole.agent.chromium.BrowserListener;
import dev.porthole.agent.chromium.ContextFolders;
import dev.porthole.agent.chromium.Launch;
import dev.porthole.agent.chromium.cdp.CdpSession;
import dev.porthole.agent.page.tabs.PageListener;
import dev.porthole.agent.page.tabs.Pages;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.page.tabs.TabPlace;
import dev.porthole.agent.page.tabs.Tabs;
import dev.porthole.agent.support.ChangeSignal;
import dev.porthole.agent.support.Deadline;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.AgentState;
import dev.porthole.protocol.Assignment;
import dev.porthole.protocol.LoginsRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The logins of whichever browser is running. It turns what happens to the browser and the pod into the events of
 * {@link LoginLife}. The operator sees only the default context.
 */
public final class Logins implements BrowserListener, PageListener {
    private static final Logger LOG = LoggerFactory.getLogger(Logins.class);
    private static final long RESTORE_MILLIS = 20_000;
    private static final long RETRY_MILLIS = 1_000;

    /** @param saver none for a browser that the agent did not start */
    private record Running(BrowserLogins browser, Optional<LoginSaver> saver, boolean isDefault) {}

    private final ContextFolders folders;
    private final Pages pages;
    private final ChangeSignal changes;
    private final OperatorCopies copies = new OperatorCopies();
    private final LoginSaver.Memory memory;
    /** Saving begins once a browser has its tabs, and a pod's browser those of its session. */
    private final CompletableFuture<Boolean> sessionBegun = new CompletableFuture<>();

    private volatile @Nullable Running running;
    private List<Object> announced = List.of();
    private List<String> logged = List.of();

    public Logins(ContextFolders folders, Pages pages, ChangeSignal changes, boolean inPod) {
        this.folders = folders;
        this.pages = pages;
        this.changes = changes;
        memory = new LoginSaver.Memory(
                inPod ? LoginLife.UNASSIGNED : LoginLife.UNASSIGNED.assigned(LoginOwner.NOBODY, null));
        pages.whenClientLeft(() -> Optional.ofNullable(running)
                .ifPresent(it -> it.browser.passkeys().giveAgain()));
        if (!inPod) {
            sessionBegun.complete(true);
        }
    }

    /** Restores a new browser's logins, before it has a page. */
    public void restore(Browser browser, Tabs tabs, Deadline deadline) {
        saver().ifPresent(LoginSaver::end);
        Launch launch = browser.launch();
        if (launch == null) {
            running = new Running(new BrowserLogins(tabs, false, () -> {}), Optional.empty(), false);
            return;
        }
        boolean isDefault = launch.contextId().equals(Launch.DEFAULT_CONTEXT);
        LoginSaver saver = new LoginSaver(
                tabs,
                pages,
                folders.of(launch.contextId()),
                isDefault
                        ? memory
                        : new LoginSaver.Memory(
                                LoginLife.UNASSIGNED.assigned(memory.now().owner(), null)),
                this::announce);
        running = new Running(saver.browser(), Optional.of(saver), isDefault);
        saver.restore(deadline.atMost(RESTORE_MILLIS));
        announce();
    }

    @Override
    public void sessionAttached(Tab tab, CdpSession session) {
        requireNonNull(running).browser.follow(tab, session);
    }

    @Override
    public void reopened(Map<String, Tab> byEarlierId, Deadline deadline) {
        requireNonNull(running).browser.sessionStorages().reopened(byEarlierId, deadline);
    }

    @Override
    public void browserStarted(Browser browser, boolean recovering, Deadline deadline) {
        saver().ifPresent(saver -> {
            var _ = sessionBegun.thenRun(saver::begin);
        });
    }

    @Override
    public void browserStopping(Browser browser, Deadline deadline) {
        saver().ifPresent(saver -> {
            try {
                saver.saveNow(deadline);
            } finally {
                saver.end();
            }
        });
    }

    /** Those of the browser that runs. */
    public Passkeys passkeys() {
        return requireNonNull(running).browser.passkeys();
    }

    public OperatorCopies copies() {
        return copies;
    }

    /**
     * Gives the browser the session's logins, however many tries that takes: a client must not find it signed out.
     *
     * @param awaitBrowser returns once a browser is running
     * @return the session's tabs
     */
    public List<TabPlace> restore(Assignment assignment, Runnable awaitBrowser) {
        awaitBrowser.run();
        LoginOwner whose = new LoginOwner(assignment.session().uid(), assignment.podUid());
        Assignment.Logins given = requireNonNullElse(assignment.logins(), new Assignment.Logins(null, null));
        Optional<SavedTabs> copiedTabs = copies.takeTabs(given);
        try {
            Optional<OperatorCopies.Received> copy = copies.takeLogins(given);
            memory.move(life -> life.assigned(
                    whose, copy.map(OperatorCopies.Received::logins).orElse(null)));
            if (copy.filter(OperatorCopies.Received::missing).isPresent()) {
                memory.move(LoginLife::lacksBulk);
            }
        } catch (StoredFormat.Unreadable e) {
            memory.move(life -> life.assignedUnreadable(whose, e));
        }
        while (!tryRestore()) {
            Deadline.inMillis(RETRY_MILLIS).pause(RETRY_MILLIS);
            awaitBrowser.run();
        }
        return SavedTabs.in(folders.of(Launch.DEFAULT_CONTEXT))
                .filter(tabs -> Objects.equals(tabs.session(), whose.session()))
                .or(() -> copiedTabs)
                .map(SavedTabs::places)
                .orElse(List.of());
    }

    /** Saves from now on. */
    public void begin() {
        sessionBegun.complete(true);
    }

    /** A CDP client is about to clear that origin's storage. */
    public void clearing(String origin) {
        Optional.ofNullable(running).ifPresent(it -> it.browser.clearing(origin));
    }

    public StorageState export(Deadline deadline) {
        return await(deadline).browser.export(deadline);
    }

    /** Takes all that can be taken, and then names the rest. */
    public void put(LoginImport given, Deadline deadline) {
        List<String> refused = new ArrayList<>(given.refused());
        if (!given.isUseless()) {
            Running now = await(deadline);
            refused.addAll(now.browser.put(given, deadline));
            now.saver.ifPresent(saver -> saver.save(deadline));
        }
        if (!refused.isEmpty()) {
            throw ProblemKind.INVALID_REQUEST.because(
                    (given.isUseless() ? "Nothing was changed. Not usable: " : "All was set but: ")
                            + Problem.listing(refused));
        }
    }

    /** Makes the copy whose parts {@link #copies()} gives. False when there is nothing to offer. */
    public boolean makeCopy(boolean fresh) {
        if (fresh) {
            try {
                saver().ifPresent(it -> it.saveNow(Deadline.inMillis(LoginsRequest.MAX_SAVE_SECONDS * 1_000L)));
            } catch (Problem e) {
                LOG.warn("The operator gets the last saved logins: {}", e.detail());
            }
        }
        Optional<SavedLogins> offered = offered();
        offered.ifPresent(
                saved -> copies.make(saved, requireNonNull(memory.tabs().get())));
        return offered.isPresent();
    }

    public @Nullable String revision() {
        return offered()
                .map(saved -> Long.toString(saved.savedAt().toEpochMilli(), 36) + "-"
                        + Integer.toHexString(Objects.hashCode(memory.tabs().get())))
                .orElse(null);
    }

    /** Why the logins are not saved or restored in full. */
    public @Nullable String error() {
        String all = String.join(" ", troubles());
        int max = AgentState.MAX_LOGIN_ERROR_CHARS;
        return all.isEmpty() ? null : all.length() <= max ? all : all.substring(0, max - 3) + "...";
    }

    private boolean tryRestore() {
        LoginSaver saver = saver().orElseThrow();
        Deadline deadline = Deadline.inMillis(RESTORE_MILLIS);
        try {
            if (memory.now().phase() == LoginLife.Phase.RESTORING) {
                saver.restore(deadline);
            } else {
                // The browser was given the folder's before it was known whose session this is.
                saver.restoreSessionStorage(deadline);
            }
            memory.move(LoginLife::restored);
            return true;
        } catch (Problem e) {
            memory.move(life -> life.restoreFailed(e.detail()));
            return false;
        } finally {
            announce();
        }
    }

    private Optional<SavedLogins> offered() {
        Running now = running;
        boolean blind = now != null && now.isDefault && !now.saver.orElseThrow().mayOffer();
        return memory.now().offered().filter(_ -> !blind && memory.tabs().get() != null);
    }

    private List<String> troubles() {
        Stream<String> ofBrowser = Optional.ofNullable(running).stream()
                .flatMap(it -> it.saver.map(LoginSaver::troubles).orElseGet(it.browser::troubles));
        return Stream.concat(memory.now().troubles(), ofBrowser).toList();
    }

    private Optional<LoginSaver> saver() {
        return Optional.ofNullable(running).flatMap(Running::saver);
    }

    private Running await(Deadline deadline) {
        pages.tabs(deadline);
        return requireNonNull(running);
    }

    private void announce() {
        synchronized (this) {
            List<String> troubles = troubles();
            troubles.stream().filter(it -> !logged.contains(it)).forEach(it -> LOG.warn("Logins: {}", it));
            logged = troubles;
            List<Object> now = List.of(String.valueOf(revision()), troubles);
            if (now.equals(announced)) {
                return;
            }
            announced = now;
        }
        changes.signal();
    }
}
