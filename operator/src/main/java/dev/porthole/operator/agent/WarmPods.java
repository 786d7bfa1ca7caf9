package dev.porthole.operator.agent;

import dev.porthole.operator.api.BrowserPool;
import dev.porthole.protocol.AgentState;
import dev.porthole.protocol.Wire;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.javaoperatorsdk.operator.processing.event.Event;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.AbstractEventSource;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Follows the agents of the pools' pods, and knows which of those pods sessions are taking. */
public final class WarmPods extends AbstractEventSource<AgentReport, BrowserPool> {
    /** By then the watch shows a pod as taken, or the taking has failed. */
    private static final Duration RESERVED_FOR = Duration.ofSeconds(10);

    /** A session's attempt on one version of a pod. */
    private record Reservation(String poolUid, String podUid, String version, Instant at) {}

    private static final class Probe {
        final String ip;
        volatile AgentReport report = new AgentReport.None();

        Probe(String ip) {
            this.ip = ip;
        }
    }

    private final Map<String, Probe> probes = new ConcurrentHashMap<>();
    private final Map<String, Reservation> reservations = new ConcurrentHashMap<>();
    private final AgentClient client;

    public WarmPods(AgentClient client) {
        super(AgentReport.class, "warm-pods");
        this.client = client;
    }

    public AgentReport report(Pod pod) {
        Probe known = probes.get(pod.getMetadata().getUid());
        return known != null && known.ip.equals(pod.getStatus().getPodIP()) ? known.report : new AgentReport.None();
    }

    /**
     * Starts following the pod, unless that is under way.
     *
     * @param spare ends the following: a deleted pool gets no last pass that could
     */
    public void follow(BrowserPool pool, Pod pod, BooleanSupplier spare) {
        String uid = pod.getMetadata().getUid();
        String ip = pod.getStatus().getPodIP();
        Probe known = probes.get(uid);
        if (known != null && known.ip.equals(ip)) {
            return;
        }
        Probe probe = new Probe(ip);
        probes.put(uid, probe);
        ResourceID owner = ResourceID.fromResource(pool);
        Thread.ofVirtual().name("warm-pod-" + pod.getMetadata().getName()).start(() -> {
            try {
                poll(uid, probe, () -> probe.equals(probes.get(uid)) && spare.getAsBoolean(), owner);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            } finally {
                probes.remove(uid, probe);
            }
        });
    }

    /** True when the pod's browser runs, and no session is taking this version of the pod. */
    public boolean onOffer(Pod pod) {
        return report(pod).warm() && !holds(reservations.get(pod.getMetadata().getUid()), pod);
    }

    /** Keeps sessions from racing for one pod; it is the patch's resourceVersion that keeps two from having it. False when another was first. */
    public boolean reserve(String poolUid, Pod pod) {
        ObjectMeta meta = pod.getMetadata();
        synchronized (reservations) {
            reservations.values().removeIf(this::lapsed);
            if (holds(reservations.get(meta.getUid()), pod)) {
                return false;
            }
            reservations.put(
                    meta.getUid(), new Reservation(poolUid, meta.getUid(), meta.getResourceVersion(), client.now()));
            return true;
        }
    }

    /** When each of the pool's pods was last reserved, by the pod's UID. */
    public Map<String, Instant> taken(BrowserPool pool) {
        return reservations.values().stream()
                .filter(it -> it.poolUid.equals(pool.getMetadata().getUid()) && !lapsed(it))
                .collect(Collectors.toMap(Reservation::podUid, Reservation::at));
    }

    private boolean holds(@Nullable Reservation reservation, Pod pod) {
        return reservation != null
                && !lapsed(reservation)
                && reservation.version.equals(pod.getMetadata().getResourceVersion());
    }

    private boolean lapsed(Reservation reservation) {
        return reservation.at.plus(RESERVED_FOR).isBefore(client.now());
    }

    private void poll(String uid, Probe probe, BooleanSupplier wanted, ResourceID pool) throws InterruptedException {
        PollBackoff backoff = new PollBackoff();
        String seen = null;
        while (wanted.getAsBoolean()) {
            AgentReport next;
            String asked = seen;
            seen = null;
            try {
                HttpResponse<byte[]> answer = client.spare(uid, probe.ip, asked);
                AgentState state = answer.statusCode() == 200 ? Wire.read(answer.body(), AgentState.class) : null;
                if (state != null && state.browser() != null && state.revision() != null) {
                    seen = state.revision();
                    next = new AgentReport.Answered(
                            state.assignmentId(),
                            state.browser(),
                            null,
                            state.lastError(),
                            List.of(),
                            state.sandboxed(),
                            false,
                            false,
                            List.of(),
                            null);
                } else {
                    next = new AgentReport.Unreachable(
                            "it does not answer as an unassigned pod (HTTP " + answer.statusCode() + ")");
                }
            } catch (IOException e) {
                next = new AgentReport.Unreachable("it gives no usable answer");
            }
            if (!next.equals(probe.report)) {
                probe.report = next;
                getEventHandler().handleEvent(new Event(pool));
            }
            backoff.pauseAfter(next);
        }
    }

    @Override
    public Set<AgentReport> getSecondaryResources(BrowserPool pool) {
        return Set.of();
    }

    @Override
    public void stop() {
        super.stop();
        probes.clear();
    }
}
