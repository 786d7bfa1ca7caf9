package dev.porthole.agent.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.porthole.agent.api.Operation;
import dev.porthole.agent.api.Registry;
import dev.porthole.agent.api.StepRecorder;
import dev.porthole.agent.api.http.CallerResolver;
import dev.porthole.agent.api.http.CdpRoute;
import dev.porthole.agent.api.http.CommandRoutes;
import dev.porthole.agent.api.http.Commands;
import dev.porthole.agent.api.http.DiscoveryRoutes;
import dev.porthole.agent.api.http.McpRoutes;
import dev.porthole.agent.api.http.NekoRoute;
import dev.porthole.agent.api.http.OpenApiRoutes;
import dev.porthole.agent.api.http.OperationRoutes;
import dev.porthole.agent.api.http.OperatorRoutes;
import dev.porthole.agent.api.http.OwnChromeRefusals;
import dev.porthole.agent.api.http.PageRoutes;
import dev.porthole.agent.api.http.ProbeRoutes;
import dev.porthole.agent.api.http.Routes;
import dev.porthole.agent.api.http.Server;
import dev.porthole.agent.api.http.Sockets;
import dev.porthole.agent.api.http.StreamRoute;
import dev.porthole.agent.api.mcp.Mcp;
import dev.porthole.agent.api.mcp.Tool;
import dev.porthole.agent.api.operations.ActionApi;
import dev.porthole.agent.api.operations.BatchApi;
import dev.porthole.agent.api.operations.CaptureApi;
import dev.porthole.agent.api.operations.ComputerApi;
import dev.porthole.agent.api.operations.ContextsApi;
import dev.porthole.agent.api.operations.CookiesApi;
import dev.porthole.agent.api.operations.CrawlApi;
import dev.porthole.agent.api.operations.FilesApi;
import dev.porthole.agent.api.operations.HandoffsApi;
import dev.porthole.agent.api.operations.LifecycleApi;
import dev.porthole.agent.api.operations.LogsApi;
import dev.porthole.agent.api.operations.NavigationApi;
import dev.porthole.agent.api.operations.ProfilesApi;
import dev.porthole.agent.api.operations.ReadingApi;
import dev.porthole.agent.api.operations.RecordingsApi;
import dev.porthole.agent.api.operations.ScriptApi;
import dev.porthole.agent.api.operations.SignInApi;
import dev.porthole.agent.api.operations.SnapshotApi;
import dev.porthole.agent.api.operations.StorageStateApi;
import dev.porthole.agent.api.operations.TabsApi;
import dev.porthole.agent.api.operations.TimelineApi;
import dev.porthole.agent.api.operations.TokensApi;
import dev.porthole.agent.chromium.BrowserSource;
import dev.porthole.agent.chromium.Browsers;
import dev.porthole.agent.chromium.ContextFolders;
import dev.porthole.agent.chromium.Contexts;
import dev.porthole.agent.chromium.ExternalBrowser;
import dev.porthole.agent.chromium.LocalChromium;
import dev.porthole.agent.chromium.Supervisor;
import dev.porthole.agent.human.handoff.Handoff;
import dev.porthole.agent.human.handoff.Handoffs;
import dev.porthole.agent.human.handoff.SecretWatch;
import dev.porthole.agent.human.neko.Neko;
import dev.porthole.agent.human.recording.Recordings;
import dev.porthole.agent.human.timeline.Drivers;
import dev.porthole.agent.human.timeline.EventRecorder;
import dev.porthole.agent.human.timeline.Timeline;
import dev.porthole.agent.human.view.ControlScript;
import dev.porthole.agent.human.view.LaneWatcher;
import dev.porthole.agent.human.view.LiveView;
import dev.porthole.agent.human.view.LostPages;
import dev.porthole.agent.human.view.Screencasts;
import dev.porthole.agent.logins.LoginLoan;
import dev.porthole.agent.logins.Logins;
import dev.porthole.agent.logins.signin.Credentials;
import dev.porthole.agent.logins.signin.HttpSignIns;
import dev.porthole.agent.logins.signin.SignInTurns;
import dev.porthole.agent.logins.signin.SignIns;
import dev.porthole.agent.page.computer.Computer;
import dev.porthole.agent.page.files.Attachments;
import dev.porthole.agent.page.files.Downloads;
import dev.porthole.agent.page.files.FileStore;
import dev.porthole.agent.page.files.ShownPdfs;
import dev.porthole.agent.page.files.UnfetchedFiles;
import dev.porthole.agent.page.input.Actions;
import dev.porthole.agent.page.logs.ConsoleLog;
import dev.porthole.agent.page.logs.NetworkLog;
import dev.porthole.agent.page.read.FileText;
import dev.porthole.agent.page.tabs.Pages;
import dev.porthole.agent.pod.ArchivedFiles;
import dev.porthole.agent.pod.AssignmentWarmUp;
import dev.porthole.agent.pod.Assignments;
import dev.porthole.agent.pod.ContextChecks;
import dev.porthole.agent.pod.FirstPage;
import dev.porthole.agent.pod.HandoffNotices;
import dev.porthole.agent.pod.Outbox;
import dev.porthole.agent.pod.StateReporter;
import dev.porthole.agent.security.Access;
import dev.porthole.agent.security.egress.ConnectFailures;
import dev.porthole.agent.security.egress.Forwarder;
import dev.porthole.agent.security.mask.MaskedLog;
import dev.porthole.agent.security.mask.TypedValues;
import dev.porthole.agent.support.Activity;
import dev.porthole.agent.support.ChangeSignal;
import dev.porthole.agent.support.process.Programs;
import dev.porthole.agent.support.socket.SocketClient;
import dev.porthole.common.Audit;
import dev.porthole.protocol.Egress;
import dev.porthole.protocol.Tokens;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The whole agent, wired by hand. */
final class Agent {
    private final Settings settings;
    private final ChangeSignal changes = new ChangeSignal();
    private final SocketClient socketClient;
    private final Handoffs handoffs = new Handoffs(changes);
    private final Access access;
    private final ConnectFailures failures;
    private final @Nullable Forwarder forwarder;
    private final Supervisor supervisor;
    private final @Nullable OwnChrome ownChrome;
    private final Browsers browsers;
    private final Pages pages;
    private final Logins logins;
    private final Activity activity = new Activity();
    private final UnfetchedFiles unfetched = new UnfetchedFiles(changes);
    private final SecretWatch secrets;
    private final ConsoleLog console = new ConsoleLog();
    private final NetworkLog network;
    private final Timeline timeline;
    private final Drivers drivers = new Drivers(handoffs);
    private final EventRecorder eventRecorder;
    private final Outbox outbox;
    private final Screencasts screencasts = new Screencasts();
    private final ControlScript controls = new ControlScript();
    private final LostPages lostPages;
    private final FileStore files;
    private final Downloads downloads;
    private final ShownPdfs pdfs;
    private final Actions actions;
    private final Neko neko = new Neko(Programs.onPath(), System.getenv());
    private final Recordings recordings;
    private final SignIns signIns;
    private volatile @Nullable Sockets sockets;

