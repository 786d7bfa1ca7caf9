package dev.porthole.agent.human.recording;

import static java.util.Objects.requireNonNullElse;

import dev.porthole.agent.support.Folders;
import dev.porthole.agent.support.process.Programs;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.Wire;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The recordings on disk: for each, a video and a description. */
final class RecordingStore {
    private static final Logger LOG = LoggerFactory.getLogger(RecordingStore.class);
    private static final int VERSION = 1;
    private static final Pattern ID = Pattern.compile("[0-9a-f-]{36}");

    private record Description(int version, Recording recording) {}

    private final Path folder;

    RecordingStore(Path folder) {
        this.folder = folder;
    }

    WebmFile create(Recording recording, long maxBytes) {
        try {
            Folders.createPrivate(folder);
            // Described as it must be found if the agent is killed.
            describe(recording.in(Recording.State.INTERRUPTED, "The agent ended while it was recording."));
            return new WebmFile(video(recording.id()), recording, maxBytes);
        } catch (IOException e) {
            throw ProblemKind.START_FAILED.because("UID " + Programs.uid() + " cannot write " + folder + ": " + e
                    + ". Check that the volume has room, and is writable for that user.");
        }
    }

    void update(Recording recording) {
        try {
            describe(recording);
        } catch (IOException e) {
            LOG.warn("Could not note how recording {} ended: {}", recording.id(), e.toString());
        }
    }

    /** Oldest first. */
    List<Recording> list() {
        return Stream.of(requireNonNullElse(folder.toFile().list(), new String[0]))
                .filter(name -> name.endsWith(".json"))
                .flatMap(name -> find(name.replace(".json", "")).stream())
                .sorted(Comparator.comparing(Recording::startedAt))
                .toList();
    }

    Optional<Recording> find(String id) {
        if (!ID.matcher(id).matches()) {
            return Optional.empty();
        }
        try {
            Description stored = Wire.read(Files.readAllBytes(description(id)), Description.class);
            return stored.version == VERSION
                    ? Optional.of(stored.recording.measuring(WebmFile.durationMillis(video(id)), Files.size(video(id))))
                    : Optional.empty();
        } catch (IOException missingOrDamaged) {
            return Optional.empty();
        }
    }

    ByteBuffer read(Recording recording) {
        try (FileChannel channel = FileChannel.open(video(recording.id()))) {
            return channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Map<String, ByteBuffer> filesOf(Recording recording) {
        Map<String, ByteBuffer> files = new LinkedHashMap<>();
        files.put(recording.id() + ".webm", read(recording));
        files.put(recording.id() + ".json", ByteBuffer.wrap(Wire.write(new Description(VERSION, recording))));
        return files;
    }

    /** A recording is found by its description, which comes last, so one that is cut off is not. */
    void restore(String name, InputStream bytes) {
        try {
            Files.copy(bytes, Folders.createPrivate(folder).resolve(name), StandardCopyOption.REPLACE_EXISTING);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void delete(String id) {
        try {
            Files.deleteIfExists(video(id));
            Files.deleteIfExists(description(id));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void describe(Recording recording) throws IOException {
        Folders.writeAtomically(description(recording.id()), Wire.write(new Description(VERSION, recording)));
    }

    private Path video(String id) {
        return folder.resolve(id + ".webm");
    }

    private Path description(String id) {
        return folder.resolve(id + ".json");
    }
}
