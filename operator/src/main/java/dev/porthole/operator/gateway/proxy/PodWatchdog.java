package dev.porthole.operator.gateway.proxy;

import dev.porthole.operator.gateway.directory.SessionDirectory;
import dev.porthole.operator.gateway.directory.SessionEntry;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.component.AbstractLifeCycle;

/** Ends the sockets and requests to a pod that is gone. A pod whose node has died closes nothing. */
public final class PodWatchdog extends AbstractLifeCycle {
    private static final Duration SWEEP = Duration.ofSeconds(5);

    private final Map<Runnable, SessionEntry.Upstream> watched = new ConcurrentHashMap<>();
    private final Server server;
    private final SessionDirectory directory;
    private final Clock clock;

    public PodWatchdog(Server server, SessionDirectory directory, Clock clock) {
        this.server = server;
        this.directory = directory;
        this.clock = clock;
    }

    /** Gives what ends the watch. */
    Runnable watch(SessionEntry.Upstream pod, Runnable whenGone) {
        watched.put(whenGone, pod);
        return () -> watched.remove(whenGone);
    }

    @Override
    protected void doStart() {
        sweep();
    }

    private void sweep() {
        watched.forEach((whenGone, pod) -> {
            if (!directory.mayRun(pod, clock.instant())) {
                whenGone.run();
            }
        });
        server.getScheduler().schedule(this::sweep, SWEEP);
    }
}
