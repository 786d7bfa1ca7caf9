package dev.porthole.agent.logins;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.logins.StorageState.Cookie;
import dev.porthole.agent.logins.StorageState.Origin;
import dev.porthole.agent.page.tabs.Tabs;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.WebUrl;
import dev.porthole.agent.support.schema.Doc;
import dev.porthole.agent.support.schema.LongText;
import dev.porthole.agent.support.schema.SchemaName;
import dev.porthole.common.ProblemKind;
import java.net.IDN;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import java.util.regex.Pattern;

/** Reads the logins of some sites from a person's own Chrome. The extension asks them first, and gives no other site's. */
public final class LoginLoan {
    private static final long READ_MILLIS = 30_000;
    private static final Pattern HOST = Pattern.compile("[a-z0-9_]([a-z0-9_.-]{0,251}[a-z0-9])?|\\[[0-9a-f:.]+]");

    /** @param leftOut what the sites keep that cannot be copied */
    @SchemaName("BrowserLentLogins")
    public record Lent(
            StorageState storageState,

            @Doc("What could not be copied, such as a key that cannot be exported.")
            List<String> leftOut) {}

    /** The extension has one question about logins open at a time. */
    private final ReentrantLock turn = new ReentrantLock();

    /** @param destination shown to the person */
    public Lent borrow(Tabs tabs, List<String> sites, String destination, Deadline deadline) {
        List<WebUrl> named = sites.stream().map(LoginLoan::siteOf).toList();
        List<String> hosts = named.stream().map(WebUrl::host).distinct().toList();
        if (!turn.tryLock()) {
            throw ProblemKind.ALREADY_ACTIVE.because(
                    "The person is being asked for other logins. Try again when they have answered.");
        }
        HiddenPages pages = new HiddenPages(tabs);
        try {
            long wait = Math.max(deadline.remainingMillis() / 2, deadline.remainingMillis() - READ_MILLIS);
            JsonNode lent = tabs.browser()
                    .call(
                            deadline,
                            "Porthole.borrowLogins",
                            "hosts",
                            hosts,
                            "destination",
                            destination,
                            "waitMillis",
                            wait);
            Set<String> origins = new LinkedHashSet<>();
            named.forEach(site -> origins.addAll(originsOf(site)));
            lent.path("origins").forEach(origin -> origins.add(origin.asText()));
            List<Cookie> cookies =
                    Cookie.restorable(lent.path("cookies").valueStream()).toList();
            List<String> leftOut = new ArrayList<>();
            List<Origin> storage = origins.stream()
                    .flatMap(origin -> read(pages, origin, leftOut, deadline).stream())
                    .toList();
            return new Lent(new StorageState(cookies, storage, null), leftOut);
        } finally {
            tabs.browser().tell("Porthole.endLoan");
            turn.unlock();
        }
    }

    private static Optional<Origin> read(HiddenPages pages, String origin, List<String> leftOut, Deadline deadline) {
        HiddenPages.Answer answer = pages.read(origin, 5_000, deadline);
        answer.notes().forEach(note -> leftOut.add(origin + ": " + note));
        answer.heldUp().forEach(name -> leftOut.add(origin + ": the database '" + name + "' did not open in time"));
        return Optional.of(answer.stored()).filter(it -> !it.holdsNothing());
    }

    /** A host, with or without a port, or an address as it is copied from the browser. */
    static WebUrl siteOf(String site) {
        String text = site.strip();
        return WebUrl.parse(text.contains("://") ? text : "https://" + text)
                .flatMap(LoginLoan::inAscii)
                .orElseThrow(() -> ProblemKind.INVALID_REQUEST.because("'" + LongText.shortened(site, 100)
                        + "' is not a site. Give a host's whole name, such as app.example.com, with no wildcard."));
    }

    private static Optional<WebUrl> inAscii(WebUrl site) {
        try {
            return Optional.of(IDN.toASCII(site.host()))
                    .filter(HOST.asMatchPredicate())
                    .map(host -> new WebUrl(site.secure(), host, site.port(), "/"));
        } catch (IllegalArgumentException noName) {
            return Optional.empty();
        }
    }

    static List<String> originsOf(WebUrl site) {
        String port = site.port() == (site.secure() ? 443 : 80) ? "" : ":" + site.port();
        return List.of("https://" + site.host() + port, "http://" + site.host() + port);
    }
}
