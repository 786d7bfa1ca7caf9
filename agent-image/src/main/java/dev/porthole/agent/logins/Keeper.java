package dev.porthole.agent.logins;

import static java.util.Objects.requireNonNull;

import dev.porthole.agent.cdp.CdpSession;
import dev.porthole.agent.cookies.CookieBasics;
import dev.porthole.agent.cookies.Cookies;
import dev.porthole.agent.logins.StorageState.Cookie;
import dev.porthole.agent.logins.StorageState.Origin;
import dev.porthole.agent.page.Pages;
import dev.porthole.agent.page.Tabs;
import dev.porthole.agent.page.Urls;
import dev.porthole.agent.problem.Deadline;
import dev.porthole.agent.problem.Problem;
import dev.porthole.agent.problem.ProblemKind;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the logins of one running browser in its context's file. */
final class Keeper {
    private static final Logger LOG = LoggerFactory.getLogger(Keeper.class);

    /** The browser announces no change of a cookie, so they are compared this often. */
    private static final long COOKIE_MILLIS = 2_000;

    private static final long REST_MILLIS = 300;

    /** The browser's own order varies, which would pass for a change. */
    private static final Comparator<CookieBasics> COOKIE_ORDER = Comparator.comparing(CookieBasics::domain)
            .thenComparing(CookieBasics::name)
            .thenComparing(CookieBasics::path);

    /** Whose logins they are. Outside a cluster, nobody's. */
    record Owner(@Nullable String session, @Nullable String pod) {}

    private final Tabs tabs;
    private final Pages pages;
    private final Origins origins;
    private final Runnable afterSave;
    private final Semaphore wanted = new Semaphore(0);

    /** Held to save, and to change the browser's logins, so that half a change is never saved. */
    private final Turn turn = new Turn("the logins to be saved");

    /** Null for a browser that the agent did not start, whose logins are not the agent's to keep. */
    private final @Nullable LoginFile file;

    private volatile @Nullable Owner owner;
    private volatile boolean ended;
    private volatile List<String> notRestored = List.of();

    Keeper(Tabs tabs, Pages pages, @Nullable LoginFile file, Runnable afterSave) {
        this.tabs = tabs;
        this.pages = pages;
        this.file = file;
        this.afterSave = afterSave;
        origins = new Origins(tabs);
        Thread.ofVirtual().name("logins-storage").start(() -> origins.keepUp(this::running, wanted::release));
    }

    void follow(CdpSession session) {
        origins.watch().follow(session);
    }

    /** What is no web address, such as {@code *}, may stand for every origin. */
    void clearing(String origin) {
        (Urls.isWeb(origin) ? List.of(origin) : namesOf(origins.snapshot().origins()))
                .forEach(origins.watch()::suspect);
    }

    @Nullable
    Saved saved() {
        return file == null ? null : file.last();
    }

    List<String> troubles() {
        return Stream.of(
                        file == null ? Stream.<String>empty() : file.troubles(),
                        notRestored.stream().map(what -> "Not restored: " + what + "."),
                        origins.troubles().stream())
                .flatMap(Function.identity())
                .toList();
    }

    /** Brings the profile in line with its own file. Chromium writes late, so it may lack a login or a logout. */
    void restoreOwn(Deadline deadline) {
        Saved saved = saved();
        if (saved != null) {
            origins.assume(saved);
            restore(saved, saved.emptied(), deadline);
        }
    }

    /** Puts a copy from elsewhere in the place of what the profile has. */
    void adopt(Saved copy, Deadline deadline) {
        requireNonNull(file).follow(copy.savedAt());
        Set<String> dropped = new LinkedHashSet<>(namesOf(origins.snapshot().origins()));
        namesOf(copy.state().origins()).forEach(dropped::remove);
        restore(copy, dropped, deadline);
    }

    /** Saves from now on. */
    synchronized void begin(Owner whose) {
        if (owner == null && file != null) {
            owner = whose;
            Runnable stopListening = pages.changes().listen(wanted::release);
            Thread.ofVirtual().name("logins").start(() -> {
                keepSaving();
                stopListening.run();
            });
        }
    }

    /** Saves what the browser has now. Storage that is slow to read does not cost the cookies. */
    void saveNow(Deadline deadline) {
        if (owner == null || !running()) {
            return;
        }
        try {
            origins.refresh(deadline.atMost(deadline.remainingMillis() * 3 / 4));
        } catch (Problem slow) {
            LOG.warn("Storage is saved as it was last read: {}", slow.detail());
        }
        save(deadline);
    }

