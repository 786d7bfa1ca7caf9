package dev.porthole.operator.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.Archiving;
import dev.porthole.protocol.Wire;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** One session's folder in the bucket. What is in it came from a pod, so it is bounded, and only ever shown. */
public final class SessionArchive {
    public static final int MAX_BATCH_BYTES = 2 << 20;

    private static final int VERSION = 1;
    private static final String MANIFEST = "session.json";
    private static final String TIMELINE = "timeline/";
    private static final int BATCHES_AT_ONCE = 40;
    private static final int MAX_LISTED = 10_000;

    /** @param present the files that the session's next pod gets back */
    public record Manifest(int version, String name, Instant createdAt, List<String> present) {}

    public record File(long seq, String lane, String name, long sizeBytes) {}

    public record Video(String id, long sizeBytes) {}

    private final Bucket bucket;
    private final String folder;

    SessionArchive(Bucket bucket, String folder) {
        this.bucket = bucket;
        this.folder = folder;
    }

    public Optional<Manifest> manifest() {
        return bucket.read(folder + MANIFEST, MAX_BATCH_BYTES)
                .map(bytes -> parse(bytes, Manifest.class))
                .map(manifest -> {
                    if (manifest.version > VERSION) {
                        throw ProblemKind.UNAVAILABLE.because(
                                "A later release of Porthole wrote this session's archive. Upgrade Porthole to read it.");
                    }
                    return manifest;
                });
    }

    public void describe(String name, Instant createdAt, List<String> present) {
        bucket.put(folder + MANIFEST, Wire.write(new Manifest(VERSION, name, createdAt, present)));
    }

    /** Its key has its last number, so the batch that holds any number is the next key after that. */
    public void append(List<JsonNode> entries) {
        ByteArrayOutputStream lines = new ByteArrayOutputStream();
        for (JsonNode entry : entries) {
            lines.writeBytes(Wire.write(entry));
            lines.write('\n');
        }
        bucket.put(folder + TIMELINE + batchKey(seqOf(entries.getLast())), lines.toByteArray());
    }

    /** It may give fewer than there are, but none only at the end. */
    public List<JsonNode> entriesAfter(long seq, int limit) {
        return read(bucket.list(folder + TIMELINE, seq == 0 ? "" : batchKey(seq), BATCHES_AT_ONCE))
                .tailMap(seq, false)
                .values()
                .stream()
                .limit(limit)
                .toList();
    }

    public List<JsonNode> latestEntries() {
        return List.copyOf(
                read(bucket.list(folder + TIMELINE, "", Integer.MAX_VALUE).reversed())
                        .values());
    }

    public List<File> files() {
        return bucket.list(folder + "files/", "", MAX_LISTED).stream()
                .flatMap(stored -> Archiving.Download.at("files/" + stored.key())
                        .map(it -> new File(it.seq(), it.lane(), it.name(), stored.sizeBytes()))
                        .stream())
                .sorted(Comparator.comparingLong(File::seq))
                .toList();
    }

    public List<Video> recordings() {
        return bucket.list(folder + "recordings/", "", MAX_LISTED).stream()
                .filter(stored -> stored.key().endsWith(".webm"))
                .map(stored -> new Video(stored.key().replace(".webm", ""), stored.sizeBytes()))
                .toList();
    }

    public void put(String path, Bucket.Content content) {
        bucket.put(folder + path, content);
    }

    public Optional<Bucket.Content> open(String path) {
        return Archiving.isPath(path) ? bucket.open(folder + path) : Optional.empty();
    }

    public static long seqOf(JsonNode entry) {
        return entry.path("seq").asLong();
    }

    /** Reads as many of the first batches as fit in memory. One that was stored twice overlaps the next. */
    private NavigableMap<Long, JsonNode> read(List<Bucket.Stored> batches) {
        List<CompletableFuture<Optional<byte[]>>> reading = new ArrayList<>();
        long bytes = 0;
        for (Bucket.Stored batch : batches) {
            bytes += batch.sizeBytes();
            if (!reading.isEmpty() && (bytes > MAX_BATCH_BYTES || reading.size() == BATCHES_AT_ONCE)) {
                break;
            }
            reading.add(CompletableFuture.supplyAsync(
                    () -> bucket.read(folder + TIMELINE + batch.key(), 2 * MAX_BATCH_BYTES),
                    Thread::startVirtualThread));
        }
        NavigableMap<Long, JsonNode> entries = new TreeMap<>();
        try {
            reading.stream()
                    .flatMap(batch -> batch.join().stream())
                    .flatMap(batch -> new String(batch, UTF_8).lines())
                    .map(line -> parse(line.getBytes(UTF_8), JsonNode.class))
                    .forEach(entry -> entries.putIfAbsent(seqOf(entry), entry));
        } catch (CompletionException e) {
            throw Problem.of(e);
        }
        return entries;
    }

    private static String batchKey(long lastSeq) {
        return "%016d.jsonl".formatted(lastSeq);
    }

    private static <T> T parse(byte[] json, Class<T> type) {
        try {
            return Wire.read(json, type);
        } catch (IOException e) {
            throw ProblemKind.UNAVAILABLE.because("An object of this session's archive is damaged.");
        }
    }
}
