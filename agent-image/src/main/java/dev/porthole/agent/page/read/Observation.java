package dev.porthole.agent.page.read;

import static java.util.Objects.requireNonNull;

import dev.porthole.agent.page.dom.Dom;
import dev.porthole.agent.page.tabs.PageState;
import dev.porthole.agent.page.tabs.Realm;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.page.tabs.Tabs;
import dev.porthole.agent.security.mask.Mask;
import dev.porthole.common.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a request has changed on a page. It never fails the request, whose work is done by then. */
public final class Observation {
    private static final int MAX_CHARS = 4_000;
    /** Two snapshots of a larger page would take much longer than the action. */
    private static final int MAX_ELEMENTS = 50_000;

    private static final String TOO_LARGE =
            "[The page has more than " + MAX_ELEMENTS + " elements, and is not compared. Take a snapshot of a part.]";

    /** The page as it was before the action that opened a dialog, for the request that answers it. */
    private record Interrupted(String before) {}

    private final Dom dom;
    private final Tabs tabs;
    private final PageState.Moment began;
    private final @Nullable String before;
    private final long requestsBefore;
    private final Settling settling = new Settling();

    private Observation(Dom dom, Tabs tabs, @Nullable String before) {
        this.dom = dom;
        this.tabs = tabs;
        this.before = before;
        this.began = dom.tab().state().now();
        this.requestsBefore = dom.tab().traffic().begun();
    }

    public static Observation comparing(Dom dom, Tabs tabs) {
        Tab tab = dom.tab();
        Optional<Interrupted> held =
                mainRealm(tab).map(realm -> (Interrupted) realm.memory().remove(Interrupted.class));
        if (tab.state().now().dialog() != null) {
            return new Observation(dom, tabs, held.map(Interrupted::before).orElse(null));
        }
        try {
            Dom soon = new Dom(tab, dom.deadline().atMost(dom.deadline().remainingMillis() / 3));
            return new Observation(
                    dom,
                    tabs,
                    tab.<@Nullable String>inTurn(
                            soon.deadline(), () -> isTooLarge(soon) ? null : snapshot(soon, false)));
        } catch (Problem unreadable) {
            return new Observation(dom, tabs, null);
        }
    }

    public static Observation leaving(Dom dom, Tabs tabs) {
        return new Observation(dom, tabs, null);
    }

    /** Null when there is no page to read: it has closed, or a dialog holds it up. */
    public @Nullable String changes() {
        Tab tab = dom.tab();
        PageState.Moment now = tab.state().now();
        Tab popup = now.popups() > began.popups()
                ? tabs.find(requireNonNull(now.popup())).orElse(null)
                : null;
        if (popup == null && (tab.state().closed() || now.dialog() != null)) {
            if (before != null) {
                mainRealm(tab).ifPresent(realm -> realm.memory().put(Interrupted.class, new Interrupted(before)));
            }
            return null;
        }
        try {
            List<String> lines = new ArrayList<>();
            if (!tab.state().closed() && now.dialog() == null) {
                lines.addAll(tab.inTurn(dom.deadline(), () -> linesOfOwnTab(now)));
            }
            if (popup != null) {
                lines.addAll(linesOf(popup));
            }
            return LineChanges.cut(lines, MAX_CHARS);
        } catch (Problem e) {
            return "[The page could not be read afterwards. " + e.detail() + "]";
        }
    }

    private List<String> linesOfOwnTab(PageState.Moment answered) {
        List<String> lines = new ArrayList<>();
        if (!settling.await(dom, requestsBefore)) {
            lines.add("[The page is still waiting for a request, so more may change.]");
        }
        PageState.Moment now = dom.tab().state().now();
        if (now.commits() > answered.commits()) {
            lines.add("[The tab has gone on to " + Mask.current().apply(now.url()) + "]");
        }
        if (isTooLarge(dom)) {
            lines.add(TOO_LARGE);
        } else if (before == null || now.commits() > began.commits()) {
            lines.addAll(controlsOf(dom));
        } else {
            lines.addAll(LineChanges.between(before, snapshot(dom, false)));
        }
        return lines;
    }

    private List<String> linesOf(Tab popup) {
        Dom its = new Dom(popup, dom.deadline());
        return popup.inTurn(dom.deadline(), () -> {
            settling.await(its, 0);
            return Stream.concat(
                            Stream.of("[In the new tab:]"),
                            (isTooLarge(its) ? List.of(TOO_LARGE) : controlsOf(its)).stream())
                    .toList();
        });
    }

    private static List<String> controlsOf(Dom page) {
        String controls = snapshot(page, true);
        return controls.isEmpty()
                ? List.of("[" + new Snapshots(page, true).whyEmpty() + "]")
                : controls.lines().toList();
    }

    private static boolean isTooLarge(Dom page) {
        return page.onCurrentPage(() -> page.main().inPage().elementCount()) > MAX_ELEMENTS;
    }

    private static String snapshot(Dom page, boolean interactive) {
        return Mask.current().apply(new Snapshots(page, interactive).take(null));
    }

    private static Optional<Realm> mainRealm(Tab tab) {
        return tab.frames().realms().stream()
                .filter(realm -> realm.frameId().equals(tab.id()))
                .findFirst();
    }
}
