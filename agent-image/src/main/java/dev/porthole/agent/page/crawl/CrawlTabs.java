package dev.porthole.agent.page.crawl;

import dev.porthole.agent.page.tabs.Tabs;
import dev.porthole.agent.support.Deadline;
import dev.porthole.common.ProblemKind;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** The tabs of one crawl, opened as they are needed. */
final class CrawlTabs {
    private final Tabs tabs;
    private final Crawl.Plan plan;
    private final Deadline deadline;
    private final Set<CrawlTab> open = new HashSet<>();
    private final Deque<CrawlTab> idle = new ArrayDeque<>();
    private boolean closed;

    CrawlTabs(Tabs tabs, Crawl.Plan plan, Deadline deadline) {
        this.tabs = tabs;
        this.plan = plan;
        this.deadline = deadline;
    }

    Crawl.BrowserCrawlPage visit(String url, int depth, Predicate<String> allowed) {
        CrawlTab visitor = borrow();
        try {
            Crawl.BrowserCrawlPage page = visitor.visit(url, depth, allowed);
            synchronized (this) {
                idle.push(visitor);
            }
            return page;
        } catch (RuntimeException e) {
            // The tab may be stuck, and the next page must not pay for that.
            discard(visitor);
            throw e;
        }
    }

    void close() {
        List<CrawlTab> all;
        synchronized (this) {
            closed = true;
            all = List.copyOf(open);
        }
        all.forEach(this::discard);
    }

    private CrawlTab borrow() {
        synchronized (this) {
            requireOpen();
            if (!idle.isEmpty()) {
                return idle.pop();
            }
        }
        CrawlTab visitor = new CrawlTab(tabs.openUnlisted(deadline), plan, deadline);
        synchronized (this) {
            open.add(visitor);
            if (closed) {
                discard(visitor);
            }
            requireOpen();
        }
        return visitor;
    }

    private void requireOpen() {
        if (closed) {
            throw ProblemKind.UNAVAILABLE.because("The crawl has ended.");
        }
    }

    private synchronized void discard(CrawlTab visitor) {
        if (open.remove(visitor)) {
            tabs.discard(visitor.tab());
        }
    }
}
