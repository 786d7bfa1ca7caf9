package dev.porthole.agent.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.porthole.agent.chromium.ExternalBrowser;
import dev.porthole.agent.chromium.Launch;
import dev.porthole.agent.support.process.HeapReturn;
import dev.porthole.agent.support.process.Programs;
import dev.porthole.common.JsonLogs;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.Egress;
import dev.porthole.protocol.Grant;
import dev.porthole.protocol.LaunchSettings;
import dev.porthole.protocol.PodContract;
import dev.porthole.protocol.Scope;
import dev.porthole.protocol.Tokens;
import io.javalin.util.JavalinBindException;
import io.javalin.util.JavalinException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "serve", description = "Run the browser and its API.")
final class ServeCommand implements Callable<Integer> {
    private static final String HOST = "PORTHOLE_HOST";
    private static final int PING_SECONDS = 15;
    private static final Set<String> OF_EVERY_POD =
            Set.of(HOST, MachineOptions.STATE_DIR, PodContract.ENV_OPERATOR_KEY);
    private static final Set<String> NO_OPTIONS = Set.of(
            PodContract.ENV_POD_UID, PodContract.ENV_LAUNCH, PodContract.ENV_MEDIA_PORT, PodContract.ENV_ICE_SERVERS);

    @Option(
            names = "--host",
            defaultValue = "${env:" + HOST + ":-127.0.0.1}",
            description = "The address to listen on (PORTHOLE_HOST). Default: ${DEFAULT-VALUE}")
    String host = "";

    @Option(
            names = "--port",
            defaultValue = "${env:PORTHOLE_PORT:-" + PodContract.PORT + "}",
            description = "The port; 0 picks a free one (PORTHOLE_PORT). Default: ${DEFAULT-VALUE}")
    int port;

    @Option(
            names = "--token",
            description =
                    "The token that gives full access to the API (PORTHOLE_TOKEN). Default: a new one, which is printed.")
    @Nullable
    String token = System.getenv("PORTHOLE_TOKEN");

    @Option(
            names = "--headless",
            defaultValue = "${env:PORTHOLE_HEADLESS:-false}",
            fallbackValue = "true",
            description = "Run the browser without a display, even if Xvfb is installed (PORTHOLE_HEADLESS).")
    boolean headless;

    @Option(
            names = "--no-start",
            defaultValue = "${env:PORTHOLE_NO_START:-false}",
            fallbackValue = "true",
            description = "Leave the browser stopped until POST /start (PORTHOLE_NO_START).")
    boolean noStart;

    @Option(
            names = "--ping-seconds",
            paramLabel = "N",
            defaultValue = "${env:PORTHOLE_PING_SECONDS:-" + PING_SECONDS + "}",
            description =
                    "How often WebSockets are pinged; keep it under your proxies' idle limit (PORTHOLE_PING_SECONDS). Default: ${DEFAULT-VALUE}")
    int pingSeconds;

    @Option(
            names = "--cdp-url",
            paramLabel = "URL",
            description = "Drive the browser that already runs at this http:// or ws:// address, and leave it running.")
    @Nullable
    String cdpUrl;

    @Option(
            names = "--extension",
            description = "Work in your own Chrome, through the Porthole extension, and run no browser.")
    boolean extension;

    @Option(
            names = "--credentials",
            paramLabel = "DIR",
            defaultValue = "${env:PORTHOLE_CREDENTIALS}",
            description =
                    "The credentials that POST /sign-in may use, with one subfolder for each site (PORTHOLE_CREDENTIALS).")
    @Nullable
    Path credentials;

    @Option(
            names = "--timeline-screenshots",
            defaultValue = "${env:PORTHOLE_TIMELINE_SCREENSHOTS:-false}",
            fallbackValue = "true",
            description =
                    "Keep a picture of the page after each action, for the timeline (PORTHOLE_TIMELINE_SCREENSHOTS).")
    boolean timelineScreenshots;

    enum LogFormat {
        TEXT,
        JSON
    }

    @Option(
            names = "--log-format",
            paramLabel = "text|json",
            defaultValue = "${env:PORTHOLE_LOG_FORMAT}",
            description = "The format of the log (PORTHOLE_LOG_FORMAT). Default: json in a pod, else text.")
    @Nullable
    LogFormat logFormat;

    @Mixin
    EgressOptions egress = new EgressOptions();

    @Mixin
    MachineOptions machine = new MachineOptions();

    /**
     * The command of a pod that sets nothing beyond its image and the operator, and null for any other start. Picocli's
     * classes are too old for the AOT cache, and loading them would hold the browser back by a fifth of its start.
     */
    static @Nullable ServeCommand ofPlainPod(List<String> args, Map<String, String> environment) {
        Set<String> given = environment.keySet().stream()
                .filter(name -> name.startsWith("PORTHOLE_") && !NO_OPTIONS.contains(name))
                .collect(Collectors.toSet());
        if (!args.equals(List.of("serve")) || !given.equals(OF_EVERY_POD)) {
            return null;
        }
        ServeCommand command = new ServeCommand();
        command.host = requireNonNull(environment.get(HOST));
        command.port = PodContract.PORT;
        command.pingSeconds = PING_SECONDS;
        command.machine.stateDir = Path.of(requireNonNull(environment.get(MachineOptions.STATE_DIR)));
        return command;
    }

