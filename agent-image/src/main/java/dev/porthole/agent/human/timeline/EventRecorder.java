package dev.porthole.agent.human.timeline;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.chromium.cdp.CdpSession;
import dev.porthole.agent.human.handoff.Handoff;
import dev.porthole.agent.human.handoff.Handoffs;
import dev.porthole.agent.page.files.Downloads;
import dev.porthole.agent.page.files.StoredFile;
import dev.porthole.agent.page.logs.NetworkLog;
import dev.porthole.agent.page.tabs.PageListener;
import dev.porthole.agent.page.tabs.Pages;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.security.Caller;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.time.Duration;
import java.time.Instant;
import java.util.function.BiConsumer;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;

/** Puts into the timeline what is no operation: navigations, downloads, denials, connections and hand-offs. */
public final class EventRecorder implements PageListener, Downloads.Listener, NetworkLog.Listener {
    /** How long a CDP client counts as driving. */
    private static final Duration AFTER_COMMAND = Duration.ofSeconds(5);

    /** A page can navigate, or be denied, without end. */
    private static final class Allowance {
        private static final int MOST_IN_A_SECOND = 20;
        private long second;
        private int inThatSecond;

        synchronized boolean take() {
            long now = Instant.now().getEpochSecond();
            inThatSecond = now == second ? inThatSecond + 1 : 1;
            second = now;
            return inThatSecond <= MOST_IN_A_SECOND;
        }
    }

    private final Timeline timeline;
    private final Drivers drivers;

    private final Pages pages;

    private volatile BiConsumer<Handoff, String> afterHandoff = (_, _) -> {};
    private volatile ObjLongConsumer<StoredFile> afterDownload = (_, _) -> {};
    private final Allowance loads = new Allowance();
    private final Allowance moves = new Allowance();
    private final Allowance failures = new Allowance();
    private String lastDenied = "";

    public EventRecorder(Timeline timeline, Drivers drivers, Handoffs handoffs, Pages pages) {
        this.timeline = timeline;
        this.drivers = drivers;

        this.pages = pages;
        handoffs.whenBegunOrEnded(this::handoffChanged);
    }

    /** The listener gets each hand-off that has begun or ended, and by whom. */
    public void afterHandoff(BiConsumer<Handoff, String> listener) {
        afterHandoff = listener;
    }

    /** The listener gets each finished download, and the number of its entry. */
    public void afterDownload(ObjLongConsumer<StoredFile> listener) {
        afterDownload = listener;
    }

    @Override
    public void sessionAttached(Tab tab, CdpSession session) {
        session.on("Page.frameNavigated", event -> {
            JsonNode frame = event.path("frame");
            boolean failed = frame.has("unreachableUrl");
            navigated(
                    tab,
                    frame.path("id"),
                    frame.path(failed ? "unreachableUrl" : "url").asText(),
                    failed ? ProblemKind.NAVIGATION_FAILED.slug() : Entry.OK,
                    loads);
        });
        session.on(
                "Page.navigatedWithinDocument",
                event -> navigated(tab, event.path("frameId"), event.path("url").asText(), Entry.OK, moves));
    }

    public void connected(Caller caller, String route) {
        timeline.add(Happening.of(
                Entry.Kind.CONNECT,
                Drivers.nameOf(caller),
                requireNonNullElse(caller.grant().lane(), ""),
                Json.object()
                        .put("route", route)
                        .put("scope", Json.nameOf(caller.grant().scope())),
                Entry.OK,
                ""));
    }

    /** Gives what to run when the socket has closed. */
    public Runnable drives(Caller caller, Drivers.Way way, Supplier<Instant> lastHeard) {
        String name = Drivers.nameOf(caller);
        return way == Drivers.Way.CDP
                ? drivers.begin(
                        name,
                        way,
                        null,
                        () -> lastHeard.get().plus(AFTER_COMMAND).isAfter(Instant.now()))
                : drivers.begin(name, way, caller.grant().lane());
    }

    @Override
    public void downloaded(StoredFile file) {
        JsonNode args = Json.object().put("name", file.name()).put("sizeBytes", file.sizeBytes());
        afterDownload.accept(
                file,
                timeline.add(Happening.of(
                        Entry.Kind.DOWNLOAD,
                        drivers.of(file.lane()),
                        file.lane(),
                        args,
                        Entry.OK,
                        urlOf(file.lane()))));
    }

    @Override
    public void downloadFailed(String lane, String name, Problem why) {
        if (failures.take()) {
            timeline.add(Happening.of(
                            Entry.Kind.DOWNLOAD,
                            drivers.of(lane),
                            lane,
                            Json.object().put("name", name),
                            why.kind().slug(),
                            urlOf(lane))
                    .because(why.detail()));
        }
    }

    @Override
    public synchronized void requestFailed(String lane, String url, String error) {
        String denial = lane + " " + error;
        if (error.startsWith(ProblemKind.EGRESS_DENIED.slug()) && !denial.equals(lastDenied) && failures.take()) {
            lastDenied = denial;
            timeline.add(Happening.of(
                            Entry.Kind.EGRESS_DENIED,
                            drivers.of(lane),
                            lane,
                            null,
                            ProblemKind.EGRESS_DENIED.slug(),
                            url)
                    .because(error));
        }
    }

    private void navigated(Tab tab, JsonNode frameId, String url, String outcome, Allowance allowance) {
        String lane = tab.lane();
        if (lane != null && frameId.asText().equals(tab.id()) && !url.equals("about:blank") && allowance.take()) {
            timeline.add(Happening.of(Entry.Kind.NAVIGATION, drivers.of(lane), lane, null, outcome, url));
            synchronized (this) {
                lastDenied = "";
            }
        }
    }

    private void handoffChanged(Handoff handoff) {
        JsonNode args = Json.object().put("id", handoff.id()).put("instruction", handoff.instruction());
        timeline.add(Happening.of(
                Entry.Kind.HANDOFF,
                Drivers.current(),
                handoff.lane(),
                args,
                Json.nameOf(handoff.state()),
                urlOf(handoff.lane())));
        afterHandoff.accept(handoff, Drivers.current());
    }

    private String urlOf(String lane) {
        return pages.peek(lane).map(Tab::url).orElse("");
    }
}
