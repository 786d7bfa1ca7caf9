package dev.porthole.agent.human.recording;

import static java.util.Objects.requireNonNullElse;

import dev.porthole.agent.chromium.Browser;
import dev.porthole.agent.chromium.BrowserListener;
import dev.porthole.agent.chromium.Launch;
import dev.porthole.agent.chromium.Supervisor;
import dev.porthole.agent.page.files.UnfetchedFiles;
import dev.porthole.agent.page.tabs.FrontLane;
import dev.porthole.agent.support.Activity;
import dev.porthole.agent.support.ChangeSignal;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.process.ChildProcess;
import dev.porthole.agent.support.process.Programs;
import dev.porthole.common.ProblemKind;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The stored recordings, and the one that is being made. */
public final class Recordings implements BrowserListener {
    public static final int MIN_BYTES = 1 << 20;
    public static final int MAX_BYTES = 128 << 20;

    /** They share their volume with the profiles, and a context's is 1 GiB by default. */
    private static final long MAX_TOTAL_BYTES = 512 << 20;

    private static final int MAX_COUNT = 100;

    private final RecordingStore store;
    private final Programs programs;
    private final Supervisor supervisor;
    private final FrontLane front;
    private final BooleanSupplier personNeeded;
    private final Activity activity;
    private final UnfetchedFiles unfetched;
    private volatile @Nullable Recorder latest;
    private volatile Consumer<Recording> whenEnded = _ -> {};

    /** @param handoffChanges signalled whenever {@code personNeeded} may have changed */
    public Recordings(
            Path folder,
            Programs programs,
            Supervisor supervisor,
            FrontLane front,
            BooleanSupplier personNeeded,
            ChangeSignal handoffChanges,
            Activity activity,
            UnfetchedFiles unfetched) {
        this.activity = activity;
        this.unfetched = unfetched;
        this.store = new RecordingStore(folder);
        this.programs = programs;
        this.supervisor = supervisor;
        this.front = front;
        this.personNeeded = personNeeded;
        handoffChanges.listen(() -> active().ifPresent(Recorder::handoffsChanged));
    }

    /** Returns once the first frame is stored, or at once when the recording begins paused. */
    public synchronized Recording start(String lane, int fps, long maxBytes, Deadline deadline) {
        Browser browser = supervisor.active(deadline).browser();
        String display = browser.display();
        Launch launch = browser.launch();
        if (display == null || launch == null) {
            throw ProblemKind.INVALID_REQUEST.because(
                    "A recording needs the agent's own display, and this browser is headless or was not started by the agent."
                            + " Start it headed, on Xvfb.");
        }
        Path ffmpeg = programs.find("ffmpeg")
                .orElseThrow(() -> ProblemKind.INSTALL_REQUIRED.because(
                        "A recording needs ffmpeg on the PATH. Install your system's ffmpeg package."));
        Optional<Recorder> other = active();
        if (other.isPresent()) {
            throw ProblemKind.ALREADY_ACTIVE.because(
                    "The display is already being recorded. Stop that with POST /recordings/"
                            + other.get().id() + "/stop.");
        }
        Recording began = new Recording(
                UUID.randomUUID().toString(),
                Recording.State.RECORDING,
                lane,
                null,
                Instant.now(),
                fps,
                launch.displayWidth(),
                launch.displayHeight(),
                0,
                0);
        Runnable letGo = front.hold(lane, "a recording");
        WebmFile file;
        try {
            file = store.create(began, Math.min(maxBytes, room()));
        } catch (RuntimeException e) {
            letGo.run();
            throw e;
        }
        Recorder recorder = new Recorder(began, file, () -> new FfmpegCapture(ffmpeg, display, began), personNeeded);
        latest = recorder;
        unfetched.add(began.id());
        Runnable ended = activity.begin();
        Thread.ofPlatform().daemon().name("recorder").start(() -> {
            try {
                recorder.run(last -> {
                    // Before the recorder is done, so that the next may be of another lane.
                    letGo.run();
                    store.update(last);
                    whenEnded.accept(last);
                });
            } finally {
                ended.run();
            }
        });
        if (!recorder.awaitBeginning(deadline)) {
            delete(began.id(), Deadline.inMillis(5_000));
            throw deadline.timeout("ffmpeg's first frame");
        }
        Recording now = find(began.id());
        if (now.durationMs() == 0 && recorder.done()) {
            store.delete(now.id());
            unfetched.remove(now.id());
            throw ProblemKind.START_FAILED.because("Nothing was recorded. " + requireNonNullElse(now.reason(), ""));
        }
        return now;
    }

