package dev.porthole.agent.chromium;

import dev.porthole.agent.support.ChangeSignal;
import dev.porthole.agent.support.Deadline;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.BrowserState;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The one owner of the browser's processes. It starts them, starts them again when they die, and stops them. */
public final class Supervisor implements Browsers {
    private static final Logger LOG = LoggerFactory.getLogger(Supervisor.class);
    private static final long START_MILLIS = 15_000;
    private static final long MAX_BACKOFF_MILLIS = 30_000;

    /** A browser that lived this long was healthy, and its loss is no part of a crash loop. */
    private static final Duration HEALTHY = Duration.ofSeconds(10);

    public record Running(Browser browser, String version, Instant startedAt) {}

    /** @param lastError why the last start failed or the last browser was lost; a start on request clears it */
    public record Status(
            BrowserState state,
            @Nullable Running running,
            @Nullable String lastError) {}

    private final BrowserSource source;
    private final Launch defaults;
    private final ChangeSignal changes;
    private final List<BrowserListener> listeners = new CopyOnWriteArrayList<>();
    private final AtomicInteger restarts = new AtomicInteger();

    /** Held for the whole of a start or a stop. */
    private final ReentrantLock lifecycle = new ReentrantLock();

    private volatile Status status;

    /** Changes with each start or stop on request, which ends the retries that were under way. */
    private final AtomicInteger generation = new AtomicInteger();

    private int quickLosses;
    private volatile boolean held;

    public Supervisor(BrowserSource source, Launch defaults, ChangeSignal changes) {
        this.source = source;
        this.defaults = defaults;
        this.changes = changes;
        this.status = new Status(BrowserState.INACTIVE, null, null);
    }

    /** Listeners hear of a start in the order in which they were added, and of a stop in reverse. */
    @Override
    public void add(BrowserListener listener) {
        listeners.add(listener);
    }

    public Launch defaults() {
        return defaults;
    }

    @Override
    public List<String> missing() {
        return source.missing();
    }

    public int restarts() {
        return restarts.get();
    }

    public Status status() {
        Status now = status;
        return switch (now.state) {
            case INACTIVE, INSTALL_REQUIRED ->
                new Status(
                        missing().isEmpty() ? BrowserState.INACTIVE : BrowserState.INSTALL_REQUIRED,
                        null,
                        now.lastError);
            default -> now;
        };
    }

    @Override
    public Status status(@Nullable String profile) {
        refuse(profile);
        return status();
    }

    @Override
    public Browser active(@Nullable String profile, Deadline deadline) {
        refuse(profile);
        return active(deadline).browser();
    }

    @Override
    public String profileId(@Nullable String profile, Deadline deadline) {
        refuse(profile);
        return "";
    }

    private static void refuse(@Nullable String profile) {
        if (profile != null) {
            throw ProblemKind.INVALID_REQUEST.because(
                    "This agent has one browser, so leave 'profile' out. It is for an agent that was started with --extension.");
        }
    }

    /** The running browser. A start or a restart that is under way is waited for. */
    public Running active(Deadline deadline) {
        if (!changes.await(
                deadline,
                () -> status.state != BrowserState.STARTING
                        && !lostUnnoticed(status)
                        && !(held && status.state == BrowserState.ACTIVE))) {
            throw deadline.timeout("the browser to start");
        }
        Status now = status;
        if (now.state == BrowserState.ACTIVE && now.running != null) {
            return now.running;
        }
        throw ProblemKind.NOT_ACTIVE.because("The browser is not running. Start it with POST /v1/browser/start."
                + (now.lastError == null || now.state == BrowserState.INACTIVE
                        ? ""
                        : " It last failed with: " + now.lastError));
    }

    /** Until the result is run, whoever wants the browser waits as if it were still starting. */
    public Runnable hold() {
        held = true;
        return () -> {
            held = false;
            changes.signal();
        };
    }

    /** Starts it, once, and reports a failure to the caller. */
    public void start(Launch launch) {
        lifecycle.lock();
        try {
            if (status.state == BrowserState.ACTIVE) {
                throw ProblemKind.ALREADY_ACTIVE.because(
                        "The browser is already running. Stop it first to change how it runs.");
            }
            source.check(launch);
            generation.incrementAndGet();
            launch(launch, false, null);
        } finally {
            lifecycle.unlock();
        }
    }

    /** Starts it in the background, and keeps trying: what was in the way may be mended. */
    public void boot() {
        publish(BrowserState.STARTING, null, null);
        int current = generation.get();
        Thread.ofVirtual().name("boot").start(() -> keepTrying(defaults, current, false, 0));
    }

