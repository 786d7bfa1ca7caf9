package dev.porthole.operator.agent;

import dev.porthole.operator.agent.AgentContact.Farewell;
import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.archive.Archive;
import dev.porthole.operator.kube.Secrets;
import dev.porthole.operator.notify.Webhooks;
import dev.porthole.protocol.Ending;
import io.javaoperatorsdk.operator.processing.event.Event;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.AbstractEventSource;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;

/** Follows each session's agent, keeps its login state, archives it and tells of its hand-offs, on virtual threads, and wakes the session when there is news. */
public final class Agents extends AbstractEventSource<AgentReport, BrowserSession> {
    private static final Duration COPY_INTERVAL = Duration.ofSeconds(10);

    private record Running(
            AgentPoller poller,
            LoginCopier copier,
            Trouble ofArchive,
            Trouble ofWebhooks,
            Instant since,
            List<Runnable> interrupts) {
        /** A farewell that has been called off needs a new assignment. */
        boolean serves(AgentTarget target, boolean ending) {
            return poller.target().equals(target) && (ending || copier.farewell() == Farewell.NOT_ASKED);
        }

        void interrupt() {
            interrupts.forEach(Runnable::run);
        }
    }

    private interface Work {
        void run() throws InterruptedException;
    }

    private final Map<ResourceID, Running> running = new ConcurrentHashMap<>();
    private final AgentClient client;
    private final Secrets secrets;
    private final Function<BrowserSession, LoginStore> stores;

    private final Optional<Archive> archive;
    private final Webhooks webhooks;
    private final Counter archiveFailures;

    public Agents(
            AgentClient client,
            Secrets secrets,
            Function<BrowserSession, LoginStore> stores,
            Optional<Archive> archive,
            Webhooks webhooks,
            MeterRegistry meters) {
        super(AgentReport.class, "agents");
        this.archive = archive;
        this.webhooks = webhooks;
        this.archiveFailures = meters.counter("porthole.archive.failures");
        this.client = client;
        this.secrets = secrets;
        this.stores = stores;
    }

    /** The latest that is known of the target, as it stands once {@link #follow} has been called with the same. */
    public AgentContact contact(BrowserSession session, AgentTarget target, boolean ending, Instant now) {
        Farewell least = ending ? Farewell.UNDER_WAY : Farewell.NOT_ASKED;
        return find(ResourceID.fromResource(session))
                .filter(it -> it.serves(target, ending))
                .map(it -> {
                    // Read first: the problem of a farewell is set before that is done.
                    Farewell farewell = it.copier.farewell() == Farewell.DONE ? Farewell.DONE : least;
                    return new AgentContact(
                            target.assignmentId(),
                            it.poller.report(),
                            it.since,
                            it.poller.quiet(),
                            farewell,
                            it.copier.problem(),
                            it.ofArchive.cause(),
                            it.ofWebhooks.cause());
                })
                .orElseGet(() -> new AgentContact(
                        target.assignmentId(), new AgentReport.None(), now, null, least, null, null, null));
    }

    /**
     * Starts following the target, unless that is under way.
     *
     * @param ending why the pod is about to be deleted. When that is called off, the agent is assigned again.
     * @param pod ends the following: a deleted session gets no last pass that could
     */
    public void follow(
            BrowserSession session,
            AgentTarget target,
            Optional<Ending.Reason> ending,
            Supplier<PodLife> pod,
            BooleanSupplier keepsLogins,
            Instant now) {
        Running followed = running.compute(ResourceID.fromResource(session), (id, current) -> {
            if (current != null && current.serves(target, ending.isPresent())) {
                return current;
            }
            if (current != null) {
                current.interrupt();
            }
            return start(id, target, stores.apply(session), pod, keepsLogins, now);
        });
        ending.ifPresent(followed.copier()::dismiss);
    }

    /** Asks the agent how long it has been idle. Its answer brings another pass. */
    public void measureQuiet(BrowserSession session) {
        find(ResourceID.fromResource(session)).ifPresent(it -> it.copier().measureQuiet());
    }

    /** A pod that is being deleted has only moments in which to give its login state. */
    public void podChanged(ResourceID session) {
        find(session).ifPresent(it -> it.copier().nudge());
    }

    public void wake(ResourceID session) {
        getEventHandler().handleEvent(new Event(session));
    }

    private Running start(
            ResourceID id,
            AgentTarget target,
            LoginStore store,
            Supplier<PodLife> pod,
            BooleanSupplier keepsLogins,
            Instant now) {
        AgentPoller poller = new AgentPoller(client, target, store, () -> wake(id));
        LoginCopier copier = new LoginCopier(client, poller, store, COPY_INTERVAL, () -> wake(id));
        TurnGiver turns = new TurnGiver(client, poller, secrets);
        Trouble ofArchive = new Trouble(archiveFailures, () -> wake(id));
        Trouble ofWebhooks = new Trouble(webhooks.failures(), () -> wake(id));
        Optional<Archiver> archiver = Optional.ofNullable(target.timeline().archivedSince())
                .flatMap(since -> archive.map(it -> new Archiver(client, poller, it, since, ofArchive)));
        HandoffNotifier notifier = new HandoffNotifier(client, poller, webhooks, ofWebhooks);
        // Most sessions never sign in or ask for a person, and thousands of waiting threads would fill the heap.
        LazyThread giving = new LazyThread(() -> thread("turns-" + id.getName(), turns::run));
        LazyThread notifying = new LazyThread(() -> thread("notices-" + id.getName(), () -> notifier.run(pod)));
        Thread following = thread("agent-" + id.getName(), () -> {
            try {
                poller.runWhile(() -> pod.get() == PodLife.RUNNING, () -> {
                    copier.nudge();
                    giving.startIf(poller.turn() != null);
                    turns.nudge();
                    notifying.startIf(!poller.handoffs().notices().isEmpty());
                    notifier.nudge();
                    archiver.ifPresent(Archiver::nudge);
                });
            } finally {
                giving.interrupt();
                copier.finish();
                notifier.finish();
                archiver.ifPresent(Archiver::finish);
                running.computeIfPresent(id, (_, current) -> current.poller().equals(poller) ? null : current);
            }
        });
        Supplier<PodLife> forLogins = () -> Optional.of(pod.get())
                .filter(it -> it != PodLife.ENDING || keepsLogins.getAsBoolean())
                .orElse(PodLife.GONE);
        List<Runnable> interrupts = new ArrayList<>(List.of(
                thread("logins-" + id.getName(), () -> copier.run(forLogins))::interrupt,
                notifying::interrupt,
                following::interrupt));
        archiver.ifPresent(it -> interrupts.add(thread("archive-" + id.getName(), () -> it.run(pod))::interrupt));
        return new Running(poller, copier, ofArchive, ofWebhooks, now, interrupts);
    }

    private static Thread thread(String name, Work work) {
        return Thread.ofVirtual().name(name).start(() -> {
            try {
                work.run();
            } catch (InterruptedException replaced) {
                Thread.currentThread().interrupt();
            }
        });
    }

    private Optional<Running> find(ResourceID session) {
        return Optional.ofNullable(running.get(session));
    }

    @Override
    public Set<AgentReport> getSecondaryResources(BrowserSession session) {
        return find(ResourceID.fromResource(session))
                .map(it -> Set.of(it.poller().report()))
                .orElse(Set.of());
    }

    @Override
    public void stop() {
        super.stop();
        running.values().forEach(Running::interrupt);
    }
}
