package dev.porthole.agent.human.recording;

import static java.util.Objects.requireNonNull;

import dev.porthole.agent.support.ChangeSignal;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.process.ChildProcess;
import dev.porthole.common.Problem;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes one recording. A frame is written only if no hand-off has been pending since its ffmpeg started, which holds
 * however late the frame arrives. So each hand-off ends that ffmpeg, and a new one follows it.
 */
final class Recorder {
    private final Recording began;
    private final WebmFile file;
    private final Supplier<FfmpegCapture> newTake;
    private final BooleanSupplier personNeeded;
    private final ChangeSignal changes = new ChangeSignal();

    /** Counts the times at which a hand-off was seen pending. */
    private final AtomicInteger sightings = new AtomicInteger();

    private final AtomicReference<@Nullable Recording> ending = new AtomicReference<>();
    private volatile @Nullable FfmpegCapture take;
    private volatile boolean rolling;
    private volatile boolean done;

    Recorder(Recording began, WebmFile file, Supplier<FfmpegCapture> newTake, BooleanSupplier personNeeded) {
        this.began = began;
        this.file = file;
        this.newTake = newTake;
        this.personNeeded = personNeeded;
    }

    String id() {
        return began.id();
    }

    boolean done() {
        return done;
    }

    Recording.State state() {
        return personNeeded.getAsBoolean() ? Recording.State.PAUSED : Recording.State.RECORDING;
    }

    Optional<ChildProcess> process() {
        return Optional.ofNullable(take).map(FfmpegCapture::process);
    }

    void handoffsChanged() {
        if (personNeeded.getAsBoolean()) {
            sightings.incrementAndGet();
        }
        changes.signal();
    }

    /** Records until it is ended, and hands over how it ended. */
    void run(Consumer<Recording> save) {
        try (file) {
            while (ending.get() == null) {
                int seen = sightings.get();
                if (personNeeded.getAsBoolean()) {
                    changes.await(
                            Deadline.inMillis(60_000), () -> ending.get() != null || !personNeeded.getAsBoolean());
                } else {
                    roll(seen);
                }
            }
        } catch (IOException e) {
            end(Recording.State.INTERRUPTED, "The video could not be written: " + e.getMessage());
        } catch (RuntimeException e) {
            end(Recording.State.INTERRUPTED, Problem.of(e).detail());
        } finally {
            save.accept(requireNonNull(ending.get()));
            done = true;
            changes.signal();
        }
    }

    /** Waits until there is a frame, a pause or an end. */
    boolean awaitBeginning(Deadline deadline) {
        return changes.await(deadline, () -> rolling || done || personNeeded.getAsBoolean());
    }

    /** The first reason to end is the one that is kept. It does not wait, so a socket's reader may call it. */
    void end(Recording.State state, @Nullable String reason) {
        ending.compareAndSet(null, began.in(state, reason));
        FfmpegCapture current = take;
        if (current != null) {
            Thread.startVirtualThread(current::stop);
        }
        changes.signal();
    }

    void awaitEnd(Deadline deadline) {
        if (!changes.await(deadline, () -> done)) {
            throw deadline.timeout("the recording to end");
        }
    }

    private void roll(int seen) throws IOException {
        FfmpegCapture current = newTake.get();
        take = current;
        long offset = file.durationMillis();
        try {
            while (ending.get() == null) {
                byte[] frame = current.next();
                if (personNeeded.getAsBoolean() || sightings.get() != seen || ending.get() != null) {
                    return;
                }
                if (frame == null) {
                    end(Recording.State.INTERRUPTED, current.process().exitReport());
                } else if (frame.length > 0 && !file.append(offset + current.millis(), frame)) {
                    end(Recording.State.FINISHED, "It reached its size limit.");
                } else if (!rolling) {
                    rolling = true;
                    changes.signal();
                }
            }
        } finally {
            current.stop();
            take = null;
        }
    }
}
