package dev.porthole.agent.page.tabs;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.chromium.cdp.CdpSession;
import dev.porthole.agent.security.egress.ConnectFailures;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.WebUrl;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a tab's main frame is doing, kept current from the browser's events. Requests wait on it. */
public final class PageState {
    /**
     * A moment in the tab's life. Two of them tell what happened in between.
     *
     * @param attempts navigations that the browser has begun
     * @param commits documents that the main frame has had
     * @param moves navigations within a document
     * @param stages the lifecycle events of the newest document, such as {@code load}
     * @param requested whether the page has asked for a navigation that has not ended
     * @param fetching whether the browser is working on a navigation that has not ended
     * @param status the HTTP status of the newest document
     * @param lastAnswer the HTTP status of the newest navigation, even one that left the document in place
     * @param failure the network error, when the newest document is the browser's error page
     */
    public record Moment(
            int attempts,
            int commits,
            int moves,
            Set<String> stages,
            boolean requested,
            boolean fetching,
            String url,
            @Nullable Integer status,
            @Nullable Integer lastAnswer,
            @Nullable String failure,
            @Nullable Dialog dialog,
            int downloads,
            @Nullable Download download,
            int popups,
            @Nullable String popup) {

        public boolean navigating() {
            return requested || fetching;
        }
    }

    /** A download that a tab has begun. */
    public record Download(String guid, String url, String suggestedName) {}

    private final String frameId;
    private final Runnable onChange;
    private final Set<String> stages = new HashSet<>(Set.of("DOMContentLoaded", "load"));
    private final Map<String, Integer> statusByLoader = new HashMap<>();
    private String loaderId = "";
    private String fetchedLoaderId = "";
    private String url;
    private int attempts;
    private int commits;
    private int declinedAt = -1;
    private int moves;
    private int downloads;
    private int popups;
    private boolean requested;
    private boolean fetching;
    private boolean crashed;
    private boolean closed;
    private @Nullable Integer status;
    private @Nullable Integer lastAnswer;
    private @Nullable String lastError;
    private @Nullable String failure;
    private @Nullable Dialog dialog;
    private @Nullable Download download;
    private @Nullable String popup;

    PageState(String frameId, String url, Runnable onChange) {
        this.frameId = frameId;
        this.url = url;
        this.onChange = onChange;
    }

    void follow(CdpSession session) {
        onMainFrame(
                session,
                "Page.frameRequestedNavigation",
                event -> requested |= event.path("disposition").asText().equals("currentTab"));
        onMainFrame(session, "Page.frameStartedNavigating", event -> {
            attempts++;
            fetching = true;
            fetchedLoaderId = event.path("loaderId").asText();
            lastAnswer = null;
            lastError = null;
        });
        onMainFrame(session, "Page.navigatedWithinDocument", event -> {
            moves++;
            url = event.path("url").asText();
            if (!event.path("navigationType").asText().equals("historyApi") || fetchedLoaderId.equals(loaderId)) {
                endNavigation();
            }
        });
        onMainFrame(session, "Page.frameStoppedLoading", event -> {
            // A document whose loading was cut short never fires these, and has got as far as it will.
            stages.addAll(Set.of("DOMContentLoaded", "load"));
            fetching = false;
        });
        onMainFrame(session, "Page.lifecycleEvent", event -> {
            if (event.path("loaderId").asText().equals(loaderId)) {
                stages.add(event.path("name").asText());
            }
        });
        onMainFrame(session, "Network.responseReceived", event -> {
            if (event.path("type").asText().equals("Document")) {
                lastAnswer = event.path("response").path("status").asInt();
                statusByLoader.put(event.path("loaderId").asText(), lastAnswer);
            }
        });
        session.on(
                "Network.loadingFailed",
                event -> update(() -> {
                    if (event.path("requestId").asText().equals(fetchedLoaderId)) {
                        lastError = event.path("errorText").asText();
                        // Any other error is followed by the browser's error page.
                        if (lastError.equals("net::ERR_ABORTED")) {
                            endNavigation();
                        }
                    }
                }));
        session.on("Page.frameNavigated", event -> {
            if (event.path("frame").path("id").asText().equals(frameId)) {
                update(() -> commit(event));
            }
        });
        session.on(
                "Page.javascriptDialogOpening",
                event -> update(() -> dialog = new Dialog(
                        event.path("type").asText(),
                        event.path("message").asText(),
                        event.path("type").asText().equals("prompt")
                                ? event.path("defaultPrompt").asText()
                                : null)));
        session.on(
                "Page.javascriptDialogClosed",
                event -> update(() -> {
                    if (dialog != null
                            && dialog.type().equals("beforeunload")
                            && !event.path("result").asBoolean()) {
                        endNavigation();
                    }
                    dialog = null;
                }));
        session.on(
                "Inspector.targetCrashed",
                event -> update(() -> {
                    crashed = true;
                    dialog = null;
                    endNavigation();
                }));
        session.on("Inspector.targetReloadedAfterCrash", event -> update(() -> crashed = false));
        session.whenEnded(() -> update(() -> closed = true));
    }

