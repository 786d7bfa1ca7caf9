package dev.porthole.agent.api.operations;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.porthole.agent.api.Call;
import dev.porthole.agent.api.Operation;
import dev.porthole.agent.page.files.Downloads;
import dev.porthole.agent.page.files.ShownPdfs;
import dev.porthole.agent.page.tabs.Dialog;
import dev.porthole.agent.page.tabs.NavigableUrls;
import dev.porthole.agent.page.tabs.Navigator;
import dev.porthole.agent.page.tabs.PageState;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.support.schema.Doc;
import dev.porthole.protocol.Scope;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Moving a tab from page to page, and answering the dialogs that stand in the way. */
public record NavigationApi(Downloads downloads, ShownPdfs pdfs) {
    record BrowserNavigateRequest(
            @Doc(value = "An absolute URL.", obvious = true) String url,

            @Doc(value = "How far the page must load. Default: load.", obvious = true)
            Navigator.@Nullable WaitUntil waitUntil,

            @JsonUnwrapped ObserveField observing) {}

    record BrowserNavigateResponse(
            String url,
            String title,

            @Doc("The HTTP status; null where there was no HTTP answer.")
            @JsonInclude(JsonInclude.Include.ALWAYS)
            @Nullable
            Integer status,

            Navigator.Outcome outcome,

            @Doc("The dialog that is holding the navigation up.") @Nullable
            Dialog dialog,

            @Doc("The name of the file that is being downloaded, or of the PDF that the tab shows.") @Nullable
            String download,

            @Doc(ObserveField.CHANGES) @Nullable String changes) {}

    record BrowserReloadRequest(
            @Doc(value = "Fetch everything again, whatever is cached.", obvious = true) @Nullable
            Boolean ignoreCache,

            @JsonUnwrapped ObserveField observing) {}

    record BrowserHistoryRequest(@JsonUnwrapped ObserveField observing) {}

    record BrowserPageInfo(
            String url,
            String title,

            @Doc("False when the tab stayed where it was, as at either end of its history.")
            boolean navigated,

            @Doc("The dialog that is holding the navigation up.") @Nullable
            Dialog dialog,

            @Doc(ObserveField.CHANGES) @Nullable String changes) {}

    record BrowserDialogRequest(
            @Doc("True for OK or Leave, false for Cancel or Stay.")
            boolean accept,

            @Doc("A prompt's answer. Default: what it suggests. For auth, USER:PASSWORD.") @Nullable
            String text,

            @JsonUnwrapped ObserveField observing) {}

    record BrowserDialogResponse(
            boolean ok,

            @Doc("The next dialog, if the page opened one.") @Nullable
            Dialog dialog,

            @Doc(ObserveField.CHANGES) @Nullable String changes) {}

    public List<Operation<?, ?>> operations() {
        return List.of(
                Operation.post("/navigate", BrowserNavigateRequest.class, BrowserNavigateResponse.class)
                        .named("browserNavigate", "Open a URL in the current tab, and wait for it to load.")
                        .asTool("browser_navigate")
                        .alsoFor(Scope.AGENT, Scope.CONTROL)
                        .onTab(this::navigate),
                Operation.post("/back", BrowserHistoryRequest.class, BrowserPageInfo.class)
                        .named("browserBack", "Go back one page, and wait for it to load.")
                        .asTool("browser_back")
                        .alsoFor(Scope.AGENT, Scope.CONTROL)
                        .onTab((tab, request, call) -> traverse(tab, -1, request.observing, call)),
                Operation.post("/forward", BrowserHistoryRequest.class, BrowserPageInfo.class)
                        .named("browserForward", "Go forward one page, and wait for it to load.")
                        .asTool("browser_forward")
                        .alsoFor(Scope.AGENT, Scope.CONTROL)
                        .onTab((tab, request, call) -> traverse(tab, 1, request.observing, call)),
                Operation.post("/reload", BrowserReloadRequest.class, BrowserPageInfo.class)
                        .named(
                                "browserReload",
                                "Load the current page again. A page that a form led to sends that form again.")
                        .asTool("browser_reload")
                        .alsoFor(Scope.AGENT, Scope.CONTROL)
                        .onTab(NavigationApi::reload),
                Operation.post("/dialog", BrowserDialogRequest.class, BrowserDialogResponse.class)
                        .named(
                                "browserDialog",
                                "Answer the open alert, confirm, prompt, auth or leave-page dialog. Most hold their tab up until then.")
                        .asTool("browser_dialog")
                        .alsoFor(Scope.AGENT, Scope.CONTROL)
                        .onTabAtOnce(NavigationApi::answerDialog));
    }

    private static BrowserDialogResponse answerDialog(Tab tab, BrowserDialogRequest request, Call call) {
        ObserveField.Changes changes = request.observing.begin(call, tab);
        Optional<Dialog> next = new Navigator(tab, call.deadline()).answerDialog(request.accept, request.text);
        return new BrowserDialogResponse(true, next.orElse(null), changes.read());
    }

    private static BrowserPageInfo reload(Tab tab, BrowserReloadRequest request, Call call) {
        ObserveField.Changes changes = request.observing.beginLeaving(call, tab);
        return page(
                tab,
                new Navigator(tab, call.deadline()).reload(Boolean.TRUE.equals(request.ignoreCache)),
                changes,
                call);
    }

    private BrowserNavigateResponse navigate(Tab tab, BrowserNavigateRequest request, Call call) {
        ObserveField.Changes changes = request.observing.beginLeaving(call, tab);
        Navigator.Arrival arrival = new Navigator(tab, call.deadline())
                .navigate(
                        NavigableUrls.check(request.url, call.scope()),
                        requireNonNullElse(request.waitUntil, Navigator.WaitUntil.LOAD));
        PageState.Download download =
                arrival.outcome() == Navigator.Outcome.DOWNLOAD ? arrival.now().download() : null;
        String title = tab.title(call.deadline());
        // A crash ends the loading too, and the browser says which it was only a moment later.
        if (arrival.outcome() == Navigator.Outcome.LOADED) {
            tab.requireAlive();
        }
        return new BrowserNavigateResponse(
                arrival.now().url(),
                title,
                arrival.status(),
                arrival.outcome(),
                tab.state().question(),
                (download == null
                                ? pdfs.nameIn(tab, call.deadline())
                                : downloads.nameOf(download.guid(), call.deadline()))
                        .orElse(null),
                hasMoved(arrival) ? changes.read() : null);
    }

    private static BrowserPageInfo traverse(Tab tab, int steps, ObserveField observing, Call call) {
        ObserveField.Changes changes = observing.beginLeaving(call, tab);
        return new Navigator(tab, call.deadline())
                .traverse(steps, url -> NavigableUrls.check(url, call.scope()))
                .map(arrival -> page(tab, arrival, changes, call))
                .orElseGet(() -> new BrowserPageInfo(tab.url(), tab.title(call.deadline()), false, null, null));
    }

    private static BrowserPageInfo page(Tab tab, Navigator.Arrival arrival, ObserveField.Changes changes, Call call) {
        return new BrowserPageInfo(
                arrival.now().url(),
                tab.title(call.deadline()),
                hasMoved(arrival),
                tab.state().question(),
                hasMoved(arrival) ? changes.read() : null);
    }

    private static boolean hasMoved(Navigator.Arrival arrival) {
        return Set.of(Navigator.Outcome.LOADED, Navigator.Outcome.SAME_DOCUMENT).contains(arrival.outcome());
    }
}
