package dev.porthole.agent.human.handoff;

import dev.porthole.common.Problem;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One request's stay in the lanes that it touches. If a hand-off or a sign-in begins in one of them meanwhile, the request gets 423
 * and nothing of what it found. Its fields are guarded by the {@link Handoffs}.
 */
public final class LaneUse {
    private final Handoffs handoffs;
    private final boolean yields;
    private final Set<String> lanes = new HashSet<>();
    private @Nullable Thread worker;
    private @Nullable Problem eviction;
    private boolean interrupted;

    LaneUse(Handoffs handoffs, boolean yields) {
        this.handoffs = handoffs;
        this.yields = yields;
    }

    /** Runs the whole request. */
    public <T> T run(Supplier<T> request) {
        if (!yields) {
            return request.get();
        }
        handoffs.arrived(this);
        T answer;
        try {
            answer = request.get();
        } catch (RuntimeException e) {
            requireNotEvicted();
            throw e;
        } finally {
            handoffs.left(this);
        }
        requireNotEvicted();
        return answer;
    }

    /** Runs work on a tab, which a hand-off stops at its next wait, so that no input of it reaches the person's page. */
    public <T> T interruptibly(Supplier<T> work) {
        synchronized (handoffs) {
            requireNotEvicted();
            worker = Thread.currentThread();
        }
        try {
            return work.get();
        } finally {
            synchronized (handoffs) {
                worker = null;
                if (interrupted) {
                    // Left set, the flag would break the sending of the answer.
                    Thread.interrupted();
                }
            }
        }
    }

    public void enter(String lane) {
        synchronized (handoffs) {
            if (!tryEnter(lane)) {
                throw handoffs.takenFrom(this, lane, "").orElseThrow();
            }
        }
    }

    public boolean tryEnter(String lane) {
        synchronized (handoffs) {
            if (yields && handoffs.takenFrom(this, lane, "").isPresent()) {
                return false;
            }
            lanes.add(lane);
            return true;
        }
    }

    void evictFrom(String lane) {
        if (eviction == null && lanes.contains(lane)) {
            eviction = handoffs.takenFrom(
                            this, lane, " This request was under way when it began, and may have had an effect.")
                    .orElse(null);
            if (eviction != null && worker != null) {
                interrupted = true;
                worker.interrupt();
            }
        }
    }

    boolean isBeingEvicted() {
        return interrupted;
    }

    private void requireNotEvicted() {
        synchronized (handoffs) {
            if (eviction != null) {
                throw eviction;
            }
        }
    }
}