    public synchronized Moment now() {
        return new Moment(
                attempts,
                commits,
                moves,
                Set.copyOf(stages),
                requested,
                fetching,
                url,
                status,
                lastAnswer,
                failure,
                dialog,
                downloads,
                download,
                popups,
                popup);
    }

    /** What a caller or a person can answer. */
    public synchronized @Nullable Dialog question() {
        boolean asks =
                dialog == null && ConnectFailures.SIGN_IN_WANTED.equals(failure) && !fetching && declinedAt != commits;
        return asks ? new Dialog("auth", WebUrl.originOf(url) + " asks for a user name and a password.", null) : dialog;
    }

    /** The error page stays. */
    void declineAuthentication() {
        update(() -> declinedAt = commits);
    }

    public synchronized boolean crashed() {
        return crashed;
    }

    public synchronized boolean closed() {
        return closed;
    }

    /** Waits for a condition; false at the deadline. A dialog, a crash or the tab's closing ends the wait by throwing. */
    public synchronized boolean await(Deadline deadline, Predicate<Moment> condition) {
        boolean crashedBefore = crashed;
        return deadline.waitOn(this, () -> {
            if (condition.test(now())) {
                return true;
            }
            if (closed) {
                throw ProblemKind.NOT_FOUND.because(
                        "The tab was closed, or the browser stopped, before the request was done.");
            }
            if (crashed && !crashedBefore) {
                throw crash();
            }
            if (dialog != null) {
                throw new DialogOpen(dialog);
            }
            return false;
        });
    }

    static Problem crash() {
        return ProblemKind.CDP_ERROR.because(
                "The tab has crashed, most often for lack of memory. Navigate, reload or close it.");
    }

    synchronized void wake() {
        notifyAll();
    }

    /** The page asked for a navigation that the browser never began. */
    synchronized void forgetRequest() {
        requested = false;
    }

    /** For a tab that was running before the agent heard of it, whose first page may have come unseen. */
    void catchUp(JsonNode frameTree) {
        JsonNode frame = frameTree.path("frame");
        update(() -> {
            if (commits == 0 && NavigableUrls.isWeb(frame.path("url").asText())) {
                loaderId = frame.path("loaderId").asText();
                url = frame.path("url").asText() + frame.path("urlFragment").asText("");
            }
        });
    }

    void downloadBegan(Download began) {
        update(() -> {
            downloads++;
            download = began;
        });
    }

    void popupOpened(String tabId) {
        update(() -> {
            popups++;
            popup = tabId;
        });
    }

    private void commit(JsonNode event) {
        JsonNode frame = event.path("frame");
        commits++;
        loaderId = frame.path("loaderId").asText();
        url = frame.has("unreachableUrl")
                ? frame.path("unreachableUrl").asText()
                : frame.path("url").asText() + frame.path("urlFragment").asText("");
        status = statusByLoader.get(loaderId);
        statusByLoader.keySet().removeIf(loader -> !loader.equals(fetchedLoaderId));
        // An error status with an empty body also shows the error page, but the server did answer.
        boolean unanswered = status == null || ConnectFailures.SIGN_IN_WANTED.equals(lastError);
        failure = frame.has("unreachableUrl") && unanswered ? requireNonNullElse(lastError, "net::ERR_FAILED") : null;
        stages.clear();
        if (event.path("type").asText().equals("BackForwardCacheRestore")) {
            stages.addAll(Set.of("DOMContentLoaded", "load", "networkIdle"));
        }
        crashed = false;
        endNavigation();
    }

    private void endNavigation() {
        requested = false;
        fetching = false;
    }

    private void onMainFrame(CdpSession session, String event, Consumer<JsonNode> change) {
        session.on(event, params -> {
            if (params.path("frameId").asText().equals(frameId)) {
                update(() -> change.accept(params));
            }
        });
    }

    private void update(Runnable change) {
        boolean visible;
        synchronized (this) {
            String urlBefore = url;
            Dialog dialogBefore = question();
            change.run();
            notifyAll();
            visible = !url.equals(urlBefore) || !Objects.equals(question(), dialogBefore);
        }
        if (visible) {
            onChange.run();
        }
    }
}
