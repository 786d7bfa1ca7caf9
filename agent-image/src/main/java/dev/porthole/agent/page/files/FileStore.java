package dev.porthole.agent.page.files;

import static java.util.Objects.requireNonNull;

import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.Folders;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The files folder, with a folder for each lane. A file appears in it whole or not at all. */
public final class FileStore {
    public static final long MAX_FILE_BYTES = 128L << 20;
    public static final long MAX_TOTAL_BYTES = 512L << 20;
    public static final int MAX_FILES = 1_000;

    /** The name that a download will have. */
    record Slot(String lane, String name) {}

    private final Path lanes;
    private final Path incoming;
    private final Map<Slot, CompletableFuture<StoredFile>> expected = new ConcurrentHashMap<>();

    /** Why the latest downloads that failed did, for whoever asks for their files. */
    private final Map<Slot, Problem> lost = new ConcurrentHashMap<>();

    /** Bytes of files that are still being written. They count towards the total. */
    private final AtomicLong arriving = new AtomicLong();

    /** The bytes that each download under way has brought so far. They count towards the total too. */
    private final Map<Slot, Long> received = new ConcurrentHashMap<>();

    public FileStore(Path folder) {
        Path root = folder.toAbsolutePath().normalize();
        lanes = root.resolve("lanes");
        incoming = root.resolve("incoming");
    }

    public List<StoredFile> list() {
        return children(lanes).stream()
                .flatMap(lane -> children(lane).stream())
                .flatMap(file -> describe(file).stream())
                .toList();
    }

    /**
     * The file with that name or path. A download of that name that is under way is waited for.
     *
     * @param lane where a name is looked for first
     * @param visible the other lanes whose files the caller may have
     */
    public StoredFile find(String nameOrPath, String lane, Predicate<String> visible, Deadline deadline) {
        Predicate<String> allowed = visible.or(lane::equals);
        List<CompletableFuture<StoredFile>> awaited = expected.entrySet().stream()
                .filter(it -> it.getKey().name.equals(nameOrPath) && allowed.test(it.getKey().lane))
                .map(Map.Entry::getValue)
                .toList();
        CompletableFuture<StoredFile> own = expected.get(new Slot(lane, nameOrPath));
        if (own != null) {
            return deadline.await(own, "the download to finish");
        }
        // Only what the folder lists can match, so no path leads out of it.
        List<StoredFile> matches = list().stream()
                .filter(file -> allowed.test(file.lane()))
                .filter(file -> file.name().equals(nameOrPath) || file.path().equals(nameOrPath))
                .toList();
        if (matches.isEmpty() && awaited.size() == 1) {
            return deadline.await(awaited.getFirst(), "the download to finish");
        }
        if (matches.isEmpty()) {
            Problem why = lost.get(new Slot(lane, nameOrPath));
            throw why == null ? missing(nameOrPath) : why;
        }
        return matches.stream()
                .filter(file -> matches.size() == 1 || file.lane().equals(lane))
                .findFirst()
                .orElseThrow(() -> ProblemKind.INVALID_REQUEST.because(
                        "Several lanes have a file '" + nameOrPath + "'. Give 'lane': "
                                + matches.stream().map(StoredFile::lane).collect(Collectors.joining(", ")) + "."));
    }

    /** Replaces a file of that name, but only once the new one has arrived whole. */
    public StoredFile put(String lane, String name, InputStream bytes) {
        Path target = pathOf(lane, name);
        Path part = incoming().resolve(UUID.randomUUID() + ".part");
        long room = room(target);
        long size = 0;
        try {
            try (OutputStream out = Files.newOutputStream(part)) {
                byte[] buffer = new byte[1 << 16];
                for (int count; (count = read(bytes, buffer)) >= 0; ) {
                    size += count;
                    checkSize(size, room - (arriving.addAndGet(count) - size));
                    out.write(buffer, 0, count);
                }
            }
            return moveIn(part, lane, name);
        } catch (IOException e) {
            throw unwritable(e);
        } finally {
            arriving.addAndGet(-size);
            discard(part);
        }
    }

    /** Keeps the file under a free name, unless the lane has it under the suggested one already. */
    StoredFile putBeside(String lane, String suggested, InputStream bytes) {
        CompletableFuture<StoredFile> result = new CompletableFuture<>();
        Slot slot = expect(lane, suggested, result);
        try {
            StoredFile file = put(lane, slot.name, bytes);
            result.complete(file);
            Optional<StoredFile> earlier = describe(pathOf(lane, FileNames.variant(suggested, 0)))
                    .filter(other -> !other.equals(file) && read(other).equals(read(file)));
            earlier.ifPresent(same -> delete(file));
            return earlier.orElse(file);
        } catch (RuntimeException e) {
            result.completeExceptionally(e);
            throw e;
        } finally {
            release(slot);
        }
    }

