package dev.porthole.agent.logins;

import static java.util.Objects.requireNonNull;

import dev.porthole.agent.page.tabs.Pages;
import dev.porthole.agent.page.tabs.TabPlace;
import dev.porthole.agent.page.tabs.Tabs;
import dev.porthole.agent.support.Deadline;
import dev.porthole.common.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the logins and tabs of one running browser in its context's folder. */
final class LoginSaver {
    private static final Logger LOG = LoggerFactory.getLogger(LoginSaver.class);
    /** The browser announces no change of a cookie, so they are compared this often. */
    private static final long COOKIE_MILLIS = 2_000;

    private static final long REST_MILLIS = 300;

    /** What an agent knows of a context, from one browser to the next. */
    record Memory(AtomicReference<LoginLife> life, AtomicReference<@Nullable SavedTabs> tabs) {
        Memory(LoginLife life) {
            this(new AtomicReference<>(life), new AtomicReference<>());
        }

        LoginLife now() {
            return requireNonNull(life.get());
        }

        LoginLife move(UnaryOperator<LoginLife> event) {
            return life.updateAndGet(event);
        }
    }

    private final Semaphore wanted = new Semaphore(0);
    private final BrowserLogins browser;
    private final Pages pages;
    private final Path folder;
    private final LoginFile file;
    private final Memory memory;
    private final Runnable afterSave;
    private boolean begun;
    private @Nullable SavedTabs tabsInFolder;

    LoginSaver(Tabs tabs, Pages pages, Path folder, Memory memory, Runnable afterSave) {
        this.browser = new BrowserLogins(tabs, true, wanted::release);
        this.pages = pages;
        this.folder = folder;
        this.file = new LoginFile(folder);
        this.memory = memory;
        this.afterSave = afterSave;
        memory.move(life -> life.opened(file.content()));
        browser.limitStorage(folder.resolve("profile/Default"));
    }

    BrowserLogins browser() {
        return browser;
    }

    /** A file that cannot be read may hold a login, which a copy of this browser would outdate. */
    boolean mayOffer() {
        return !file.isLeftAlone();
    }

    Stream<String> troubles() {
        return Stream.concat(file.troubles(), browser.troubles());
    }

    /** Gives the browser the latest logins. */
    void restore(Deadline deadline) {
        SavedLogins latest = memory.now().latest();
        SavedLogins inProfile = file.content();
        if (latest != null) {
            restoreSessionStorage(deadline);
            browser.restore(latest, inProfile == null ? SavedLogins.Sites.NONE : inProfile.sites(), deadline);
        }
    }

    void restoreSessionStorage(Deadline deadline) {
        LoginLife life = memory.now();
        SavedLogins latest = life.latest();
        if (latest != null) {
            boolean inherited =
                    !Objects.equals(latest.owner().session(), life.owner().session());
            browser.sessionStorages().restore(latest.sessionStorage(), inherited, deadline);
        }
    }

    /** Saves from now on. */
    synchronized void begin() {
        if (!begun) {
            begun = true;
            Runnable stopListening = pages.changes().listen(wanted::release);
            Thread.ofVirtual().name("logins").start(() -> {
                keepSaving();
                stopListening.run();
            });
        }
    }

    /** Saves what the browser has now. Storage that is slow to read does not cost the cookies. */
    void saveNow(Deadline deadline) {
        if (saves()) {
            browser.catchUp(deadline.atMost(deadline.remainingMillis() * 3 / 4));
            save(deadline);
        }
    }

    void save(Deadline deadline) {
        if (!saves()) {
            return;
        }
        List<TabPlace> places = pages.places();
        browser.read(memory.now().owner(), deadline, seen -> keep(seen, places));
        afterSave.run();
    }

    /** Nothing is written afterwards, so another browser may have the folder. */
    synchronized void end() {
        browser.end();
    }

    private synchronized boolean saves() {
        return begun && browser.running();
    }

    private synchronized void keep(SavedLogins seen, List<TabPlace> places) {
        if (!browser.running()) {
            return;
        }
        SavedTabs tabs = new SavedTabs(seen.owner().session(), places);
        // Only a session gets its tabs back. They go first, since the first release kept them in the other file.
        if (tabs.session() != null) {
            memory.tabs.set(tabs);
            keep(tabs);
        }
        LoginLife life = memory.move(it -> it.seen(seen));
        if (life.saves()) {
            file.save(requireNonNull(life.latest()));
        }
    }

    private void keep(SavedTabs tabs) {
        try {
            if (!tabs.equals(tabsInFolder) && !file.isLeftAlone()) {
                tabs.writeTo(folder);
                tabsInFolder = tabs;
            }
        } catch (IOException e) {
            LOG.debug("The tabs were not saved, and will be tried again: {}", e.toString());
        }
    }

    private void keepSaving() {
        try {
            // Nothing has changed yet, and a save and the operator's copy of it would slow the first client.
            Thread.sleep(REST_MILLIS);
            while (browser.running()) {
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
}
