package dev.porthole.agent.page.crawl;

import dev.porthole.agent.page.tabs.Tabs;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.schema.Doc;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * One breadth-first crawl. Pages load in parallel, but are taken in the order in which their links were found, so the
 * answer does not depend on which was quicker.
 */
public final class Crawl {
    private static final int TABS = 4;
    private static final int MAX_CHARS = 20_000_000;

    public enum Extract {
        MARKDOWN,
        HTML,
        TEXT,
        LINKS
    }

    public record Plan(String url, int maxPages, int maxDepth, CrawlScope domains, Extract extract, int pageMillis) {}

    public record BrowserCrawlPage(
            @Doc("Where the page is, after redirects.") String url,
            String title,
            String content,

            @Doc("The absolute URLs that it links to, followed or not.")
            List<String> links,

            @Doc("The HTTP status.") int status,
            @Doc("How many links it is from the start.") int depth) {}

    public record BrowserCrawlSkip(String url, String reason) {}

    public record Result(List<BrowserCrawlPage> pages, List<BrowserCrawlSkip> skipped, boolean truncated) {}

    private record Link(String url, int depth) {}

    private record Visit(String url, Future<BrowserCrawlPage> page) {}

    private final Plan plan;
    private final Deadline deadline;
    private final CrawlTabs visitors;
    private final Deque<Link> frontier = new ArrayDeque<>();
    private final Deque<Visit> visits = new ArrayDeque<>();
    private final Set<String> found = new HashSet<>();
    private final Map<String, BrowserCrawlPage> pages = new LinkedHashMap<>();
    private final List<BrowserCrawlSkip> skipped = new ArrayList<>();
    private long chars;

    public Crawl(Tabs tabs, Plan plan, Deadline deadline) {
        this.plan = plan;
        this.deadline = deadline;
        this.visitors = new CrawlTabs(tabs, plan, deadline);
    }

    public Result run() {
        ExecutorService workers =
                Executors.newFixedThreadPool(TABS, Thread.ofVirtual().factory());
        try {
            // Without the first page there is no crawl, so its failure is the request's.
            BrowserCrawlPage first = visitors.visit(withoutFragment(plan.url), 0, url -> true);
            CrawlScope domains = plan.domains.orHostOf(first.url);
            found.add(withoutFragment(plan.url));
            take(first, domains);
            do {
                begin(workers, domains);
            } while (!visits.isEmpty() && chars < MAX_CHARS && endOldest(domains));
            boolean more = !visits.isEmpty() || frontier.stream().anyMatch(link -> !pages.containsKey(link.url));
            return new Result(List.copyOf(pages.values()), skipped, more);
        } finally {
            // Not interrupted: a worker that is opening a tab must live to close it.
            workers.shutdown();
            visitors.close();
        }
    }

    static String withoutFragment(String url) {
        int fragment = url.indexOf('#');
        return fragment < 0 ? url : url.substring(0, fragment);
    }

    private void begin(ExecutorService workers, CrawlScope domains) {
        while (!frontier.isEmpty() && pages.size() + visits.size() < plan.maxPages) {
            Link link = frontier.remove();
            if (!pages.containsKey(link.url)) {
                visits.add(new Visit(
                        link.url, workers.submit(() -> visitors.visit(link.url, link.depth, domains::allow))));
            }
        }
    }

    /** False once the time is up. Pages that are done by then still count, whatever they were queued behind. */
    private boolean endOldest(CrawlScope domains) {
        Visit oldest = visits.element();
        try {
            take(deadline.await(oldest.page, "a page"), domains);
        } catch (Problem problem) {
            if (deadline.passed()) {
                visits.stream()
                        .filter(visit -> visit.page.state() == Future.State.SUCCESS)
                        .forEach(visit -> take(visit.page.resultNow(), domains));
                return false;
            }
            if (problem.kind() == ProblemKind.UNAVAILABLE) {
                throw problem;
            }
            skipped.add(new BrowserCrawlSkip(oldest.url, problem.detail()));
        }
        visits.remove();
        return true;
    }

    private void take(BrowserCrawlPage page, CrawlScope domains) {
        if (chars >= MAX_CHARS || pages.putIfAbsent(page.url, page) != null) {
            return;
        }
        found.add(page.url);
        chars += page.content.length()
                + page.links.stream().mapToLong(String::length).sum();
        if (page.depth < plan.maxDepth && page.status < 400) {
            page.links.stream()
                    .map(Crawl::withoutFragment)
                    .filter(url -> found.add(url) && domains.allow(url))
                    .forEach(url -> frontier.add(new Link(url, page.depth + 1)));
        }
    }
}
