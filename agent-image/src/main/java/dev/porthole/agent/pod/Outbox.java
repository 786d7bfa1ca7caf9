package dev.porthole.agent.pod;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.human.recording.Recording;
import dev.porthole.agent.human.timeline.Entry;
import dev.porthole.agent.human.timeline.Timeline;
import dev.porthole.agent.page.files.StoredFile;
import dev.porthole.agent.support.ChangeSignal;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.Archiving;
import dev.porthole.protocol.TimelineSettings;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What waits for the operator to archive it. The pod has no way to the store, and no action waits for either. */
public final class Outbox {
    private static final Logger LOG = LoggerFactory.getLogger(Outbox.class);

    /** Each batch of entries is an object in the store. */
    private static final long BETWEEN_BATCHES_MILLIS = 5_000;

    /** How long a request for files, or the agent's end, waits for an operator that does nothing. */
    private static final long SILENCE_MILLIS = 4_000;

    private static final long LONGEST_WAIT_MILLIS = 20_000;

    /** With their pictures and the files, these fit in one batch. */
    private static final int MAX_PICTURES = Archiving.MAX_ITEMS / 2;

    private final Timeline timeline;
    private final ArchivedFiles files;
    private final ChangeSignal changes;
    private final AtomicLong revision = new AtomicLong();
    private final AtomicBoolean due = new AtomicBoolean();
    private final AtomicInteger transfers = new AtomicInteger();
    private volatile boolean on;
    private volatile boolean restored;
    private volatile boolean ending;
    private volatile boolean empty;
    private volatile long storedSeq;
    private volatile Deadline patience = Deadline.inMillis(0);

    public Outbox(Timeline timeline, ArchivedFiles files, ChangeSignal changes) {
        this.timeline = timeline;
        this.files = files;
        this.changes = changes;
        timeline.whenSettled(this::announceSoon);
    }

    public synchronized void accept(@Nullable TimelineSettings settings) {
        timeline.pictures().want(settings != null && settings.screenshots());
        Long from = settings == null ? null : settings.archiveFrom();
        if (from != null && !on) {
            timeline.numberFrom(from);
            // All that came before is an earlier pod's, or from before there was an archive.
            storedSeq = from;
            patience = Deadline.inMillis(SILENCE_MILLIS);
        }
        on = from != null;
    }

    @Nullable
    Long revision() {
        return on ? revision.get() : null;
    }

    public void downloaded(StoredFile file, long seq) {
        if (!on) {
            return;
        }
        Runnable adding = files.adding(file, seq);
        transfers.incrementAndGet();
        Thread.startVirtualThread(() -> {
            try {
                adding.run();
            } catch (Problem tooLargeToMask) {
                LOG.warn("A download in lane {} is not archived: {}", file.lane(), tooLargeToMask.detail());
            } finally {
                transfers.decrementAndGet();
                announce();
            }
        });
    }

    public void recorded(Recording recording) {
        if (on) {
            files.add(recording);
            announce();
        }
    }

    public Archiving.Batch next(Archiving.Receipt receipt) {
        restored |= receipt.restored();
        storedSeq = Math.max(storedSeq, receipt.lastSeq());
        receipt.paths().forEach(files::stored);
        boolean last = ending && transfers.get() == 0;
        Archiving.Batch batch =
                restored ? batch(last) : new Archiving.Batch(false, List.of(), List.of(), List.of(), last);
        empty = last && restored && batch.entries().isEmpty() && batch.items().isEmpty();
        // An operator that only asks again, because the store is down, gets no more time.
        if (receipt.restored() || receipt.lastSeq() > 0 || !receipt.paths().isEmpty() || empty) {
            progressed();
        }
        return batch;
    }

    public Archiving.Missing earlier(Archiving.Earlier earlier) {
        for (JsonNode entry : earlier.entries()) {
            try {
                timeline.restore(Json.MAPPER.convertValue(entry, Entry.class));
            } catch (IllegalArgumentException | NullPointerException ofALaterRelease) {
                // The archive still has it.
            }
        }
        progressed();
        return new Archiving.Missing(files.lacking(earlier.present()));
    }

    public void give(String path, Consumer<ByteBuffer> sender) {
        ByteBuffer bytes = files.read(path)
                .or(() -> Optional.of(path)
                        .filter(it -> Archiving.isPath(it) && it.startsWith("screenshots/"))
                        .flatMap(it -> timeline.pictures().read(Long.parseLong(it.replaceAll("\\D", ""))))
                        .map(ByteBuffer::wrap))
                .orElseThrow(() -> ProblemKind.NOT_FOUND.because("No item with that path is waiting to be archived."));
        transferring(() -> sender.accept(bytes));
    }

    public void take(String path, InputStream bytes) {
        transferring(() -> files.restore(path, bytes));
    }

    /** A session that has just woken is getting its files back, and a caller would find them gone. */
    public void awaitRestored() {
        awaitOperator(() -> restored);
    }

    /** For an agent that is stopping: gives the operator time to take the rest. */
    public void drain() {
        ending = true;
        patience = Deadline.inMillis(SILENCE_MILLIS);
        announce();
        awaitOperator(() -> empty);
    }

    private Archiving.Batch batch(boolean last) {
        List<Archiving.Item> items = new ArrayList<>(files.next(Archiving.MAX_ITEMS - MAX_PICTURES));
        List<String> present = files.present(items);
        List<JsonNode> entries = new ArrayList<>();
        int room = MAX_PICTURES;
        for (Entry entry : timeline.settledAfter(storedSeq, Archiving.MAX_ENTRIES)) {
            Optional<Integer> picture = timeline.pictures().sizeOf(entry.seq());
            if (picture.isPresent() && room-- == 0) {
                break;
            }
            picture.ifPresent(size -> items.add(new Archiving.Item(Archiving.screenshot(entry.seq()), size)));
            entries.add(Json.MAPPER.valueToTree(entry));
        }
        return new Archiving.Batch(true, entries, items, present, last);
    }

    private void awaitOperator(BooleanSupplier done) {
        Deadline longest = Deadline.inMillis(LONGEST_WAIT_MILLIS);
        while (on && !done.getAsBoolean() && !longest.passed() && (transfers.get() > 0 || !patience.passed())) {
            changes.await(longest.atMost(200), done);
        }
    }

    private void transferring(Runnable transfer) {
        transfers.incrementAndGet();
        try {
            transfer.run();
        } finally {
            progressed();
            transfers.decrementAndGet();
        }
    }

    private void progressed() {
        patience = Deadline.inMillis(SILENCE_MILLIS);
        changes.signal();
    }

    private void announceSoon() {
        if (on && !due.getAndSet(true)) {
            Thread.startVirtualThread(() -> {
                Deadline.inMillis(2 * BETWEEN_BATCHES_MILLIS).pause(BETWEEN_BATCHES_MILLIS);
                due.set(false);
                announce();
            });
        }
    }

    private void announce() {
        revision.incrementAndGet();
        changes.signal();
    }
}
