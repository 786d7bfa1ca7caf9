package dev.porthole.agent.human.neko;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.porthole.agent.chromium.Browser;
import dev.porthole.agent.chromium.BrowserListener;
import dev.porthole.agent.chromium.Launch;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.process.ChildProcess;
import dev.porthole.agent.support.process.Programs;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps Neko running beside each browser that was started with streaming. Losing Neko never costs the browser. */
public final class Neko implements BrowserListener {
    private static final Logger LOG = LoggerFactory.getLogger(Neko.class);
    private static final long MAX_BACKOFF_MILLIS = 30_000;

    private final Programs programs;
    private final Map<String, String> environment;

    /** The browser that Neko serves, if any. Changed only under this object's lock. */
    private volatile @Nullable Browser served;

    private volatile @Nullable NekoServer server;

    public Neko(Programs programs, Map<String, String> environment) {
        this.programs = programs;
        this.environment = environment;
    }

    /** Refuses a start that Neko could not serve, before any browser is started for it. */
    public void check(Launch launch) {
        if (launch.streaming()) {
            if (requireNonNullElse(launch.headless(), programs.find("Xvfb").isEmpty())) {
                throw noDisplay();
            }
            program();
            NekoSettings.of(environment);
        }
    }

    public Optional<ChildProcess> process() {
        return Optional.ofNullable(server).map(NekoServer::process);
    }

    NekoServer running() {
        NekoServer now = server;
        if (now == null) {
            throw ProblemKind.NOT_ACTIVE.because(
                    "Neko is not running. Start the browser with streaming: true, or use the socket /stream.");
        }
        return now;
    }

    @Override
    public synchronized void browserStarted(Browser browser, boolean recovering, Deadline deadline) {
        Launch launch = browser.launch();
        if (launch != null && launch.streaming()) {
            stop();
            served = browser;
            browser.cdp().whenClosed(status -> Thread.ofVirtual().start(() -> leave(browser)));
            start(browser, deadline);
        }
    }

    @Override
    public void browserStopping(Browser browser, Deadline deadline) {
        leave(browser);
    }

    private synchronized void leave(Browser browser) {
        if (browser.equals(served)) {
            stop();
        }
    }

    private void stop() {
        NekoServer last = server;
        served = null;
        server = null;
        if (last != null) {
            last.stop();
        }
    }

    private void start(Browser browser, Deadline deadline) {
        String display = browser.display();
        if (display == null) {
            throw noDisplay();
        }
        NekoServer started = NekoServer.start(
                program(), requireNonNull(browser.launch()), display, NekoSettings.of(environment), deadline);
        server = started;
        started.process().whenExited(() -> Thread.ofVirtual().name("neko").start(() -> recover(browser, started)));
    }

    private void recover(Browser browser, NekoServer lost) {
        String why = lost.process().exitReport();
        for (long backoff = 500; browser.equals(served); backoff = Math.min(2 * backoff, MAX_BACKOFF_MILLIS)) {
            LOG.warn("Neko is started again: {}", why);
            Deadline.inMillis(MAX_BACKOFF_MILLIS).pause(backoff);
            try {
                restart(browser);
                return;
            } catch (Problem problem) {
                why = problem.detail();
            }
        }
    }

    private synchronized void restart(Browser browser) {
        if (browser.equals(served)) {
            start(browser, Deadline.inMillis(15_000));
        }
    }

    private Path program() {
        return programs.find("neko")
                .orElseThrow(() -> ProblemKind.INSTALL_REQUIRED.because(
                        "Streaming needs Neko. Put the server of github.com/m1k1o/neko (v3) on the PATH as 'neko',"
                                + " or use the image of the Dockerfile's neko target."));
    }

    private static Problem noDisplay() {
        return ProblemKind.INVALID_REQUEST.because(
                "Streaming needs a display, and a headless browser has none. Start it headed, on Xvfb.");
    }
}
