package dev.porthole.agent.logins;

import dev.porthole.agent.chromium.cdp.CdpSession;
import dev.porthole.agent.logins.StorageState.Cookie;
import dev.porthole.agent.logins.StorageState.Origin;
import dev.porthole.agent.logins.cookies.CookieBasics;
import dev.porthole.agent.logins.cookies.Cookies;
import dev.porthole.agent.page.tabs.NavigableUrls;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.page.tabs.Tabs;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.TimedLock;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads and writes the logins of one running browser. */
final class BrowserLogins {
    private static final Logger LOG = LoggerFactory.getLogger(BrowserLogins.class);
    /** The browser's own order varies, which would pass for a change. */
    private static final Comparator<CookieBasics> COOKIE_ORDER = Comparator.comparing(CookieBasics::domain)
            .thenComparing(CookieBasics::name)
            .thenComparing(CookieBasics::path);

    private final Tabs tabs;
    private final OriginStorage origins;
    private final SessionStorages sessionStorages = new SessionStorages();
    private final Passkeys passkeys = new Passkeys();
    /** Held to read the logins, and to change them, so that half a change is never saved. */
    private final TimedLock turn = new TimedLock("the logins to be saved");
    /** False for a browser that the agent did not start, whose logins are not the agent's to keep. */
    private final boolean own;

    private volatile boolean ended;
    private volatile List<String> refusedCookies = List.of();

    BrowserLogins(Tabs tabs, boolean own, Runnable afterRead) {
        this.tabs = tabs;
        this.own = own;
        origins = new OriginStorage(tabs);
        Thread.ofVirtual().name("logins-storage").start(() -> origins.keepUp(this::running, afterRead));
    }

    void follow(Tab tab, CdpSession session) {
        if (tabs.hasBrowsersLogins(tab)) {
            origins.watch().follow(session);
            passkeys.follow(tab, session, own);
            if (own) {
                sessionStorages.follow(tab, session);
            }
        }
    }

    void limitStorage(Path profile) {
        Thread.ofVirtual()
                .name("site-quota")
                .start(() -> new SiteQuota(profile, origins.watch()).enforceWhile(this::running));
    }

    Passkeys passkeys() {
        return passkeys;
    }

    SessionStorages sessionStorages() {
        return sessionStorages;
    }

    /** What is no web address, such as {@code *}, may stand for every origin. */
    void clearing(String origin) {
        (NavigableUrls.isWeb(origin) ? Set.of(origin) : origins.names()).forEach(origins.watch()::suspect);
    }

    Stream<String> troubles() {
        return Stream.of(
                        refusedCookies.stream().map(what -> "Not restored: " + what + "."),
                        origins.troubles().stream(),
                        sessionStorages.troubles())
                .flatMap(Function.identity());
    }

    /**
     * Puts the cookies and the origins' storage in the place of what the profile has. Chromium writes late, so that may
     * lack a login or a logout.
     */
    void restore(SavedLogins saved, SavedLogins.Sites inProfile, Deadline deadline) {
        Map<String, Cookie> cookies = new LinkedHashMap<>();
        saved.cookies()
                .forEach(cookie -> cookies.put(
                        "cookies[" + cookies.size() + "] '" + cookie.basics().name() + "' of "
                                + cookie.basics().domain(),
                        cookie));
        turn.take(deadline, () -> {
            refusedCookies = setCookies(cookies, true, deadline);
            passkeys.put(saved.passkeys(), true);
            origins.restore(saved.sites(), inProfile, deadline);
        });
    }

    /** Storage that is slow to read stays as it was last read. */
    void catchUp(Deadline deadline) {
        try {
            origins.refresh(deadline);
        } catch (Problem slow) {
            LOG.warn("Storage is saved as it was last read: {}", slow.detail());
        }
    }

    /** Nothing changes the logins until the reader has finished with them. */
    void read(LoginOwner whose, Deadline deadline, Consumer<SavedLogins> reader) {
        turn.take(deadline, () -> {
            // Taken first: a browser that has answered since was not closing its tabs on its way out.
            List<SavedLogins.TabStorage> ofTabs = sessionStorages.snapshot();
            SavedLogins.Sites sites = origins.snapshot();
            reader.accept(new SavedLogins(
                    Instant.now().truncatedTo(ChronoUnit.MILLIS),
                    whose,
                    cookies(deadline),
                    sites,
                    ofTabs,
                    passkeys.all()));
        });
    }

    StorageState export(Deadline deadline) {
        List<String> unread = origins.refresh(deadline).stream()
                .filter(it -> !StorageKey.isOfFrame(it))
                .toList();
        if (!unread.isEmpty()) {
            throw ProblemKind.CDP_ERROR.because("The storage of " + String.join(", ", unread)
                    + " could not be read. A page may be holding a database up: close it, and try again.");
        }
        return new StorageState(
                cookies(deadline).stream().map(Cookie::exported).toList(),
                Stream.concat(origins.snapshot().origins().stream(), origins.readLeftOut(deadline).stream())
                        .filter(it -> !StorageKey.isOfFrame(it.origin()))
                        .toList(),
                passkeys.all().isEmpty() ? null : passkeys.all());
    }

    /** Gives the entries that the browser refused. Somebody else's browser loses nothing that the file does not name. */
    List<String> put(LoginImport given, Deadline deadline) {
        boolean replacing = given.whole() && own;
        List<String> refused = new ArrayList<>();
        List<Origin> storage = given.origins();
        if (storage != null) {
            origins.refresh(deadline);
        }
        turn.take(deadline, () -> {
            if (given.cookies() != null) {
                refused.addAll(setCookies(given.cookies(), replacing, deadline));
            }
            if (given.passkeys() != null) {
                passkeys.put(given.passkeys(), replacing);
            }
            if (storage != null) {
                List<String> named = storage.stream().map(Origin::origin).toList();
                Set<String> cleared = new LinkedHashSet<>(named);
                if (replacing) {
                    cleared.addAll(origins.names());
                    sessionStorages.dropSaved();
                }
                refused.addAll(origins.write(cleared, storage, deadline));
                if (!refused.isEmpty()) {
                    named.forEach(origins.watch()::changed);
                }
            }
        });
        return refused;
    }

    void end() {
        ended = true;
    }

    boolean running() {
        return !ended && tabs.browser().isOpen();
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

    private List<Cookie> cookies(Deadline deadline) {
        return Cookie.restorable(new Cookies(tabs.browser(), deadline).stored())
                .sorted(Comparator.comparing(Cookie::basics, COOKIE_ORDER))
                .toList();
    }
}
