package dev.porthole.agent.page.tabs;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.chromium.cdp.CdpSession;
import dev.porthole.agent.security.egress.ConnectFailures;
import dev.porthole.agent.support.Deadline;
import dev.porthole.common.Problem;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One tab. Work on it runs in order, and never waits on a page that a dialog is holding up. */
public final class Tab {
    /** An element named "title" would stand in for {@code document.title}. */
    private static final String TITLE = "Reflect.get(Document.prototype, 'title', document)";

    /** A page can outlive an agent, so the numbers go on from the time. */
    private static final AtomicLong ACTIONS = new AtomicLong(System.currentTimeMillis() * 1000);

    private final String id;
    private final @Nullable String openerId;
    private final CdpSession session;
    private final CdpSession browser;
    private final PageState state;
    private final Frames frames;
    private final ConnectFailures failures;
    private final TabTraffic traffic = new TabTraffic();
    private final TabRendering drawing;
    private final String contextId;
    private final String profileId;
    private final Semaphore turn = new Semaphore(1, true);
    private volatile @Nullable Thread hasTurn;
    private volatile @Nullable String lane;
    private volatile String title;
    private volatile Consumer<String> authenticator = _ -> {};
    private volatile boolean screened;
    private volatile long action;

    Tab(
            JsonNode target,
            String profileId,
            @Nullable String openerId,
            CdpSession session,
            CdpSession browser,
            ConnectFailures failures,
            Runnable onChange) {
        this.failures = failures;
        this.id = target.path("targetId").asText();
        this.openerId = openerId;
        this.profileId = profileId;
        this.contextId = target.path("browserContextId").asText();
        this.title = target.path("title").asText();
        this.session = session;
        this.browser = browser;
        String url = target.path("url").asText();
        this.state = new PageState(id, url.isEmpty() ? "about:blank" : url, onChange);
        this.frames = new Frames(id, session);
        this.drawing = new TabRendering(browser, id);
        state.follow(session);
    }

    public String id() {
        return id;
    }

    public @Nullable String openerId() {
        return openerId;
    }

    /** Null while it is not known whose the tab is, and for a tab that the agent uses for itself. */
    public @Nullable String lane() {
        return lane;
    }

    public @Nullable ProfileLane profileLane() {
        String now = lane;
        return now == null ? null : new ProfileLane(profileId, now);
    }

    public CdpSession session() {
        return session;
    }

    public PageState state() {
        return state;
    }

    public Frames frames() {
        return frames;
    }

    public CdpSession browser() {
        return browser;
    }

    public String contextId() {
        return contextId;
    }

    TabRendering drawing() {
        return drawing;
    }

    public TabTraffic traffic() {
        return traffic;
    }

    /** What the egress forwarder knows of the browser's network errors. */
    public ConnectFailures failures() {
        return failures;
    }

    public String url() {
        return state.now().url();
    }

    /** As the browser last reported it. It needs no answer from the page, and may lag behind it. */
    public String knownTitle() {
        return title;
    }

    /** The document's title now, or the last known one when the page cannot say. */
    public String title(Deadline deadline) {
        return titles(List.of(this), deadline.atMost(1_000)).getFirst();
    }

    /** The browser announces no title that a script sets. This asks it, not the page, and never waits. */
    public void refreshTitle(Runnable whenChanged) {
        var _ = session.send("Target.getTargetInfo").thenAccept(answer -> {
            String before = title;
            title = answer.path("targetInfo").path("title").asText(before);
            if (!title.equals(before)) {
                whenChanged.run();
            }
        });
    }

    /** Asks all pages at once, so that the stuck ones among them cost one wait in all. */
    public static List<String> titles(List<Tab> tabs, Deadline deadline) {
        List<CompletableFuture<JsonNode>> answers = tabs.stream()
                .map(tab -> tab.session.send("Runtime.evaluate", "expression", TITLE, "silent", true))
                .toList();
        return IntStream.range(0, tabs.size())
                .mapToObj(i -> tabs.get(i).titleFrom(answers.get(i), deadline))
                .toList();
    }

    private String titleFrom(CompletableFuture<JsonNode> answer, Deadline deadline) {
        try {
            requireAlive();
            title = await(answer, deadline, "the title")
                    .path("result")
                    .path("value")
                    .asText(title);
        } catch (Problem busyOrGone) {
            // The last known one stands.
        }
        return title;
    }

    /** Runs the work once all earlier work on this tab has ended. */
    public <T extends @Nullable Object> T inTurn(Deadline deadline, Supplier<T> work) {
        if (Thread.currentThread().equals(hasTurn)) {
            return work.get();
        }
        deadline.acquire(turn, "an earlier request on this tab to end");
        try {
            hasTurn = Thread.currentThread();
            drawing.begin();
            return work.get();
        } finally {
            drawing.end();
            hasTurn = null;
            turn.release();
        }
    }

    public void beginAction() {
        action = ACTIONS.incrementAndGet();
    }

    /** The number of the latest action. Each call tells it to the page, which so knows when the action began. */
    public long action() {
        return action;
    }

    public void requireNoDialog() {
        Dialog dialog = state.now().dialog();
        if (dialog != null) {
            throw new DialogOpen(dialog);
        }
    }

    public void requireAlive() {
        if (state.crashed()) {
            throw PageState.crash();
        }
    }

    /** A command that the page must answer. */
    public JsonNode call(Deadline deadline, String method, @Nullable Object... params) {
        requireAlive();
        return await(
                session.send(method, params),
                deadline,
                "the page to answer " + method + " (a script may be keeping it busy)");
    }

    /** Waits for an answer from this tab or one of its frames, unless a dialog or a crash means that none will come. */
    @SuppressWarnings("FutureReturnValueIgnored")
    public <T> T await(CompletableFuture<T> answer, Deadline deadline, String waitingFor) {
        answer.whenComplete((result, failure) -> state.wake());
        state.await(deadline, moment -> answer.isDone());
        return deadline.await(answer, waitingFor);
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    void catchUp() {
        session.send("Page.getFrameTree").thenAccept(answer -> state.catchUp(answer.path("frameTree")));
    }

    /** Says who gives a site the answer to an {@code auth} dialog. */
    public void authenticateWith(Consumer<String> userAndPassword) {
        authenticator = userAndPassword;
    }

    void authenticate(String userAndPassword) {
        authenticator.accept(userAndPassword);
    }

    /** For the owner of a tab who pauses its requests, and so must be the only one to let them go on. */
    public void screenOwnRequests() {
        screened = true;
    }

    public boolean screensOwnRequests() {
        return screened;
    }

    void assignTo(String newLane) {
        lane = newLane;
    }

    void titled(String newTitle) {
        title = newTitle;
    }
}
