package dev.porthole.agent.api.operations;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.porthole.agent.api.Call;
import dev.porthole.agent.api.Operation;
import dev.porthole.agent.chromium.Browser;
import dev.porthole.agent.chromium.Browsers;
import dev.porthole.agent.chromium.Launch;
import dev.porthole.agent.chromium.Supervisor;
import dev.porthole.agent.chromium.install.ChromiumFinder;
import dev.porthole.agent.human.handoff.Handoffs;
import dev.porthole.agent.human.neko.Neko;
import dev.porthole.agent.human.recording.Recordings;
import dev.porthole.agent.logins.Logins;
import dev.porthole.agent.page.tabs.NavigableUrls;
import dev.porthole.agent.page.tabs.Navigator;
import dev.porthole.agent.page.tabs.Pages;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.support.schema.Doc;
import dev.porthole.agent.support.schema.Range;
import dev.porthole.common.Problem;
import dev.porthole.protocol.BrowserState;
import dev.porthole.protocol.Scope;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Starting and stopping the browser. */
public record LifecycleApi(
        Supervisor supervisor,
        Browsers browsers,
        Pages pages,
        Handoffs handoffs,
        Neko neko,
        Recordings recordings,
        Logins logins) {
    record BrowserStartRequest(
            @Doc("The viewport's width in CSS pixels.") @Range(min = 320, max = 7680) @Nullable
            Integer width,

            @Doc("The viewport's height in CSS pixels.") @Range(min = 240, max = 4320) @Nullable
            Integer height,

            @Doc("96 is one device pixel for each CSS pixel.") @Range(min = 48, max = 384) @Nullable
            Integer dpi,

            @Doc("The first page.") @Nullable String url,
            @Doc("True runs it with no display.") @Nullable Boolean headless,

            @Doc("The context whose profile to open. Default: 'default'.") @Nullable
            String contextId,

            @Doc("True runs Neko, which gives the live view WebRTC video.") @Nullable
            Boolean streaming) {}

    record BrowserResolution(int width, int height, int dpi) {}

    record BrowserProcessInfo(String name, long pid, boolean running) {}

    @JsonInclude(JsonInclude.Include.ALWAYS)
    record BrowserStatusResponse(
            BrowserState state,

            @Doc("The X display; null when headless.") @Nullable
            String display,

            @Nullable BrowserResolution resolution,
            @Nullable Instant startedAt,

            @Doc("The CDP socket with the caller's token; only for scope full.") @Nullable
            String cdpUrl,

            @Doc("The page that the lane is on; null for an agent token while a person has the lane.") @Nullable
            String url,

            @Nullable String browserVersion,

            @Doc("Whether Chromium's sandbox is on, as the kernel has it; null where that cannot be told.") @Nullable
            Boolean sandboxed,

            @Nullable String contextId,
            List<String> missingDependencies,
            @Nullable String installCommand,
            List<BrowserProcessInfo> processes,

            @Doc("Why the browser last failed, with its last error lines.") @Nullable
            String lastError,

            @Doc("Why logins are not saved or restored in full; only for scope full.") @Nullable
            String loginError,

            @Doc("Whether a hand-off is waiting for a person.")
            boolean humanNeeded) {}

    record BrowserStopResponse(BrowserState state) {}

    public List<Operation<?, ?>> operations() {
        return List.of(
                Operation.post("/start", BrowserStartRequest.class, BrowserStatusResponse.class)
                        .named("startBrowser", "Start the browser, and wait until it answers.")
                        .onAgent(this::start),
                Operation.post("/stop", Operation.Nothing.class, BrowserStopResponse.class)
                        .named("stopBrowser", "Stop the browser in order. It stays stopped until it is started again.")
                        .onAgent((call, nothing) -> {
                            supervisor.stop();
                            return new BrowserStopResponse(BrowserState.INACTIVE);
                        }),
                Operation.get("/status", Operation.Nothing.class, BrowserStatusResponse.class)
                        .named("getBrowserStatus", "Whether the browser runs, and why not. It never waits for a page.")
                        .alsoFor(Scope.AGENT, Scope.CONTROL, Scope.VIEW)
                        .evenDuringHandoff()
                        .onLane((call, nothing) -> status(call)));
    }

    private BrowserStatusResponse start(Call call, BrowserStartRequest request) {
        String url = request.url == null ? null : NavigableUrls.check(request.url, call.scope());
        Launch launch = supervisor
                .defaults()
                .with(request.width, request.height, request.dpi, request.headless, request.contextId)
                .withStreaming(request.streaming);
        neko.check(launch);
        supervisor.start(launch);
        if (url != null) {
            Tab tab = call.tab();
            try {
                tab.inTurn(
                        call.deadline(),
                        () -> new Navigator(tab, call.deadline()).navigate(url, Navigator.WaitUntil.DOMCONTENTLOADED));
            } catch (Problem problem) {
                throw problem.kind()
                        .because("The browser is running, but its first page is not there. " + problem.detail());
            }
        }
        return status(call);
    }

    private BrowserStatusResponse status(Call call) {
        Supervisor.Status status = browsers.status(call.caller().profile());
        Optional<Supervisor.Running> running = Optional.ofNullable(status.running());
        Optional<Browser> browser = running.map(Supervisor.Running::browser);
        Optional<Launch> launch = browser.map(Browser::launch);
        List<String> missing = running.isPresent() ? List.of() : browsers.missing();
        boolean servesCdp = browser.filter(it -> it.profileId().isEmpty()).isPresent();
        return new BrowserStatusResponse(
                status.state(),
                browser.map(Browser::display).orElse(null),
                launch.map(it -> new BrowserResolution(it.width(), it.height(), it.dpi()))
                        .orElse(null),
                running.map(Supervisor.Running::startedAt).orElse(null),
                servesCdp && call.scope() == Scope.FULL ? call.caller().cdpUrl() : null,
                pages.active().stream()
                        .filter(tabs -> browser.map(Browser::profileId).equals(Optional.of(tabs.profileId())))
                        .findFirst()
                        .filter(tabs -> !call.caller().isModel()
                                || handoffs.pending(call.lane()).isEmpty())
                        .flatMap(tabs -> tabs.peek(call.lane()))
                        .map(Tab::url)
                        .orElse(null),
                running.map(Supervisor.Running::version).orElse(null),
                browser.map(Browser::sandboxed).orElse(null),
                launch.map(Launch::contextId).orElse(null),
                missing,
                missing.isEmpty() ? null : ChromiumFinder.INSTALL_COMMAND,
                Stream.concat(
                                browser.stream().flatMap(it -> it.processes().stream()),
                                Stream.of(neko.process(), recordings.process()).flatMap(Optional::stream))
                        .map(it -> new BrowserProcessInfo(it.name(), it.pid(), it.running()))
                        .toList(),
                status.lastError(),
                call.scope() == Scope.FULL ? logins.error() : null,
                handoffs.pending().stream().anyMatch(handoff -> call.concerns(handoff.lane())));
    }
}