    @Override
    public Integer call() throws InterruptedException {
        boolean json =
                logFormat == null ? System.getenv(PodContract.ENV_OPERATOR_KEY) != null : logFormat == LogFormat.JSON;
        if (json) {
            JsonLogs.install();
        }
        Settings settings = checkedSettings();
        Agent agent = new Agent(settings);
        agent.timeline().pictures().want(timelineScreenshots);
        Runtime.getRuntime().addShutdownHook(new Thread(agent::stop, "shutdown"));
        if (!noStart && !extension) {
            agent.supervisor().boot();
        }
        int boundPort = listen(agent);
        HeapReturn.start();
        announce(settings, boundPort, json);
        agent.ownChrome().ifPresent(it -> it.listening(boundPort));
        if (cdpUrl != null) {
            // Only the host, since the rest of the URL may hold a token.
            LoggerFactory.getLogger(ServeCommand.class)
                    .info(
                            "Using the browser at {}",
                            ExternalBrowser.address(cdpUrl).getHost());
        }
        new CountDownLatch(1).await();
        return 0;
    }

    private Settings checkedSettings() {
        if (port < 0 || port > 65_535 || pingSeconds < 1) {
            throw ProblemKind.INVALID_REQUEST.because("--port must be from 0 to 65535, and --ping-seconds at least 1.");
        }
        if (token != null && !token.matches("[!-~]+")) {
            throw ProblemKind.INVALID_REQUEST.because("--token must be printable ASCII without spaces, and not empty.");
        }
        PodEnvironment pod = PodEnvironment.fromEnvironment();
        Egress rules = pod == null ? egress.rules() : null;
        if (rules != null && cdpUrl != null) {
            throw ProblemKind.INVALID_REQUEST.because(
                    "With --cdp-url the browser is already running, so egress rules and --proxy cannot apply to it. Leave them out, or let the agent start the browser.");
        }
        if (extension) {
            checkForExtension(pod != null || rules != null);
        }
        String rootToken = requireNonNullElse(token, Tokens.newRootToken());
        // Chromium's sandbox does not start as root, nor under a pod's default seccomp profile.
        Launch launch =
                pod == null ? Launch.of(LaunchSettings.DEFAULTS, Programs.uid() != 0) : Launch.of(pod.launch(), false);
        return new Settings(
                machine.stateDir,
                machine.browserPath,
                cdpUrl == null ? null : ExternalBrowser.address(cdpUrl),
                extension,
                headless ? launch.with(null, null, null, true, null) : launch,
                Duration.ofSeconds(pingSeconds),
                pod,
                rootToken,
                rules,
                pod == null ? credentials : null);
    }

    private void announce(Settings settings, int boundPort, boolean json) {
        boolean standalone = settings.pod() == null;
        // A browser refuses the address that stands for every address.
        String shown = standalone && host.matches("0\\.0\\.0\\.0|::") ? "127.0.0.1" : host;
        String base = "http://" + (shown.contains(":") ? "[" + shown + "]" : shown) + ":" + boundPort;
        if (json) {
            LoggerFactory.getLogger(ServeCommand.class).info("Porthole is listening on {}", base);
        } else {
            System.out.println("Porthole is listening on " + base);
        }
        if (standalone && token == null) {
            System.out.println("Token: " + settings.rootToken());
            System.out.println("Agent token: " + new Tokens(settings.rootToken(), "").mint(Grant.of(Scope.AGENT)));
            System.out.println("Inspector: " + base + "/ui/#token=" + settings.rootToken());
        } else if (standalone) {
            // A token that was given stays out of logs, and the page asks for it.
            System.out.println("Inspector: " + base + "/ui/");
        }
        if (standalone) {
            // A tab that the person shares goes to the default lane.
            System.out.println("MCP: " + base + "/mcp" + (extension ? "?lane=default" : ""));
        }
    }

    private void checkForExtension(boolean hasRules) {
        if (!host.equals("127.0.0.1")) {
            throw ProblemKind.INVALID_REQUEST.because(
                    "With --extension the agent listens only on 127.0.0.1, so leave --host and PORTHOLE_HOST out.");
        }
        if (hasRules || cdpUrl != null || credentials != null) {
            throw ProblemKind.INVALID_REQUEST.because(
                    "With --extension the person allows sites and signs in themselves, so leave out --cdp-url, --credentials, --proxy and the egress rules.");
        }
    }

    private int listen(Agent agent) {
        try {
            return agent.listen(host, port);
        } catch (JavalinException e) {
            throw ProblemKind.START_FAILED.because("Cannot listen on " + host + ":" + port + ". "
                    + (e instanceof JavalinBindException
                            ? "The port is in use or the address is not this machine's: choose another with --port or --host."
                            : e.getMessage()));
        }
    }
}
