package dev.porthole.agent.api.operations;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.porthole.agent.api.Call;
import dev.porthole.agent.api.Operation;
import dev.porthole.agent.page.dom.Locator;
import dev.porthole.agent.page.files.FileStore;
import dev.porthole.agent.page.files.ShownPdfs;
import dev.porthole.agent.page.read.FileText;
import dev.porthole.agent.page.read.Reader;
import dev.porthole.agent.page.tabs.NavigableUrls;
import dev.porthole.agent.page.tabs.Navigator;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.security.mask.Mask;
import dev.porthole.agent.support.schema.Doc;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.agent.support.schema.LongText;
import dev.porthole.agent.support.schema.Range;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.Scope;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A page's text. */
public record ReadingApi(ShownPdfs pdfs, FileStore files, FileText texts) {
    record BrowserContentRequest(@JsonUnwrapped @Nullable Locator element) {}

    record BrowserContentResponse(String html, String url, String title) {}

    record BrowserMarkdownRequest(
            @JsonUnwrapped @Nullable Locator element,
            @JsonUnwrapped LongText part) {}

    record BrowserMarkdownResponse(
            String markdown,
            String url,
            String title,
            @JsonUnwrapped LongText.Rest rest) {}

    record BrowserTablesRequest(@JsonUnwrapped @Nullable Locator element) {}

    record BrowserTablesResponse(List<Reader.BrowserTable> tables) {}

    record BrowserLinksResponse(List<Reader.BrowserLink> links, String url) {}

    record BrowserScrapeRequest(
            @Doc("A CSS selector for each name that you choose, such as {\"prices\": \".item .price\"}.")
            @Range(min = 1, max = 100)
            Map<String, String> selectors,

            @Doc("A page to open in the current tab first.") @Nullable
            String url) {}

    record BrowserScrapeResponse(
            @Doc("For each name, the text of every match.") Map<String, List<String>> data, String url, String title) {}

    public List<Operation<?, ?>> operations() {
        return List.of(
                Operation.get("/markdown", BrowserMarkdownRequest.class, BrowserMarkdownResponse.class)
                        .named(
                                "getBrowserMarkdown",
                                "Read the page, one element or a PDF as Markdown: the best way to read an article. Hidden text, navigation, footers and asides are left out.")
                        .asTool("browser_markdown")
                        .alsoFor(Scope.AGENT)
                        .onTab(this::markdown),
                Operation.get("/content", BrowserContentRequest.class, BrowserContentResponse.class)
                        .named(
                                "getBrowserContent",
                                "Get the current HTML of one element, or of the page. A whole page is very long: prefer an element, or Markdown.")
                        .asTool("browser_content")
                        .alsoFor(Scope.AGENT)
                        .onTab((tab, request, call) -> new BrowserContentResponse(
                                new Reader(call.dom(tab)).html(request.element),
                                tab.url(),
                                tab.title(call.deadline()))),
                Operation.get("/tables", BrowserTablesRequest.class, BrowserTablesResponse.class)
                        .named(
                                "getBrowserTables",
                                "Read the tables and grids of the page, or of one element, as rows of text.")
                        .asTool("browser_tables")
                        .alsoFor(Scope.AGENT)
                        .onTab((tab, request, call) ->
                                new BrowserTablesResponse(new Reader(call.dom(tab)).tables(request.element))),
                Operation.get("/links", Operation.Nothing.class, BrowserLinksResponse.class)
                        .named(
                                "getBrowserLinks",
                                "List every link of the page with its text and absolute URL, those in closed menus too.")
                        .asTool("browser_links")
                        .alsoFor(Scope.AGENT)
                        .onTab((tab, request, call) ->
                                new BrowserLinksResponse(new Reader(call.dom(tab)).links(), tab.url())),
                Operation.post("/scrape", BrowserScrapeRequest.class, BrowserScrapeResponse.class)
                        .named(
                                "scrapeBrowser",
                                "Get the text of everything that matches each of several CSS selectors, in shadow roots"
                                        + " and frames too.")
                        .asTool("browser_scrape")
                        .alsoFor(Scope.AGENT)
                        .onTab(ReadingApi::scrape));
    }

    private BrowserMarkdownResponse markdown(Tab tab, BrowserMarkdownRequest request, Call call) {
        String text = pdfs.in(tab, call.deadline())
                .map(file -> texts.of(files.read(file), call::tabs, call.deadline()))
                .orElseGet(() -> new Reader(call.dom(tab)).markdown(request.element));
        LongText.Part part = request.part.cut(Mask.current().apply(text));
        return new BrowserMarkdownResponse(part.text(), tab.url(), tab.title(call.deadline()), part.rest());
    }

    private static BrowserScrapeResponse scrape(Tab tab, BrowserScrapeRequest request, Call call) {
        if (request.url != null) {
            Navigator.Outcome outcome = new Navigator(tab, call.deadline())
                    .navigate(NavigableUrls.check(request.url, call.scope()), Navigator.WaitUntil.LOAD)
                    .outcome();
            // The tab still shows the page before, whose text must not pass for this one's.
            if (outcome == Navigator.Outcome.DOWNLOAD || outcome == Navigator.Outcome.NO_CONTENT) {
                throw ProblemKind.NAVIGATION_FAILED.because(
                        "There is no page to scrape at " + request.url + ": it gave " + Json.nameOf(outcome) + ".");
            }
        }
        return new BrowserScrapeResponse(
                new Reader(call.dom(tab)).scrape(request.selectors), tab.url(), tab.title(call.deadline()));
    }
}
