package dev.porthole.agent.logins;

import static java.util.Objects.requireNonNull;

import dev.porthole.agent.browser.Browser;
import dev.porthole.agent.browser.ContextFolders;
import dev.porthole.agent.browser.Launch;
import dev.porthole.agent.browser.Tenant;
import dev.porthole.agent.cdp.CdpSession;
import dev.porthole.agent.page.PageListener;
import dev.porthole.agent.page.Pages;
import dev.porthole.agent.page.Tab;
import dev.porthole.agent.page.Tabs;
import dev.porthole.agent.problem.Changes;
import dev.porthole.agent.problem.Deadline;
import dev.porthole.agent.problem.Problem;
import dev.porthole.agent.problem.ProblemKind;
import dev.porthole.protocol.AgentState;
import dev.porthole.protocol.Assignment;
import dev.porthole.protocol.LoginsRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The logins of whichever browser is running. In a pod nothing is saved before the assignment has been restored, or a
 * file that nobody has used would look newer than the operator's copy. The operator sees only the default context.
 */
public final class Logins implements Tenant, PageListener {
    private static final Logger LOG = LoggerFactory.getLogger(Logins.class);
    private static final long RESTORE_MILLIS = 20_000;

    /** What the operator keeps. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Copy(String revision, byte[] gzip) {}

    private final ContextFolders folders;
    private final Pages pages;
    private final Changes changes;
    private volatile @Nullable Keeper current;
    private volatile @Nullable Keeper movedIn;
    private volatile @Nullable Keeper ofDefault;
    private volatile Keeper.@Nullable Owner owner;

    /** The assignment's copy. It is kept, since the browser that took it may be lost before it has saved. */
    private volatile @Nullable Saved incoming;

    private volatile boolean taken;

    private volatile Saved.@Nullable Unreadable badCopy;
    private List<Object> announced = List.of();
    private List<String> logged = List.of();

    public Logins(ContextFolders folders, Pages pages, Changes changes, boolean inPod) {
        this.folders = folders;
        this.pages = pages;
        this.changes = changes;
        owner = inPod ? null : new Keeper.Owner(null, null);
    }

    /** Restores a new browser's logins, before it has a page. */
    public void restore(Browser browser, Tabs tabs, Deadline deadline) {
        Optional.ofNullable(current).ifPresent(Keeper::end);
        Launch launch = browser.launch();
        Keeper keeper = new Keeper(
                tabs, pages, launch == null ? null : new LoginFile(folders.of(launch.contextId())), this::announce);
        current = keeper;
        keeper.restoreOwn(deadline.atMost(RESTORE_MILLIS));
        if (launch != null && launch.contextId().equals(Launch.DEFAULT_CONTEXT)) {
            ofDefault = keeper;
            takeIncoming(keeper, deadline.atMost(RESTORE_MILLIS));
        }
        announce();
    }

    @Override
    public void sessionAttached(Tab tab, CdpSession session) {
        requireNonNull(current).follow(session);
    }

    @Override
    public void moveIn(Browser browser, boolean recovering, Deadline deadline) {
        movedIn = current;
        Keeper.Owner whose = owner;
        if (whose != null) {
            requireNonNull(current).begin(whose);
        }
    }

    @Override
    public void moveOut(Browser browser, Deadline deadline) {
        Keeper keeper = requireNonNull(current);
        try {
            keeper.saveNow(deadline);
        } finally {
            keeper.end();
        }
    }