    /** Stopping a recording that has ended changes nothing. */
    public Recording stop(String id, Deadline deadline) {
        active().filter(recorder -> recorder.id().equals(id)).ifPresent(recorder -> {
            recorder.end(Recording.State.FINISHED, null);
            recorder.awaitEnd(deadline);
        });
        return find(id);
    }

    public List<Recording> list() {
        Optional<Recorder> active = active();
        return store.list().stream().map(stored -> live(stored, active)).toList();
    }

    /** The video as far as it has been made. */
    public ByteBuffer read(String id) {
        Recording recording = find(id);
        if (active().filter(recorder -> recorder.id().equals(id)).isEmpty()) {
            unfetched.remove(id);
        }
        return store.read(recording);
    }

    public void delete(String id, Deadline deadline) {
        store.delete(stop(id, deadline).id());
        unfetched.remove(id);
    }

    public void whenEnded(Consumer<Recording> listener) {
        whenEnded = listener;
    }

    public boolean has(String id) {
        return store.find(id).isPresent();
    }

    /** Its video and then its description, by their names. None for one that has no frame. */
    public Map<String, ByteBuffer> filesOf(String id) {
        return store.find(id)
                .filter(it -> it.durationMs() > 0)
                .map(store::filesOf)
                .orElse(Map.of());
    }

    /** Takes one of {@link #filesOf} back. */
    public void restore(String name, InputStream bytes) {
        store.restore(name, bytes);
    }

    public Optional<ChildProcess> process() {
        return active().flatMap(Recorder::process);
    }

    @Override
    public void browserStarted(Browser browser, boolean recovering, Deadline deadline) {
        // A paused recording has no ffmpeg to notice that its display has gone, and the number may be used again.
        browser.cdp()
                .whenClosed(status -> active().ifPresent(
                                recorder -> recorder.end(Recording.State.INTERRUPTED, "The browser was lost.")));
    }

    @Override
    public void browserStopping(Browser browser, Deadline deadline) {
        active().ifPresent(recorder -> {
            recorder.end(Recording.State.FINISHED, "The browser was stopped.");
            recorder.awaitEnd(deadline);
        });
    }

    private Recording find(String id) {
        Optional<Recorder> active = active();
        return store.find(id)
                .map(stored -> live(stored, active))
                .orElseThrow(() -> ProblemKind.NOT_FOUND.because(
                        "There is no recording with id '" + id + "'. GET /recordings lists them."));
    }

    /** @param active looked up before the store was read, since a recorder notes its end there before it is done */
    private static Recording live(Recording stored, Optional<Recorder> active) {
        return active.filter(recorder -> recorder.id().equals(stored.id()))
                .map(recorder -> stored.in(recorder.state(), null))
                .orElse(stored);
    }

    private Optional<Recorder> active() {
        return Optional.ofNullable(latest).filter(recorder -> !recorder.done());
    }

    private long room() {
        List<Recording> all = store.list();
        long room =
                MAX_TOTAL_BYTES - all.stream().mapToLong(Recording::sizeBytes).sum();
        if (all.size() >= MAX_COUNT || room < MIN_BYTES) {
            throw ProblemKind.TOO_LARGE.because("The agent keeps at most " + MAX_COUNT + " recordings and "
                    + (MAX_TOTAL_BYTES >> 20) + " MiB of them. Remove one with DELETE /recordings/{id}.");
        }
        return room;
    }
}