    /** Makes only what the browser needs, so that it can start while the server is being built. */
    Agent(Settings settings) {
        this.settings = settings;
        access = new Access(Clock.systemUTC(), changes, handoffs::stateOf, settings.stateDir());
        socketClient = new SocketClient(settings.cdpUrl() != null);
        boolean inPod = settings.pod() != null;
        failures = new ConnectFailures(inPod, settings.extension());
        forwarder = inPod || settings.egress() != null ? new Forwarder(inPod, failures) : null;
        if (forwarder != null && settings.egress() != null) {
            forwarder.enforce(settings.egress());
        }
        BrowserSource source = settings.cdpUrl() != null
                ? new ExternalBrowser(settings.cdpUrl(), settings.launch(), socketClient)
                : new LocalChromium(
                        Programs.onPath(),
                        settings.browserPath(),
                        new ContextFolders(settings.stateDir()),
                        socketClient,
                        forwarder == null ? null : forwarder.port());
        supervisor = new Supervisor(source, settings.launch(), changes);
        ownChrome = settings.extension() ? OwnChrome.in(settings.stateDir()) : null;
        browsers = ownChrome == null ? supervisor : ownChrome.profiles();
        TypedValues typed = new TypedValues();
        pages = new Pages(browsers, failures, url -> !typed.mask().apply(url).equals(url));
        secrets = new SecretWatch(pages, handoffs, typed);
        System.setErr(new MaskedLog(System.err, () -> Audit.isBeingWritten() ? typed.maskOfHandoffs() : typed.mask()));
        timeline = new Timeline(typed::mask);
        eventRecorder = new EventRecorder(timeline, drivers, handoffs, pages);
        network = new NetworkLog(eventRecorder);
        pages.add(secrets);
        pages.add(eventRecorder);
        pages.add(console);
        pages.add(network);
        pages.add(controls);
        browsers.add(pages);
        lostPages = new LostPages(pages);
        supervisor.add(lostPages);
        logins = new Logins(new ContextFolders(settings.stateDir()), pages, changes, settings.pod() != null);
        if (ownChrome == null) {
            pages.add(logins);
            pages.beforeFirstPage(logins::restore);
        }
        activity.during(changes, () -> !handoffs.pending().isEmpty());
        files = new FileStore(settings.stateDir().resolve("files"));
        downloads = new Downloads(files, pages, activity, unfetched, eventRecorder);
        browsers.add(downloads);
        pdfs = new ShownPdfs(files);
        pages.add(pdfs);
        actions = new Actions(downloads, pdfs);
        Credentials credentials = new Credentials(typed, settings.credentials());
        SignInTurns turns = new SignInTurns(inPod, changes);
        HttpSignIns http = new HttpSignIns(credentials, turns, typed);
        pages.add(http);
        signIns = new SignIns(credentials, turns, http, logins::passkeys, actions, typed.mask());
        supervisor.add(neko);
        recordings = new Recordings(
                settings.stateDir().resolve("recordings"),
                Programs.onPath(),
                supervisor,
                pages.front(),
                handoffs::anyLaneIsTaken,
                handoffs.changes(),
                activity,
                unfetched);
        supervisor.add(recordings);
        outbox = new Outbox(timeline, new ArchivedFiles(files, recordings, unfetched, typed::mask), changes);
        eventRecorder.afterDownload(outbox::downloaded);
        recordings.whenEnded(outbox::recorded);
        // Last in, so that a stop saves before it does anything else.
        supervisor.add(logins);
    }