    /** Nothing is written afterwards, so another browser may have the file. */
    synchronized void end() {
        ended = true;
    }

    StorageState export(Deadline deadline) {
        List<String> unread = origins.refresh(deadline);
        if (!unread.isEmpty()) {
            throw ProblemKind.CDP_ERROR.because("The storage of " + String.join(", ", unread)
                    + " could not be read. A page may be holding a database up: close it, and try again.");
        }
        return new StorageState(
                cookies(deadline).stream().map(Cookie::exported).toList(),
                origins.snapshot().origins());
    }

    /** Gives the entries that the browser refused. Somebody else's browser loses nothing that the file does not name. */
    List<String> put(Import given, Deadline deadline) {
        boolean replacing = given.whole() && file != null;
        List<String> refused = new ArrayList<>();
        List<Origin> storage = given.origins();
        if (storage != null) {
            origins.refresh(deadline);
        }
        turn.take(deadline, () -> {
            if (given.cookies() != null) {
                refused.addAll(setCookies(given.cookies(), replacing, deadline));
            }
            if (storage != null) {
                Set<String> cleared = new LinkedHashSet<>(namesOf(storage));
                cleared.addAll(replacing ? namesOf(origins.snapshot().origins()) : List.of());
                refused.addAll(origins.write(cleared, storage, deadline));
                if (!refused.isEmpty()) {
                    namesOf(storage).forEach(origins.watch()::changed);
                }
            }
        });
        if (owner != null) {
            save(deadline);
        }
        return refused;
    }

    private void restore(Saved saved, Collection<String> toClear, Deadline deadline) {
        Map<String, Cookie> cookies = new LinkedHashMap<>();
        saved.state()
                .cookies()
                .forEach(cookie -> cookies.put(
                        "cookies[" + cookies.size() + "] '" + cookie.basics().name() + "' of "
                                + cookie.basics().domain(),
                        cookie));
        turn.take(deadline, () -> {
            List<String> refused = new ArrayList<>(setCookies(cookies, true, deadline));
            refused.addAll(origins.write(toClear, saved.state().origins(), deadline));
            notRestored = refused;
        });
    }

    private List<String> setCookies(Map<String, Cookie> cookies, boolean replacing, Deadline deadline) {
        Cookies jar = new Cookies(tabs.browser(), deadline);
        if (replacing) {
            jar.delete(null, null);
        }
        List<String> labels = List.copyOf(cookies.keySet());
        return jar.trySet(cookies.values().stream().map(Cookie::toInput).toList()).entrySet().stream()
                .map(refusal -> labels.get(refusal.getKey()) + " (" + refusal.getValue() + ")")
                .toList();
    }

    private void keepSaving() {
        try {
            // Nothing has changed yet, and a save and the operator's copy of it would slow the first client.
            Thread.sleep(REST_MILLIS);
            while (running()) {
                try {
                    save(Deadline.inMillis(30_000));
                } catch (Problem e) {
                    LOG.debug("Logins were not saved, and will be tried again: {}", e.detail());
                }
                Thread.sleep(REST_MILLIS);
                var _ = wanted.tryAcquire(COOKIE_MILLIS - REST_MILLIS, TimeUnit.MILLISECONDS);
                wanted.drainPermits();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void save(Deadline deadline) {
        Owner whose = requireNonNull(owner);
        turn.take(deadline, () -> {
            // Taken first: a browser that has answered since was not closing its tabs on its way out.
            List<Pages.Place> places = pages.places();
            Origins.Snapshot storage = origins.snapshot();
            StorageState state = new StorageState(cookies(deadline), storage.origins());
            Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
            synchronized (this) {
                if (running()) {
                    requireNonNull(file)
                            .save(new Saved(
                                    Saved.VERSION, now, whose.session, whose.pod, state, places, storage.emptied()));
                }
            }
        });
        afterSave.run();
    }

    /** A cookie of an opaque partition ends with its page, and cannot be set again. */
    private List<Cookie> cookies(Deadline deadline) {
        return new Cookies(tabs.browser(), deadline)
                .stored()
                .filter(cookie -> !cookie.path("partitionKeyOpaque").asBoolean())
                .map(Cookie::of)
                .sorted(Comparator.comparing(Cookie::basics, COOKIE_ORDER))
                .toList();
    }

    private boolean running() {
        return !ended && tabs.browser().isOpen();
    }

    private static List<String> namesOf(List<Origin> origins) {
        return origins.stream().map(Origin::origin).toList();
    }
}
