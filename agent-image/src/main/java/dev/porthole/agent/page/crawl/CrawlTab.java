package dev.porthole.agent.page.crawl;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.chromium.cdp.CdpSession;
import dev.porthole.agent.page.dom.Dom;
import dev.porthole.agent.page.read.Reader;
import dev.porthole.agent.page.tabs.Navigator;
import dev.porthole.agent.page.tabs.PageState;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One tab of a crawl. It stays on the allowed domains, saves no file and shows no dialog. */
final class CrawlTab {
    private static final String NO_DIALOGS = "alert = print = () => {}; confirm = () => false; prompt = () => null;";
    private static final Pattern READABLE =
            Pattern.compile("|text/(html|plain|xml|markdown)|application/(xhtml\\+xml|xml|json)");

    private final Tab tab;
    private final Crawl.Plan plan;
    private final Deadline deadline;
    private volatile Predicate<String> allowed = url -> false;
    private volatile @Nullable String refusal;

    CrawlTab(Tab tab, Crawl.Plan plan, Deadline deadline) {
        this.tab = tab;
        this.plan = plan;
        this.deadline = deadline;
        tab.screenOwnRequests();
        tab.session().on("Fetch.requestPaused", this::screen);
        tab.session().tell("Page.addScriptToEvaluateOnNewDocument", "source", NO_DIALOGS);
        tab.session()
                .tell(
                        "Fetch.enable",
                        "patterns",
                        Stream.of("Request", "Response")
                                .map(stage -> CdpSession.params("resourceType", "Document", "requestStage", stage))
                                .toList());
    }

    Tab tab() {
        return tab;
    }

    Crawl.BrowserCrawlPage visit(String url, int depth, Predicate<String> allowedNow) {
        allowed = allowedNow;
        refusal = null;
        load(url);
        Deadline reading = deadline.atMost(Math.max(plan.pageMillis(), 10_000));
        Reader reader = new Reader(new Dom(tab, reading));
        List<String> links = reader.addresses();
        String content = switch (plan.extract()) {
            case MARKDOWN -> reader.markdown(null);
            case HTML -> reader.html(null);
            case TEXT -> reader.text();
            case LINKS -> String.join("\n", links);
        };
        String title = tab.title(reading);
        PageState.Moment now = tab.state().now();
        return new Crawl.BrowserCrawlPage(
                Crawl.withoutFragment(now.url()), title, content, links, requireNonNullElse(now.status(), 200), depth);
    }

    private void load(String url) {
        int before = tab.state().now().commits();
        try {
            Navigator.Outcome outcome = new Navigator(tab, deadline.atMost(plan.pageMillis()))
                    .navigate(url, Navigator.WaitUntil.LOAD)
                    .outcome();
            if (outcome != Navigator.Outcome.LOADED && refusal == null) {
                refusal = "it gave " + Json.nameOf(outcome);
            }
        } catch (Problem problem) {
            PageState.Moment now = tab.state().now();
            // A page whose text has arrived is worth reading, even if one of its images never does.
            boolean readable = problem.kind() == ProblemKind.TIMEOUT
                    && now.commits() > before
                    && !now.navigating()
                    && now.stages().contains("DOMContentLoaded");
            if (!readable && refusal == null) {
                throw problem;
            }
        }
        if (refusal != null) {
            throw ProblemKind.NAVIGATION_FAILED.because("There is no page to read at " + url + ": " + refusal + ".");
        }
    }

    /** Sees each document's request before it is sent, redirects too, and then its answer before it is used. */
    private void screen(JsonNode paused) {
        boolean main = paused.path("frameId").asText().equals(tab.id());
        String url = paused.path("request").path("url").asText();
        String objection = paused.has("responseStatusCode")
                ? objectionToAnswer(paused)
                : main && !allowed.test(url) ? "it leads off the allowed domains, to " + url : null;
        String id = paused.path("requestId").asText();
        if (objection == null) {
            tab.session().tell("Fetch.continueRequest", "requestId", id);
            return;
        }
        if (main) {
            refusal = objection;
        }
        tab.session().tell("Fetch.failRequest", "requestId", id, "errorReason", "Aborted");
    }

    private static @Nullable String objectionToAnswer(JsonNode paused) {
        if (paused.path("responseStatusCode").asInt() / 100 == 3) {
            return null;
        }
        if (header(paused, "content-disposition").equals("attachment")) {
            return "it is a download";
        }
        String type = header(paused, "content-type");
        return READABLE.matcher(type).matches() ? null : "it is a file of type " + type;
    }

    /** A header's value in lower case, without its parameters. */
    private static String header(JsonNode paused, String name) {
        return paused.path("responseHeaders")
                .valueStream()
                .filter(header -> header.path("name").asText().equalsIgnoreCase(name))
                .map(header -> header.path("value")
                        .asText()
                        .replaceFirst("[;,].*", "")
                        .strip()
                        .toLowerCase(Locale.ROOT))
                .findFirst()
                .orElse("");
    }
}