    Timeline timeline() {
        return timeline;
    }

    Supervisor supervisor() {
        return supervisor;
    }

    Optional<OwnChrome> ownChrome() {
        return Optional.ofNullable(ownChrome);
    }

    int listen(String host, int port) {
        socketClient.prepare();
        PrometheusMeterRegistry meters = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        CallerResolver callers = new CallerResolver(access);
        Registry registry = registry(meters);
        List<Routes> routes = new ArrayList<>(List.of(
                new ProbeRoutes(meters),
                new PageRoutes(),
                new OperationRoutes(registry, callers),
                new OpenApiRoutes(registry, callers, Main.VERSION),
                new McpRoutes(
                        () -> new Mcp(Tool.of(registry), pages, handoffs, Main.VERSION),
                        callers,
                        eventRecorder,
                        settings.pingInterval(),
                        isLoopback(host)),
                new CommandRoutes(new Commands(registry), callers),
                ownChrome == null ? new DiscoveryRoutes(supervisor, callers) : new OwnChromeRefusals(callers)));
        Sockets open = socketRoutes(callers);
        sockets = open;
        PodEnvironment pod = settings.pod();
        if (pod == null) {
            access.open(new Tokens(settings.rootToken(), ""), null, null, null);
        } else {
            routes.add(serveOperator(pod, open, callers));
        }
        new JvmMemoryMetrics().bindTo(meters);
        Meters.ofBrowser(meters, supervisor, browsers, pages);
        Meters.ofClients(meters, open, screencasts);
        Meters.ofRefusals(meters, failures, access);
        Meters.ofHandoffs(meters, handoffs);
        int bound = new Server(host, port, routes, open).start();
        if (forwarder != null) {
            forwarder.start();
        }
        return bound;
    }

    private Sockets socketRoutes(CallerResolver callers) {
        return new Sockets(
                callers,
                List.of(
                        ownChrome != null
                                ? new OwnChromeRefusals(callers)
                                : new CdpRoute(
                                        supervisor,
                                        socketClient,
                                        pages::clientLeft,
                                        logins::clearing,
                                        () -> forwarder != null && forwarder.restricts()),
                        new StreamRoute(liveView()),
                        new NekoRoute(neko, pages, socketClient)),
                ownChrome == null ? null : ownChrome.handshake(),
                activity,
                eventRecorder,
                changes,
                settings.pingInterval());
    }

