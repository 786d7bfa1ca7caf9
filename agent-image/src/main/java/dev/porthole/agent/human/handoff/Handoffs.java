package dev.porthole.agent.human.handoff;

import dev.porthole.agent.support.ChangeSignal;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.common.Audit;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The hand-offs of all lanes. A lane has at most one that is pending, and a person has the lane for that long. */
public final class Handoffs {
    private static final int MAX_PENDING = 64;

    /** How many are kept, so that an asker who comes back late still learns how theirs ended. */
    private static final int MAX_KEPT = 256;

    private static final Duration EXTENSION = Duration.ofMinutes(10);
    private static final Duration MAX_EXTENSION = Duration.ofHours(1);

    private static final long EVICTION_MILLIS = 1_000;

    /** For the work that comes before an end. */
    private static final Duration TIME_TO_END = Duration.ofMinutes(1);

    private final Map<String, Handoff> byId = new LinkedHashMap<>();
    private final Set<LaneUse> laneUses = new HashSet<>();
    private final Map<String, LaneUse> signingIn = new HashMap<>();
    private final Map<Handoff.State, Long> endings = new EnumMap<>(Handoff.State.class);
    private final List<BiConsumer<Handoff, Handoff.State>> beforeEnd = new CopyOnWriteArrayList<>();
    private final ChangeSignal changes;
    private volatile Consumer<Handoff> witness = _ -> {};

    public Handoffs(ChangeSignal changes) {
        this.changes = changes;
    }

    /** Signalled when a hand-off begins or ends, and for other changes of the agent too. */
    public ChangeSignal changes() {
        return changes;
    }

    /** Oldest first. */
    public synchronized List<Handoff> all() {
        return List.copyOf(byId.values());
    }

    public List<Handoff> pending() {
        return all().stream().filter(Handoff::isPending).toList();
    }

    public synchronized Optional<Handoff> pending(String lane) {
        return byId.values().stream()
                .filter(it -> it.isPending() && it.lane().equals(lane))
                .findFirst();
    }

    public synchronized Optional<Handoff> find(String id) {
        return Optional.ofNullable(byId.get(id));
    }

    /** As the API spells it. */
    public Optional<String> stateOf(String id) {
        return find(id).map(it -> Json.nameOf(it.state()));
    }

    /** The work may block: the agent gets its lane back only afterwards. Running the result removes it. */
    public Runnable beforeEnd(BiConsumer<Handoff, Handoff.State> work) {
        beforeEnd.add(work);
        return () -> beforeEnd.remove(work);
    }

    public boolean isPending(String id) {
        return find(id).filter(Handoff::isPending).isPresent();
    }

    /**
     * Takes the lane from its agents for a sign-in, as a hand-off would.
     *
     * @param own the request that signs in, which stays
     */
    public <T> T whileSigningIn(String lane, LaneUse own, Supplier<T> work) {
        synchronized (this) {
            if (pending(lane).isPresent() || signingIn.containsKey(lane)) {
                throw ProblemKind.ALREADY_ACTIVE.because("A person or a sign-in has lane '" + lane
                        + "'. Wait until that has ended, or use another lane.");
            }
            signingIn.put(lane, own);
        }
        try {
            synchronized (this) {
                evict(lane);
            }
            changes.signal();
            return work.get();
        } finally {
            synchronized (this) {
                signingIn.remove(lane);
            }
            changes.signal();
        }
    }

    /** Whether a person or a sign-in has any lane, so that the display may show a secret. */
    public synchronized boolean anyLaneIsTaken() {
        return !signingIn.isEmpty() || !pending().isEmpty();
    }

    /** What a request that yields is told in that lane, unless it is free. */
    synchronized Optional<Problem> takenFrom(LaneUse laneUse, String lane, String more) {
        if (!signingIn.getOrDefault(lane, laneUse).equals(laneUse)) {
            return Optional.of(ProblemKind.HUMAN_IN_CONTROL.because("A sign-in has lane '" + lane + "'." + more
                    + " Try again when it has ended, or work in another lane."));
        }
        return pending(lane)
                .map(handoff -> ProblemKind.HUMAN_IN_CONTROL.because(
                        "A person has lane '" + lane + "', in hand-off " + handoff.id() + "." + more
                                + " Wait for its end with GET /handoffs/{id}, or work in another lane."));
    }

    private void evict(String lane) {
        laneUses.forEach(laneUse -> laneUse.evictFrom(lane));
        Deadline.inMillis(EVICTION_MILLIS).waitOn(this, () -> laneUses.stream().noneMatch(LaneUse::isBeingEvicted));
    }

