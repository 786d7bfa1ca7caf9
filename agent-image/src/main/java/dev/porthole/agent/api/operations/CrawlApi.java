package dev.porthole.agent.api.operations;

import static java.util.Objects.requireNonNullElse;

import dev.porthole.agent.api.Call;
import dev.porthole.agent.api.Operation;
import dev.porthole.agent.page.crawl.Crawl;
import dev.porthole.agent.page.crawl.CrawlScope;
import dev.porthole.agent.page.tabs.NavigableUrls;
import dev.porthole.agent.support.Cancellation;
import dev.porthole.agent.support.schema.Doc;
import dev.porthole.agent.support.schema.Range;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.Scope;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reading many pages of a site. */
public record CrawlApi() {
    record BrowserCrawlRequest(
            @Doc(value = "The http or https page to start from.", obvious = true)
            String url,

            @Doc("The most pages to give. Default: 10.") @Range(min = 1, max = 100) @Nullable
            Integer maxPages,

            @Doc("How many links to go from the start. Default: 2.") @Range(max = 100) @Nullable
            Integer maxDepth,

            @Doc("The hosts to follow links to, such as example.com, with their subdomains. Default: the start's host.")
            @Range(max = 100)
            @Nullable
            List<String> allowedDomains,

            @Doc(value = "The form of each page's content. Default: markdown.", obvious = true)
            Crawl.@Nullable Extract extract,

            @Doc(value = "How long one page may take to load, in ms. Default: 10000.", obvious = true)
            @Range(min = 1, max = 600_000)
            @Nullable
            Integer pageTimeout) {}

    record BrowserCrawlResponse(
            List<Crawl.BrowserCrawlPage> pages,
            int totalPages,

            @Doc("Whether maxPages, the timeout or the size limit ended the crawl with links still to follow.")
            boolean truncated,

            @Doc("The links that were followed and gave no page.")
            List<Crawl.BrowserCrawlSkip> skipped) {}

    public List<Operation<?, ?>> operations() {
        return List.of(Operation.post("/crawl", BrowserCrawlRequest.class, BrowserCrawlResponse.class)
                .named(
                        "crawlBrowser",
                        "Read a page and those that it links to, nearest first, with the browser's logins. Your tabs"
                                + " stay as they are. Each page comes whole, so keep maxPages small. At the timeout you"
                                + " get the pages read so far.")
                .asTool("browser_crawl")
                .alsoFor(Scope.AGENT)
                .onLane(CrawlApi::crawl));
    }

    private static BrowserCrawlResponse crawl(Call call, BrowserCrawlRequest request) {
        String url = NavigableUrls.check(request.url, call.scope());
        if (!NavigableUrls.isWeb(url)) {
            throw ProblemKind.INVALID_REQUEST.because("Field 'url' must be an http or https URL.");
        }
        Crawl.Plan plan = new Crawl.Plan(
                url,
                requireNonNullElse(request.maxPages, 10),
                requireNonNullElse(request.maxDepth, 2),
                CrawlScope.of(requireNonNullElse(request.allowedDomains, List.of())),
                requireNonNullElse(request.extract, Crawl.Extract.MARKDOWN),
                requireNonNullElse(request.pageTimeout, 10_000));
        Crawl.Result result = Cancellation.endingWithCaller(new Crawl(call.tabs(), plan, call.deadline())::run);
        return new BrowserCrawlResponse(result.pages(), result.pages().size(), result.truncated(), result.skipped());
    }
}
