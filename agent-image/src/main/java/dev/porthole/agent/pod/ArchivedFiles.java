package dev.porthole.agent.pod;

import dev.porthole.agent.human.recording.Recording;
import dev.porthole.agent.human.recording.Recordings;
import dev.porthole.agent.page.files.FileStore;
import dev.porthole.agent.page.files.StoredFile;
import dev.porthole.agent.page.files.UnfetchedFiles;
import dev.porthole.agent.security.mask.FileMask;
import dev.porthole.agent.security.mask.Mask;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.Archiving;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The downloads and recordings of the session, by their paths in its archive. */
public final class ArchivedFiles {
    private static final Logger LOG = LoggerFactory.getLogger(ArchivedFiles.class);

    /** A file that is deleted while it waits still takes its room on the disk. */
    private static final long MAX_WAITING_BYTES = 1L << 30;

    /** @param stored what follows once the archive has it */
    private record Waiting(ByteBuffer bytes, Runnable stored) {}

    private final Map<String, Waiting> waiting = new LinkedHashMap<>();

    /** Those that the next pod is to get back, each with whether this one still has it. */
    private final Map<String, BooleanSupplier> returning = new LinkedHashMap<>();

    private final Set<String> missing = new HashSet<>();
    private final Instant began = Instant.now();
    private final FileStore files;
    private final Recordings recordings;
    private final UnfetchedFiles unfetched;
    private final Supplier<Mask> mask;

    public ArchivedFiles(FileStore files, Recordings recordings, UnfetchedFiles unfetched, Supplier<Mask> mask) {
        this.files = files;
        this.recordings = recordings;
        this.unfetched = unfetched;
        this.mask = mask;
    }

    /**
     * Takes hold of the file at once, since its caller may delete it, and gives the slow rest of the work. One that holds a
     * typed secret is archived masked. That copy is not the file, so it does not come back.
     */
    Runnable adding(StoredFile file, long seq) {
        ByteBuffer bytes = files.read(file);
        BooleanSupplier unchanged = unchanged(file);
        return () -> {
            Mask now = mask.get();
            String maskedName = now.apply(file.name());
            // The mask may be longer than the secret, and a key's length has a limit.
            String name = Archiving.isPath(new Archiving.Download(seq, file.lane(), maskedName).path())
                    ? maskedName
                    : Mask.TEXT;
            ByteBuffer masked = now.isEmpty() ? bytes : FileMask.masked(bytes, now);
            boolean whole = name.equals(file.name()) && masked.equals(bytes);
            offer(
                    new Archiving.Download(seq, file.lane(), name).path(),
                    masked,
                    whole ? unchanged : () -> false,
                    whole ? () -> unfetched.remove(file.path()) : () -> {});
        };
    }

    void add(Recording recording) {
        recordings
                .filesOf(recording.id())
                .forEach((name, bytes) ->
                        offer("recordings/" + name, bytes, () -> recordings.has(recording.id()), () -> {
                            if (name.endsWith(".json")) {
                                unfetched.remove(recording.id());
                            }
                        }));
    }

    synchronized List<Archiving.Item> next(int most) {
        return waiting.entrySet().stream()
                .limit(most)
                .map(it -> new Archiving.Item(it.getKey(), it.getValue().bytes.remaining()))
                .toList();
    }

    synchronized Optional<ByteBuffer> read(String path) {
        return Optional.ofNullable(waiting.get(path)).map(it -> it.bytes.duplicate());
    }

    /** @param withThose items that are stored before this list is */
    synchronized List<String> present(List<Archiving.Item> withThose) {
        returning.values().removeIf(has -> !has.getAsBoolean());
        return returning.keySet().stream()
                .filter(path -> !waiting.containsKey(path)
                        || withThose.stream().anyMatch(it -> it.path().equals(path)))
                .toList();
    }

    void stored(String path) {
        Waiting done;
        synchronized (this) {
            done = waiting.remove(path);
        }
        if (done != null) {
            done.stored.run();
        }
    }

    /** Of what earlier pods had, gives what this one lacks. A context's volume still has it all. */
    synchronized List<String> lacking(List<String> earlier) {
        List<StoredFile> here = files.list();
        missing.clear();
        for (String path : earlier.stream().filter(Archiving::isPath).toList()) {
            Optional<Archiving.Download> download = Archiving.Download.at(path);
            Optional<StoredFile> own = download.flatMap(it -> here.stream()
                    .filter(file -> file.lane().equals(it.lane()) && file.name().equals(it.name()))
                    .findFirst());
            if (own.isPresent()) {
                // A file that this pod has got meanwhile is the newer one.
                returning.putIfAbsent(
                        path,
                        files.writtenAt(own.get()).filter(began::isAfter).isPresent()
                                ? unchanged(own.get())
                                : () -> false);
            } else if (download.isEmpty() && recordings.has(recordingOf(path))) {
                returning.put(path, () -> recordings.has(recordingOf(path)));
            } else {
                missing.add(path);
            }
        }
        return earlier.stream().filter(missing::contains).toList();
    }

    /** Takes only what {@link #lacking} has asked for. */
    void restore(String path, InputStream bytes) {
        synchronized (this) {
            if (!missing.contains(path)) {
                throw ProblemKind.NOT_FOUND.because(
                        "This pod has not asked for that item of the archive, or has it already.");
            }
        }
        Optional<Archiving.Download> download = Archiving.Download.at(path);
        BooleanSupplier has = () -> recordings.has(recordingOf(path));
        if (download.isPresent()) {
            has = unchanged(files.put(download.get().lane(), download.get().name(), bytes));
        } else {
            recordings.restore(path.substring(path.indexOf('/') + 1), bytes);
        }
        synchronized (this) {
            missing.remove(path);
            returning.put(path, has);
        }
    }

    private synchronized void offer(String path, ByteBuffer bytes, BooleanSupplier has, Runnable stored) {
        if (waiting.values().stream().mapToLong(it -> it.bytes.remaining()).sum() + bytes.remaining()
                        > MAX_WAITING_BYTES
                || waiting.size() >= 2 * FileStore.MAX_FILES) {
            LOG.warn("Too much is waiting for the archive, so a file is left out of it.");
            return;
        }
        waiting.put(path, new Waiting(bytes, stored));
        returning.put(path, has);
    }

    private BooleanSupplier unchanged(StoredFile file) {
        Optional<Instant> written = files.writtenAt(file);
        return () -> written.isPresent() && files.writtenAt(file).equals(written);
    }

    private static String recordingOf(String path) {
        return path.replaceAll(".*/|\\..*", "");
    }
}