    public void stop() {
        generation.incrementAndGet();
        lifecycle.lock();
        try {
            Running running = status.running;
            if (running != null) {
                publish(BrowserState.STOPPING, running, status.lastError);
                listeners.reversed().forEach(listener -> browserStopping(listener, running.browser));
                running.browser.close();
            }
            publish(BrowserState.INACTIVE, null, status.lastError);
        } finally {
            lifecycle.unlock();
        }
    }

    /** Runs the work while no browser of this agent has that context open, or can open it. */
    void withoutContext(String id, Runnable work) {
        lifecycle.lock();
        try {
            Launch launch = status.running == null ? null : status.running.browser.launch();
            if (launch != null && launch.contextId().equals(id)) {
                throw ProblemKind.ALREADY_ACTIVE.because(
                        "The browser is running on context '" + id + "'. Stop it first with POST /stop.");
            }
            work.run();
        } finally {
            lifecycle.unlock();
        }
    }

    private static boolean lostUnnoticed(Status status) {
        return status.state == BrowserState.ACTIVE
                && status.running != null
                && status.running.browser.cdp().closed().isDone();
    }

    private static void browserStopping(BrowserListener listener, Browser browser) {
        try {
            listener.browserStopping(browser, Deadline.inMillis(5_000));
        } catch (RuntimeException e) {
            LOG.warn("Before stopping the browser: {}", e.toString());
        }
    }

    private void launch(Launch launch, boolean recovering, @Nullable String lastError) {
        publish(BrowserState.STARTING, null, lastError);
        Browser browser = null;
        try {
            Deadline deadline = Deadline.inMillis(START_MILLIS);
            browser = source.open(launch, deadline);
            String version = browser.cdp()
                    .browser()
                    .call(deadline, "Browser.getVersion")
                    .path("product")
                    .asText();
            for (BrowserListener listener : listeners) {
                listener.browserStarted(browser, recovering, Deadline.inMillis(2 * START_MILLIS));
            }
            Running running = new Running(browser, version.substring(version.indexOf('/') + 1), Instant.now());
            publish(BrowserState.ACTIVE, running, lastError);
            watch(running, launch);
            LOG.info("{} is running", version);
        } catch (RuntimeException e) {
            Problem problem = Problem.of(e);
            if (browser != null) {
                String detail = browser.cdp().closed().isDone() ? browser.lossReport() : problem.detail();
                browser.close();
                problem = ProblemKind.START_FAILED.because(detail);
            }
            LOG.warn("The browser did not start: {}", problem.detail());
            publish(
                    problem.kind() == ProblemKind.INSTALL_REQUIRED
                            ? BrowserState.INSTALL_REQUIRED
                            : BrowserState.FAILED,
                    null,
                    problem.detail());
            throw problem;
        }
    }

    private void watch(Running running, Launch launch) {
        Runnable lost = () -> Thread.ofVirtual().name("recover").start(() -> recover(running, launch));
        running.browser.cdp().whenClosed(closed -> lost.run());
        running.browser.processes().forEach(process -> process.whenExited(lost));
    }

    private void recover(Running lost, Launch launch) {
        int current;
        int failures;
        lifecycle.lock();
        try {
            if (!lost.equals(status.running)) {
                return;
            }
            current = generation.get();
            publish(BrowserState.STARTING, null, status.lastError);
            String report = lost.browser.lossReport();
            LOG.warn("The browser was lost, and is started again: {}", report);
            lost.browser.close();
            restarts.incrementAndGet();
            quickLosses = Instant.now().isAfter(lost.startedAt.plus(HEALTHY)) ? 0 : quickLosses + 1;
            failures = Math.max(0, quickLosses - 3);
            publish(failures == 0 ? BrowserState.STARTING : BrowserState.FAILED, null, report);
        } finally {
            lifecycle.unlock();
        }
        keepTrying(launch, current, true, failures);
    }

    private void keepTrying(Launch launch, int current, boolean recovering, int failuresSoFar) {
        for (int failures = failuresSoFar; ; failures++) {
            long backoff = failures == 0 ? 0 : Math.min(MAX_BACKOFF_MILLIS, 500L << Math.min(failures, 10));
            changes.await(Deadline.inMillis(backoff), () -> generation.get() != current);
            lifecycle.lock();
            try {
                if (generation.get() == current) {
                    launch(launch, recovering, recovering ? status.lastError : null);
                }
                return;
            } catch (Problem reported) {
                // The status says why, until the next try.
            } finally {
                lifecycle.unlock();
            }
        }
    }

    private void publish(BrowserState state, @Nullable Running running, @Nullable String lastError) {
        status = new Status(state, running, lastError);
        changes.signal();
    }
}
