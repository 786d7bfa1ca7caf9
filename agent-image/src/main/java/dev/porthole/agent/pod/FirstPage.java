package dev.porthole.agent.pod;

import dev.porthole.agent.chromium.Supervisor;
import dev.porthole.agent.logins.Logins;
import dev.porthole.agent.page.tabs.NavigableUrls;
import dev.porthole.agent.page.tabs.Pages;
import dev.porthole.agent.page.tabs.SessionLanes;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.page.tabs.TabPlace;
import dev.porthole.agent.page.tabs.Tabs;
import dev.porthole.agent.support.ChangeSignal;
import dev.porthole.agent.support.Deadline;
import dev.porthole.common.Problem;
import dev.porthole.protocol.Assignment;
import dev.porthole.protocol.BrowserState;
import dev.porthole.protocol.Scope;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Restores a session's logins, and opens its tabs or its first page, as soon as there is a browser to do it in. */
public final class FirstPage implements Consumer<Assignment> {
    private static final Logger LOG = LoggerFactory.getLogger(FirstPage.class);

    /** A slow site may delay the session by this much, and no more. */
    private static final long PATIENCE_MILLIS = 5_000;

    /** A download, and an error page of the site's own, are answers. */
    private static final Set<String> NO_FAILURE = Set.of("", "net::ERR_ABORTED", "net::ERR_HTTP_RESPONSE_CODE_FAILURE");

    private final Supervisor supervisor;
    private final Pages pages;
    private final Logins logins;
    private final Runnable admitClients;
    private final ChangeSignal changes;
    private volatile @Nullable String error;

    public FirstPage(Supervisor supervisor, Pages pages, Logins logins, Runnable admitClients, ChangeSignal changes) {
        this.supervisor = supervisor;
        this.pages = pages;
        this.logins = logins;
        this.admitClients = admitClients;
        this.changes = changes;
    }

    /** Why the first page did not load. It can come after the session has begun. */
    @Nullable
    String error() {
        return error;
    }

    @Override
    public void accept(Assignment assignment) {
        boolean reopened;
        try {
            reopened = reopen(logins.restore(assignment, this::awaitBrowser));
        } finally {
            admitClients.run();
        }
        if (!reopened && assignment.url() != null) {
            open(assignment.url());
        }
        logins.begin();
    }

    private void awaitBrowser() {
        changes.await(
                Deadline.inMillis(Integer.MAX_VALUE), () -> supervisor.status().state() == BrowserState.ACTIVE);
    }

    private boolean reopen(List<TabPlace> tabs) {
        if (tabs.stream().noneMatch(tab -> NavigableUrls.isWeb(tab.url()) && !SessionLanes.isOne(tab.lane()))) {
            return false;
        }
        try {
            pages.reopen(tabs, Deadline.inMillis(30_000));
        } catch (Problem problem) {
            LOG.warn("Not all of the session's tabs are back: {}", problem.detail());
        }
        return true;
    }

    private void open(String url) {
        try {
            Deadline deadline = Deadline.inMillis(PATIENCE_MILLIS);
            Tab tab = pages.tabs(deadline).current(Tabs.DEFAULT_LANE, deadline);
            int before = tab.state().now().commits();
            var begun = tab.session().send("Page.navigate", "url", NavigableUrls.check(url, Scope.AGENT));
            var _ = begun.thenAccept(
                    answer -> note(tab, url, answer.path("errorText").asText()));
            tab.await(begun, deadline, "the first page");
            tab.state()
                    .await(
                            deadline,
                            now -> !now.fetching()
                                    && (now.commits() == before || now.stages().contains("DOMContentLoaded")));
        } catch (Problem problem) {
            LOG.warn("The first page has not loaded: {}", problem.detail());
        }
    }

    private void note(Tab tab, String url, String errorText) {
        if (!NO_FAILURE.contains(errorText)) {
            error = tab.failures().explainWithCure(url, errorText);
            changes.signal();
        }
    }
}
