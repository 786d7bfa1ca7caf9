package dev.porthole.agent.page.tabs;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.chromium.cdp.CdpException;
import dev.porthole.agent.security.egress.ConnectFailure;
import dev.porthole.agent.security.egress.ConnectFailures;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sends a tab somewhere, and waits until it is there. */
public record Navigator(Tab tab, Deadline deadline) {
    /** How long the browser gets to take up what a page has asked of it. It drops some requests without a word. */
    public static final long TAKE_UP_MILLIS = 1_000;

    public enum WaitUntil {
        LOAD("load"),
        DOMCONTENTLOADED("DOMContentLoaded"),
        NETWORKIDLE("networkIdle");

        private final String stage;

        WaitUntil(String stage) {
            this.stage = stage;
        }
    }

    public enum Outcome {
        LOADED,
        @JsonProperty("same-document")
        SAME_DOCUMENT,
        DOWNLOAD,
        @JsonProperty("no-content")
        NO_CONTENT,
        DIALOG
    }

    /** @param now the tab when the navigation had ended */
    public record Arrival(Outcome outcome, PageState.Moment now) {
        public @Nullable Integer status() {
            return outcome == Outcome.NO_CONTENT || outcome == Outcome.DOWNLOAD ? now.lastAnswer() : now.status();
        }
    }

    public Arrival navigate(String url, WaitUntil until) {
        Optional<ConnectFailure> refusal = tab.failures().ofScheme(url);
        if (refusal.isPresent()) {
            throw ProblemKind.EGRESS_DENIED.because(
                    "Could not open " + url + ": " + refusal.get().words() + ".");
        }
        PageState.Moment before = tab.state().now();
        int appLinks = tab.traffic().appLinks().count();
        try {
            JsonNode begun = begin(url);
            String error = begun.path("errorText").asText();
            if (begun.path("isDownload").asBoolean()) {
                tab.state().await(deadline.atMost(TAKE_UP_MILLIS), now -> now.downloads() > before.downloads());
                return arrived(Outcome.DOWNLOAD);
            }
            if (error.equals("net::ERR_ABORTED")) {
                if (tab.traffic().appLinks().count() > appLinks) {
                    throw ProblemKind.NAVIGATION_FAILED.because("Could not open "
                            + tab.traffic().appLinks().last() + ": it is for another program, and not for a browser.");
                }
                return aborted(url, before, until);
            }
            if (!begun.has("loaderId") && error.isEmpty()) {
                tab.state().await(deadline.atMost(TAKE_UP_MILLIS), now -> now.moves() > before.moves());
                return arrived(Outcome.SAME_DOCUMENT);
            }
            if (!tab.state().await(deadline, now -> now.commits() > before.commits())) {
                throw deadline.timeout("the page to replace the old one, which a script may be keeping busy");
            }
            if (error.equals(ConnectFailures.SIGN_IN_WANTED)) {
                return loaded(until);
            }
            if (!error.isEmpty() && !error.equals("net::ERR_HTTP_RESPONSE_CODE_FAILURE")) {
                PageState.Moment now = tab.state().now();
                throw failed(url, now.failure() == null ? url : now.url(), error);
            }
            return loaded(until);
        } catch (DialogOpen opened) {
            return arrived(Outcome.DIALOG);
        }
    }

    /**
     * Goes back or forward. Empty when the history ends there.
     *
     * @param allowed throws for a URL that the caller may not open
     */
    public Optional<Arrival> traverse(int steps, Consumer<String> allowed) {
        JsonNode history = history();
        JsonNode entry =
                history.path("entries").path(history.path("currentIndex").asInt() + steps);
        if (entry.isMissingNode()) {
            return Optional.empty();
        }
        String url = entry.path("url").asText();
        allowed.accept(url);
        // An entry with the same URL may be a step of an inner frame, of which the main frame hears nothing.
        return Optional.of(follow(url.equals(tab.url()), "Page.navigateToHistoryEntry", "entryId", entry.path("id")));
    }

    public Arrival reload(boolean ignoreCache) {
        return follow(false, "Page.reload", "ignoreCache", ignoreCache);
    }

    /** Throws if the egress rules are why the tab shows the browser's error page. */
    public void requireAllowed(String preamble) {
        PageState.Moment now = tab.state().now();
        Problem problem = now.failure() == null ? null : failed(now.url(), now.url(), now.failure());
        if (problem != null && problem.kind() == ProblemKind.EGRESS_DENIED) {
            throw problem.kind().because(preamble + " " + problem.detail());
        }
    }

    /** Answers the open dialog, and lets the page carry on. Gives the next dialog, if that opens one. */
    public Optional<Dialog> answerDialog(boolean accept, @Nullable String text) {
        Problem none =
                ProblemKind.NOT_FOUND.because("This tab has no open dialog. Another client may have answered it.");
        Dialog open = tab.state().question();
        if (open == null) {
            throw none;
        }
        if (tab.state().now().dialog() == null) {
            return authenticate(accept, text);
        }
        try {
            tab.session()
                    .call(
                            deadline,
                            "Page.handleJavaScriptDialog",
                            "accept",
                            accept,
                            "promptText",
                            text == null ? open.defaultText() : text);
        } catch (CdpException e) {
            throw e.reason().contains("No dialog") ? none : e;
        }
        try {
            tab.call(deadline.atMost(TAKE_UP_MILLIS), "Runtime.evaluate", "expression", "0");
        } catch (Problem busyOrGone) {
            // The answer was given, whatever the page does with it.
        }
        try {
            settle(WaitUntil.DOMCONTENTLOADED);
        } catch (Problem heldUpOrGone) {
            // The same goes for the page that follows.
        }
        return Optional.ofNullable(tab.state().now().dialog());
    }