    /** Starts the parts that only a pod has, and returns the routes by which the operator reaches them. */
    private Routes serveOperator(PodEnvironment pod, Sockets open, CallerResolver callers) {
        // A client that knows the token from an earlier pod must not load a page before its logins are back.
        FirstPage first = new FirstPage(supervisor, pages, logins, supervisor.hold(), changes);
        ContextChecks checks = new ContextChecks(signIns, pages, handoffs, secrets, changes);
        Assignments assignments = new Assignments(
                pod.operatorKey(),
                pod.uid(),
                access,
                activity,
                logins.copies(),
                assignment -> {
                    outbox.accept(assignment.timeline());
                    requireNonNull(forwarder).enforce(requireNonNullElse(assignment.egress(), Egress.PUBLIC));
                    signIns.credentials().replace(requireNonNullElse(assignment.credentials(), List.of()));
                },
                first,
                assignment -> checks.accept(assignment.check()),
                changes);
        Thread.ofVirtual().name("warm-up").start(new AssignmentWarmUp(supervisor, assignments, changes));
        HandoffNotices notices = new HandoffNotices(secrets::mask, changes);
        eventRecorder.afterHandoff(notices::changed);
        StateReporter reports = new StateReporter(
                supervisor,
                assignments,
                first,
                signIns.turns(),
                checks,
                handoffs,
                logins,
                activity,
                unfetched,
                access,
                outbox,
                notices,
                open::hasClients,
                changes);
        return new OperatorRoutes(assignments, reports, logins, open, callers);
    }

    Registry registry(MeterRegistry meters) {
        return new Registry(
                operations(),
                access,
                pages,
                handoffs,
                secrets,
                activity,
                new StepRecorder(timeline, drivers, handoffs),
                outbox::awaitRestored,
                meters);
    }

    private LiveView liveView() {
        Attachments attachments = new Attachments(settings.stateDir().resolve("attachments"));
        return new LiveView(
                new LaneWatcher(browsers, pages, handoffs, lostPages),
                screencasts,
                controls,
                new LiveView.Files(attachments, downloads, files, unfetched));
    }

    private static boolean isLoopback(String host) {
        InetAddress address = new InetSocketAddress(host, 0).getAddress();
        return address != null && address.isLoopbackAddress();
    }

    void stop() {
        Sockets open = sockets;
        if (open != null) {
            open.closeAll("The session has ended, or its agent is shutting down.");
        }
        supervisor.stop();
        handoffs.pending().forEach(handoff -> handoffs.end(handoff, Handoff.State.CANCELLED, null));
        timeline.settleAll();
        outbox.drain();
        timeline.pictures().deleteAll();
    }

    private List<Operation<?, ?>> operations() {
        FileText texts = new FileText();
        List<Operation<?, ?>> single = Stream.of(
                        new LifecycleApi(supervisor, browsers, pages, handoffs, neko, recordings, logins).operations(),
                        new NavigationApi(downloads, pdfs).operations(),
                        new TabsApi(handoffs).operations(),
                        new HandoffsApi(handoffs, secrets, access).operations(),
                        new SignInApi(signIns, handoffs).operations(),
                        new TokensApi(access).operations(),
                        new LogsApi(console, network).operations(),
                        new TimelineApi(timeline, network, secrets::mask, Main.VERSION).operations(),
                        new CookiesApi().operations(),
                        new StorageStateApi(logins).operations(),
                        new ContextsApi(new Contexts(new ContextFolders(settings.stateDir()), supervisor)).operations(),
                        new ProfilesApi(ownChrome == null ? null : ownChrome.profiles(), new LoginLoan()).operations(),
                        new FilesApi(files, downloads, unfetched, texts).operations(),
                        new RecordingsApi(recordings).operations(),
                        new ScriptApi().operations(),
                        new ReadingApi(pdfs, files, texts).operations(),
                        new CrawlApi().operations(),
                        new SnapshotApi().operations(),
                        new ActionApi(actions, files).operations(),
                        new ComputerApi(new Computer(actions), secrets).operations(),
                        new CaptureApi().operations())
                .flatMap(List::stream)
                .<Operation<?, ?>>map(it -> ownChrome == null ? it : OwnChromeRefusals.apply(it))
                .toList();
        return Stream.concat(single.stream(), new BatchApi(single, secrets).operations().stream())
                .toList();
    }
}