    /** Restores the assignment's copy, unless the file is newer or is this pod's own. Gives the session's tabs. */
    public List<Pages.Place> restore(Assignment assignment) {
        Keeper keeper = ofDefault;
        Saved own = keeper == null ? null : keeper.saved();
        List<Pages.Place> tabs =
                own != null && assignment.session().uid().equals(own.session()) ? own.tabs() : List.of();
        Assignment.Logins given = assignment.logins();
        if (given == null || (own != null && assignment.podUid().equals(own.pod()))) {
            return tabs;
        }
        try {
            Saved copy = Saved.gunzip(given.gzip());
            boolean newer = copy.isNewerThan(own);
            tabs = given.reopenTabs() && (newer || tabs.isEmpty()) ? copy.tabs() : tabs;
            incoming = newer ? copy : null;
            if (keeper != null) {
                takeIncoming(keeper, Deadline.inMillis(RESTORE_MILLIS));
            }
        } catch (Saved.Unreadable e) {
            badCopy = e;
        } catch (Problem e) {
            LOG.warn("The assignment's logins wait for the browser's next start: {}", e.detail());
        }
        return tabs;
    }

    /** Saves from now on, as that session's. */
    public void begin(Assignment assignment) {
        Keeper.Owner whose = new Keeper.Owner(assignment.session().uid(), assignment.podUid());
        owner = whose;
        // A browser that is still starting begins when it has moved in.
        Optional.ofNullable(movedIn).ifPresent(keeper -> keeper.begin(whose));
        announce();
    }

    /** A CDP client is about to clear that origin's storage. */
    public void clearing(String origin) {
        Optional.ofNullable(current).ifPresent(keeper -> keeper.clearing(origin));
    }

    public StorageState export(Deadline deadline) {
        return running(deadline).export(deadline);
    }

    /** Takes all that can be taken, and then names the rest. */
    public void put(Import given, Deadline deadline) {
        List<String> refused = new ArrayList<>(given.refused());
        if (!given.isUseless()) {
            refused.addAll(running(deadline).put(given, deadline));
        }
        if (!refused.isEmpty()) {
            throw ProblemKind.INVALID_REQUEST.because(
                    (given.isUseless() ? "Nothing was changed. Not usable: " : "All was set but: ")
                            + Problem.listing(refused));
        }
    }

    public Optional<Copy> copy(boolean fresh) {
        Keeper keeper = ofDefault;
        if (fresh && keeper != null) {
            try {
                keeper.saveNow(Deadline.inMillis(LoginsRequest.MAX_SAVE_SECONDS * 1_000L));
            } catch (Problem e) {
                LOG.warn("The operator gets the last saved logins: {}", e.detail());
            }
        }
        return offered().map(saved -> new Copy(revisionOf(saved), saved.gzip()));
    }

    public @Nullable String revision() {
        return offered().map(Logins::revisionOf).orElse(null);
    }

    /** Why the logins are not saved or restored in full. */
    public @Nullable String error() {
        String all = String.join(" ", troubles());
        int max = AgentState.MAX_LOGIN_ERROR_CHARS;
        return all.isEmpty() ? null : all.length() <= max ? all : all.substring(0, max - 3) + "...";
    }

    /** Nothing is offered that would take the place of a copy that this agent has not taken in. */
    private Optional<Saved> offered() {
        Keeper.Owner whose = owner;
        Saved.Unreadable bad = badCopy;
        return Optional.ofNullable(ofDefault)
                .filter(keeper -> (incoming == null || taken) && (bad == null || !bad.newer()))
                .map(Keeper::saved)
                .filter(saved -> whose != null
                        && Objects.equals(whose.pod(), saved.pod())
                        && Objects.equals(whose.session(), saved.session()));
    }

    private static String revisionOf(Saved saved) {
        return Long.toString(saved.savedAt().toEpochMilli(), 36);
    }

    private List<String> troubles() {
        return Stream.of(
                        Stream.ofNullable(badCopy)
                                .map(bad -> "The operator's copy " + bad.getMessage() + ", and was not restored."),
                        Stream.ofNullable(current).flatMap(keeper -> keeper.troubles().stream()))
                .flatMap(Function.identity())
                .toList();
    }

    private void takeIncoming(Keeper keeper, Deadline deadline) {
        Saved copy = incoming;
        if (copy != null && (!taken || copy.isNewerThan(keeper.saved()))) {
            keeper.adopt(copy, deadline);
            taken = true;
        }
    }

    private Keeper running(Deadline deadline) {
        pages.tabs(deadline);
        return requireNonNull(current);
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