    private Optional<Dialog> authenticate(boolean accept, @Nullable String text) {
        if (!accept) {
            tab.state().declineAuthentication();
        } else if (text == null || !text.contains(":")) {
            throw ProblemKind.INVALID_REQUEST.because("For an auth dialog, field 'text' must be USER:PASSWORD.");
        } else {
            tab.authenticate(text);
            reload(false);
        }
        return Optional.ofNullable(tab.state().question());
    }

    /** Waits until no navigation is under way and the newest document has reached the stage. */
    public PageState.Moment settle(WaitUntil until) {
        while (true) {
            if (!tab.state()
                    .await(
                            deadline,
                            now -> !now.fetching()
                                    && (now.requested() || now.stages().contains(until.stage)))) {
                throw deadline.timeout(stageReport(until));
            }
            if (!tab.state().now().requested()) {
                return tab.state().now();
            }
            if (!tab.state().await(deadline.atMost(TAKE_UP_MILLIS), now -> now.fetching() || !now.requested())) {
                tab.state().forgetRequest();
            }
        }
    }

    /** The browser refuses to say while one document is taking another's place. */
    private JsonNode history() {
        while (true) {
            try {
                return tab.await(tab.session().send("Page.getNavigationHistory"), deadline, "the tab's history");
            } catch (CdpException e) {
                if (!e.reason().contains("active page") || deadline.passed()) {
                    throw e;
                }
                deadline.pause(20);
            }
        }
    }

    /** Runs a command that begins a navigation, but does not say how it went. */
    private Arrival follow(boolean maybeUnseen, String method, Object... params) {
        PageState.Moment before = tab.state().now();
        try {
            tab.await(tab.session().send(method, params), deadline, "the navigation to begin");
            boolean begun = tab.state()
                    .await(
                            maybeUnseen ? deadline.atMost(TAKE_UP_MILLIS) : deadline,
                            now -> now.attempts() > before.attempts() || now.moves() > before.moves());
            if (!begun && !maybeUnseen) {
                throw deadline.timeout("the navigation to begin (a script may be keeping the page busy)");
            }
            if (!tab.state().await(deadline, now -> !now.fetching() || now.commits() > before.commits())) {
                tab.session().tell("Page.stopLoading");
                throw deadline.timeout("the server to answer");
            }
            PageState.Moment now = tab.state().now();
            if (now.commits() > before.commits()) {
                return loaded(WaitUntil.LOAD);
            }
            if (!begun || now.moves() > before.moves()) {
                return arrived(Outcome.SAME_DOCUMENT);
            }
            return stayed(before);
        } catch (DialogOpen opened) {
            return arrived(Outcome.DIALOG);
        }
    }

    /** The navigation has ended without a new document. What it brought may be told a moment later. */
    private Arrival stayed(PageState.Moment before) {
        tab.state()
                .await(
                        deadline.atMost(TAKE_UP_MILLIS),
                        now -> now.downloads() > before.downloads()
                                || now.moves() > before.moves()
                                || now.commits() > before.commits());
        PageState.Moment now = tab.state().now();
        if (now.downloads() > before.downloads()) {
            return arrived(Outcome.DOWNLOAD);
        }
        return now.moves() > before.moves()
                ? arrived(Outcome.SAME_DOCUMENT)
                : aborted(now.url(), before, WaitUntil.LOAD);
    }

    private JsonNode begin(String url) {
        try {
            return tab.await(tab.session().send("Page.navigate", "url", url), deadline, "the server to answer");
        } catch (CdpException e) {
            throw e.reason().contains("invalid URL")
                    ? ProblemKind.INVALID_REQUEST.because("Field 'url' is not a valid URL.")
                    : e;
        } catch (Problem e) {
            if (e.kind() == ProblemKind.TIMEOUT) {
                // Until the navigation ends, the browser holds back every command for the page.
                tab.session().tell("Page.stopLoading");
            }
            throw e;
        }
    }

    private Arrival aborted(String url, PageState.Moment before, WaitUntil until) {
        Integer answer = tab.state().now().lastAnswer();
        if (answer != null && (answer == 204 || answer == 205)) {
            return arrived(Outcome.NO_CONTENT);
        }
        // Another navigation took its place, or the browser handles the scheme outside the tab.
        if (settle(until).commits() > before.commits()) {
            return loaded(until);
        }
        throw failed(url, url, "net::ERR_ABORTED");
    }

    private Arrival loaded(WaitUntil until) {
        PageState.Moment now = settle(until);
        if (ConnectFailures.SIGN_IN_WANTED.equals(now.failure())) {
            return new Arrival(Outcome.DIALOG, now);
        }
        if (now.failure() != null) {
            throw failed(now.url(), now.url(), now.failure());
        }
        return new Arrival(Outcome.LOADED, now);
    }

    private Arrival arrived(Outcome outcome) {
        return new Arrival(outcome, tab.state().now());
    }

    private String stageReport(WaitUntil until) {
        PageState.Moment now = tab.state().now();
        if (now.fetching()) {
            return "the server to answer a navigation that the page began";
        }
        String reached = Stream.of("load", "DOMContentLoaded")
                .filter(now.stages()::contains)
                .findFirst()
                .orElse("only its first bytes");
        return "'" + Json.nameOf(until) + "'; the page has reached " + reached + ", and can be used as it is";
    }

    /** @param reached where redirects had led when it failed */
    private Problem failed(String url, String reached, String error) {
        Optional<ConnectFailure> cause = tab.failures().behind(reached, error);
        return (cause.map(ConnectFailure::rule).isPresent() ? ProblemKind.EGRESS_DENIED : ProblemKind.NAVIGATION_FAILED)
                .because("Could not open " + url + ": " + tab.failures().explainWithCure(reached, error) + ".");
    }
}