    /** Mapped, so that a large file takes no heap. */
    public ByteBuffer read(StoredFile file) {
        try (FileChannel channel = FileChannel.open(pathOf(file.lane(), file.name()))) {
            return channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size());
        } catch (NoSuchFileException e) {
            throw missing(file.name());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Empty once it has been deleted. */
    public Optional<Instant> writtenAt(StoredFile file) {
        try {
            return Optional.of(
                    Files.getLastModifiedTime(pathOf(file.lane(), file.name())).toInstant());
        } catch (IOException gone) {
            return Optional.empty();
        }
    }

    public void delete(StoredFile file) {
        try {
            Files.deleteIfExists(pathOf(file.lane(), file.name()));
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    /** Where files are written until they are whole. */
    Path incoming() {
        try {
            return Folders.createPrivate(incoming);
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    /** An empty folder for the downloads of one context's browser. The lock on its profile keeps other agents out. */
    Path clearedFor(String contextId) {
        try {
            Path folder = Folders.createPrivate(FileNames.resolve(incoming(), "of-" + contextId));
            children(folder).forEach(FileStore::discard);
            return folder;
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    /** Removes what an agent that was killed left half written. Another agent's files in progress are newer. */
    void sweep() {
        long longAgo = Instant.now().minus(Duration.ofHours(1)).toEpochMilli();
        children(incoming).stream()
                .filter(part -> Files.isRegularFile(part) && part.toFile().lastModified() < longAgo)
                .forEach(FileStore::discard);
    }

    /** Keeps a free name for a download until its result is known. */
    Slot expect(String lane, String suggested, CompletableFuture<StoredFile> result) {
        for (int copy = 0; ; copy++) {
            Slot slot = new Slot(lane, FileNames.variant(suggested, copy));
            if (!Files.exists(pathOf(lane, slot.name)) && expected.putIfAbsent(slot, result) == null) {
                return slot;
            }
        }
    }

    void release(Slot slot) {
        expected.remove(slot);
        received.remove(slot);
    }

    /** Refuses a download that has outgrown the room. */
    void progress(Slot slot, long receivedBytes, long totalBytes) {
        checkSize(totalBytes, Long.MAX_VALUE);
        checkSize(receivedBytes, room(pathOf(slot.lane, slot.name)));
        received.put(slot, receivedBytes);
    }

    long receivedBy(Slot slot) {
        return received.getOrDefault(slot, 0L);
    }

    void lose(Slot slot, Problem why) {
        if (lost.size() >= MAX_FILES) {
            lost.clear();
        }
        lost.put(slot, why);
        release(slot);
    }

    /** The limits are checked again here, where no other file can slip in between. */
    synchronized StoredFile moveIn(Path whole, String lane, String name) throws IOException {
        Path target = pathOf(lane, name);
        long size = Files.size(whole);
        checkSize(size, room(target));
        Folders.createPrivate(requireNonNull(target.getParent()));
        Files.move(whole, target, StandardCopyOption.ATOMIC_MOVE);
        lost.remove(new Slot(lane, name));
        return new StoredFile(name, FileNames.text(target), size, lane);
    }

    static void checkSize(long size, long room) {
        if (size > MAX_FILE_BYTES) {
            throw ProblemKind.TOO_LARGE.because("A file may have at most " + (MAX_FILE_BYTES >> 20) + " MiB.");
        }
        if (size > room) {
            throw ProblemKind.TOO_LARGE.because("All files together may have at most " + (MAX_TOTAL_BYTES >> 20)
                    + " MiB. Remove some with DELETE /files/{name}.");
        }
    }

    static void discard(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            // The next sweep tries again.
        }
    }

    Problem unwritable(IOException e) {
        return ProblemKind.INTERNAL.because(
                "Could not write in " + lanes.getParent() + " (" + e + "). The volume may be full, or not writable.");
    }

    private long room(Path replaced) {
        String path = FileNames.text(replaced);
        List<StoredFile> others =
                list().stream().filter(file -> !file.path().equals(path)).toList();
        if (others.size() >= MAX_FILES) {
            throw ProblemKind.TOO_LARGE.because(
                    "There may be at most " + MAX_FILES + " files. Remove some with DELETE /files/{name}.");
        }
        return MAX_TOTAL_BYTES
                - others.stream().mapToLong(StoredFile::sizeBytes).sum()
                - received.entrySet().stream()
                        .filter(download -> !pathOf(download.getKey().lane, download.getKey().name)
                                .equals(replaced))
                        .mapToLong(Map.Entry::getValue)
                        .sum();
    }

    private Path pathOf(String lane, String name) {
        return FileNames.resolve(FileNames.resolve(lanes, lane), name);
    }

    private static int read(InputStream bytes, byte[] buffer) {
        try {
            return bytes.read(buffer);
        } catch (IOException e) {
            throw ProblemKind.INVALID_REQUEST.because("The file did not arrive whole. Send it again.");
        }
    }

    private static Problem missing(String name) {
        return ProblemKind.NOT_FOUND.because(
                "There is no file '" + name + "'. GET /files lists them, and PUT /files/{name} stages one.");
    }

    private static Optional<StoredFile> describe(Path file) {
        try {
            return Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
                    ? Optional.of(new StoredFile(
                            FileNames.nameOf(file),
                            FileNames.text(file),
                            Files.size(file),
                            FileNames.nameOf(requireNonNull(file.getParent()))))
                    : Optional.empty();
        } catch (IOException justDeleted) {
            return Optional.empty();
        }
    }

    private static List<Path> children(Path folder) {
        if (!Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
            return List.of();
        }
        try (Stream<Path> children = Files.list(folder)) {
            return children.sorted().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
