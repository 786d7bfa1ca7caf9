package dev.porthole.operator.agent;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import dev.porthole.operator.archive.Archive;
import dev.porthole.operator.archive.Bucket;
import dev.porthole.operator.archive.SessionArchive;
import dev.porthole.protocol.Archiving;
import dev.porthole.protocol.PodContract;
import dev.porthole.protocol.Wire;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Moves one agent's timeline, downloads and recordings to the archive, and first gives it back what earlier pods had. */
final class Archiver {

    /** The pod's own time in which to end. */
    private static final Duration LAST_CHANCE = Duration.ofSeconds(30);

    private static final Duration WHILE_ENDING = Duration.ofMillis(200);

    /** So that a pod that has been broken into cannot fill the bucket. */
    private static final long MAX_BYTES_OF_POD = 10L << 30;

    private static final long MAX_SEQ = 9_999_999_999_999_999L;

    private final AgentClient client;
    private final AgentPoller poller;
    private final AgentTarget target;
    private final Archive archive;
    private final SessionArchive folder;
    private final Instant createdAt;
    private final Trouble trouble;
    private final Semaphore nudges = new Semaphore(0);
    private volatile boolean finishing;
    private Archiving.Receipt receipt;
    private @Nullable List<String> described;
    private long storedBytes;

    Archiver(AgentClient client, AgentPoller poller, Archive archive, Instant createdAt, Trouble trouble) {
        this.client = client;
        this.poller = poller;
        this.target = poller.target();
        this.archive = archive;
        this.folder = archive.of(target.session().namespace(), target.session().uid());
        this.createdAt = createdAt;
        this.trouble = trouble;
        this.receipt = receipt(false, 0, List.of());
    }

    void nudge() {
        nudges.release();
    }

    void finish() {
        finishing = true;
        nudge();
    }

    /** @param pod how it fares, also once its session has been deleted */
    void run(Supplier<PodLife> pod) throws InterruptedException {
        Long collected = null;
        Backoff backoff = new Backoff(System::nanoTime);
        while (!finishing) {
            Long offered = poller.archiveRevision();
            if (offered == null || offered.equals(collected)) {
                nudges.acquire();
            } else if (backoff.isPausing()) {
                backoff.await(nudges);
            } else {
                boolean stored = attempt().isPresent();
                collected = stored ? offered : collected;
                backoff.tried(stored);
            }
        }
        long end = System.nanoTime() + LAST_CHANCE.toNanos();
        while (poller.archiveRevision() != null
                && pod.get() == PodLife.ENDING
                && end - System.nanoTime() > 0
                && !attempt().orElse(false)) {
            Thread.sleep(WHILE_ENDING);
        }
    }

    /** Gives whether the agent has ended; nothing after a failure. */
    private Optional<Boolean> attempt() throws InterruptedException {
        CallPermits.Turn turn = client.archivePermits().await(target);
        try {
            boolean ended = collect();
            trouble.ended();
            return Optional.of(ended);
        } catch (Problem problem) {
            trouble.began(problem.detail());
        } catch (IOException podIsAway) {
            // The session's own condition tells of that.
        } finally {
            turn.end();
        }
        return Optional.empty();
    }

    private boolean collect() throws IOException, InterruptedException {
        while (true) {
            Archiving.Batch batch = client.exchange(target, PodContract.ARCHIVE_PATH, receipt, Archiving.Batch.class);
            receipt = receipt(false, 0, List.of());
            if (!batch.restored()) {
                restore();
                receipt = receipt(true, 0, List.of());
                continue;
            }
            check(batch);
            store(batch);
            if (batch.entries().isEmpty() && batch.items().isEmpty()) {
                return batch.ending();
            }
            if (!finishing && batch.items().isEmpty() && batch.entries().size() < Archiving.MAX_ENTRIES) {
                // The receipt goes with the next request. Asking at once would store a busy session's entries one by
                // one.
                return false;
            }
        }
    }

    /** In this order nothing names what is not there yet. */
    private void store(Archiving.Batch batch) throws IOException, InterruptedException {
        for (Archiving.Item item : batch.items()) {
            HttpResponse<InputStream> answer = client.openItem(target, item.path());
            try (InputStream bytes = answer.body()) {
                // A picture may have made way for newer ones.
                if (answer.statusCode() == 200) {
                    folder.put(item.path(), new Bucket.Content(bytes, item.sizeBytes()));
                    count(item.sizeBytes());
                } else if (answer.statusCode() != 404) {
                    throw new IOException("HTTP " + answer.statusCode());
                }
            }
        }
        if (!batch.present().equals(described)) {
            count(0);
            folder.describe(target.session().name(), createdAt, batch.present());
            if (described == null) {
                archive.enter(target.session(), createdAt);
            }
            described = batch.present();
        }
        long lastSeq = 0;
        if (!batch.entries().isEmpty()) {
            count(Wire.write(batch.entries()).length);
            folder.append(batch.entries());
            lastSeq = SessionArchive.seqOf(batch.entries().getLast());
        }
        receipt = receipt(
                false, lastSeq, batch.items().stream().map(Archiving.Item::path).toList());
    }

    private void restore() throws IOException, InterruptedException {
        count(0);
        Optional<SessionArchive.Manifest> manifest = folder.manifest();
        if (manifest.isEmpty()) {
            return;
        }
        List<String> present = manifest.get().present();
        var earlier = new Archiving.Earlier(target.podUid(), present, folder.latestEntries());
        List<String> missing = requireNonNullElse(
                client.exchange(target, PodContract.EARLIER_PATH, earlier, Archiving.Missing.class)
                        .paths(),
                List.of());
        for (String path :
                present.stream().filter(new HashSet<>(missing)::contains).toList()) {
            Optional<Bucket.Content> content = folder.open(path);
            if (content.isPresent()) {
                try (InputStream bytes = content.get().bytes()) {
                    client.putItem(target, path, bytes);
                }
            }
        }
    }

    private static void check(Archiving.Batch batch) {
        boolean sound = batch.entries() != null
                && batch.items() != null
                && batch.present() != null
                && batch.items().size() <= Archiving.MAX_ITEMS
                && batch.items().stream()
                        .allMatch(it -> it != null
                                && Archiving.isPath(it.path())
                                && it.sizeBytes() >= 0
                                && it.sizeBytes() <= Archiving.MAX_ITEM_BYTES)
                && batch.present().stream().allMatch(Archiving::isPath)
                && batch.entries().stream().allMatch(Archiver::isEntry);
        if (!sound) {
            throw ProblemKind.INVALID_REQUEST.because("The pod offers something that no archive takes.");
        }
    }

    private static boolean isEntry(@Nullable JsonNode entry) {
        return entry != null && SessionArchive.seqOf(entry) > 0 && SessionArchive.seqOf(entry) <= MAX_SEQ;
    }

    /** Each request to the store costs something, however little it carries. */
    private void count(long bytes) {
        if (storedBytes > MAX_BYTES_OF_POD) {
            throw ProblemKind.TOO_LARGE.because("This pod has archived " + (MAX_BYTES_OF_POD >> 30)
                    + " GiB, which is the most. Its next pod archives again.");
        }
        storedBytes += bytes + (16 << 10);
    }

    private Archiving.Receipt receipt(boolean restored, long lastSeq, List<String> paths) {
        return new Archiving.Receipt(target.podUid(), restored, lastSeq, paths);
    }
}
