package dev.porthole.agent.api.operations;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.porthole.agent.api.Call;
import dev.porthole.agent.api.Operation;
import dev.porthole.agent.page.dom.Locator;
import dev.porthole.agent.page.read.Snapshots;
import dev.porthole.agent.page.read.Waits;
import dev.porthole.agent.page.tabs.NavigableUrls;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.security.mask.Mask;
import dev.porthole.agent.support.schema.Doc;
import dev.porthole.agent.support.schema.LongText;
import dev.porthole.agent.support.schema.Range;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.Scope;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Seeing what is on a page, and waiting for it. */
public record SnapshotApi() {
    record BrowserSnapshotRequest(
            @Doc("Only alerts, and what can be clicked, typed in, dragged or scrolled.") @Nullable
            Boolean interactive,

            @JsonUnwrapped @Nullable Locator element,

            @Doc("Only the lines that hold this text, in any case, with their ancestors and their row.") @Nullable
            String query,

            @JsonUnwrapped LongText part) {}

    record BrowserSnapshotResponse(
            String snapshot,
            String url,
            String title,
            @Doc("Why the snapshot is empty.") @Nullable String note,
            @JsonUnwrapped LongText.Rest rest) {}

    record BrowserWaitRequest(
            @Doc("A CSS selector, through shadow roots and frames.") @Range(min = 1, max = 10_000) @Nullable
            String selector,

            @Doc("Text on the page, or in the selector's element, in any case.") @Range(min = 1, max = 10_000) @Nullable
            String text,

            @Doc("Text in the tab's URL. A * stands for any text.") @Range(min = 1, max = 10_000) @Nullable
            String url,

            @Doc(value = "What to wait for. Default: visible.", obvious = true)
            Waits.@Nullable State state,

            @Doc("Milliseconds to wait, in place of a condition.") @Range(max = 600_000) @Nullable
            Integer ms) {
        BrowserWaitRequest {
            if ((selector == null && text == null && url == null) == (ms == null)) {
                throw ProblemKind.INVALID_REQUEST.because(
                        "Give at least one of the fields 'selector', 'text' and 'url', or else 'ms'.");
            }
        }
    }

    record BrowserWaitResponse(
            @Doc("False when the timeout came first.") boolean found) {}

    public List<Operation<?, ?>> operations() {
        return List.of(
                Operation.get("/snapshot", BrowserSnapshotRequest.class, BrowserSnapshotResponse.class)
                        .named(
                                "getBrowserSnapshot",
                                "Read the page, frames included, as an indented outline. Whatever can be used has a ref, such as e12, by which the actions take it. Give ref, name or selector to read only that part.")
                        .asTool("browser_snapshot")
                        .alsoFor(Scope.AGENT)
                        .onTab(SnapshotApi::snapshot),
                Operation.post("/wait", BrowserWaitRequest.class, BrowserWaitResponse.class)
                        .named(
                                "browserWait",
                                "Wait until an element or a text appears or goes, or the URL matches. Actions wait for their own navigation, so use this for what a page loads later.")
                        .asTool("browser_wait")
                        .alsoFor(Scope.AGENT)
                        .onTab(SnapshotApi::await));
    }

    private static BrowserWaitResponse await(Tab tab, BrowserWaitRequest request, Call call) {
        if (request.ms == null) {
            return new BrowserWaitResponse(new Waits(
                            call.dom(tab),
                            request.selector,
                            request.text,
                            url -> NavigableUrls.matches(Mask.current().apply(url), request.url),
                            requireNonNullElse(request.state, Waits.State.VISIBLE))
                    .await());
        }
        if (request.ms > call.deadline().remainingMillis()) {
            throw ProblemKind.INVALID_REQUEST.because(
                    "Field 'ms' is more than the request has left of its 'timeout'. Raise 'timeout', or lower 'ms'.");
        }
        call.deadline().pause(request.ms);
        return new BrowserWaitResponse(true);
    }

    private static BrowserSnapshotResponse snapshot(Tab tab, BrowserSnapshotRequest request, Call call) {
        Snapshots snapshots = new Snapshots(call.dom(tab), Boolean.TRUE.equals(request.interactive));
        String whole = Mask.current().apply(snapshots.take(request.element));
        String asked = request.query == null ? whole : Snapshots.matching(whole, request.query);
        String note = null;
        if (whole.isEmpty()) {
            note = request.element == null
                    ? snapshots.whyEmpty()
                    : "The element is hidden, or shows nothing of the kind.";
        } else if (asked.isEmpty()) {
            note = "No line holds the query's text.";
        }
        LongText.Part part = request.part.cut(asked);
        return new BrowserSnapshotResponse(part.text(), tab.url(), tab.title(call.deadline()), note, part.rest());
    }
}