    /** Takes the lane from its agents. Their requests there are cut short. */
    public Handoff begin(String lane, String instruction, Duration ttl) {
        Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        Handoff handoff = new Handoff(
                UUID.randomUUID().toString(),
                lane,
                instruction,
                now,
                now.plus(ttl),
                now.plus(ttl).plus(MAX_EXTENSION),
                Handoff.State.PENDING,
                null);
        synchronized (this) {
            makeRoom(lane);
            byId.put(handoff.id(), handoff);
            evict(lane);
        }
        audit(handoff);
        Thread.ofVirtual().name("handoff-expiry").start(() -> expire(handoff));
        changes.signal();
        return handoff;
    }

    /** Gives the person more time. One that has ended stays as it ended. */
    public Handoff extend(Handoff handoff) {
        Handoff extended;
        synchronized (this) {
            Handoff now = find(handoff.id()).orElse(handoff);
            if (!isPending(handoff.id())) {
                return now;
            }
            if (!now.isExtendable()) {
                throw ProblemKind.TOO_LARGE.because("A hand-off can be extended by at most " + MAX_EXTENSION.toMinutes()
                        + " minutes in all. The agent can ask again.");
            }
            extended = now.extended(EXTENSION);
            byId.put(extended.id(), extended);
        }
        changes.signal();
        return extended;
    }

    private void expire(Handoff begun) {
        Handoff now = begun;
        while (now.isPending() && Instant.now().isBefore(now.expiresAt())) {
            now = await(now, until(now.expiresAt()));
        }
        end(now, Handoff.State.EXPIRED, null);
    }

    /** Gives the hand-off as it now stands. One that has ended already stays as it ended. */
    public Handoff end(Handoff handoff, Handoff.State how, @Nullable String note) {
        if (isPending(handoff.id())) {
            beforeEnd.forEach(work -> work.accept(handoff, how));
        }
        Handoff ended;
        synchronized (this) {
            if (!isPending(handoff.id())) {
                return find(handoff.id()).orElse(handoff);
            }
            ended = find(handoff.id()).orElseThrow().ended(how, note);
            byId.put(ended.id(), ended);
            endings.merge(how, 1L, Long::sum);
            notifyAll();
        }
        audit(ended);
        changes.signal();
        return ended;
    }

    /** How many have ended in that way. */
    public synchronized long ended(Handoff.State how) {
        return endings.getOrDefault(how, 0L);
    }

    /** The hand-off once it has ended, or as it stands at the deadline. */
    public synchronized Handoff await(Handoff handoff, Deadline deadline) {
        deadline.waitOn(this, () -> !isPending(handoff.id()));
        return find(handoff.id()).orElse(handoff);
    }

    /** The hand-off once it has ended, however often the person extends it. */
    public Handoff awaitEnd(Handoff handoff) {
        return await(handoff, until(handoff.latestEnd().plus(TIME_TO_END)));
    }

    private static Deadline until(Instant time) {
        return Deadline.inMillis(Duration.between(Instant.now(), time).toMillis() + 1);
    }

    /** @param yields whether the request must keep out of the lanes that people have */
    public LaneUse laneUse(boolean yields) {
        return new LaneUse(this, yields);
    }

    synchronized void arrived(LaneUse laneUse) {
        laneUses.add(laneUse);
    }

    synchronized void left(LaneUse laneUse) {
        laneUses.remove(laneUse);
        notifyAll();
    }

    /** The listener runs on the thread that begins or ends it. */
    public void whenBegunOrEnded(Consumer<Handoff> listener) {
        witness = listener;
    }

    private void audit(Handoff handoff) {
        witness.accept(handoff);
        Audit.log(
                "handoff",
                line -> line.with("handoff", handoff.id())
                        .with("lane", handoff.lane())
                        .with("state", handoff.state()));
    }

    private void makeRoom(String lane) {
        if (signingIn.containsKey(lane)) {
            throw ProblemKind.ALREADY_ACTIVE.because(
                    "A sign-in has lane '" + lane + "'. Ask for a person when it has ended.");
        }
        pending(lane).ifPresent(earlier -> {
            throw ProblemKind.ALREADY_ACTIVE.because("Lane '" + lane + "' is already waiting for a person, in hand-off "
                    + earlier.id() + ". Wait for that one, or cancel it.");
        });
        if (pending().size() >= MAX_PENDING) {
            throw ProblemKind.TOO_LARGE.because(
                    "At most " + MAX_PENDING + " hand-offs can be pending. Cancel one with DELETE /handoffs/{id}.");
        }
        if (byId.size() >= MAX_KEPT) {
            all().stream().filter(it -> !it.isPending()).findFirst().ifPresent(oldest -> byId.remove(oldest.id()));
        }
    }
}
