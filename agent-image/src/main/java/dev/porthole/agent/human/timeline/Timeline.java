package dev.porthole.agent.human.timeline;

import dev.porthole.agent.security.mask.Mask;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.agent.support.schema.LongText;
import dev.porthole.common.Audit;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What has happened in the session. Adding to it costs a caller only a place in a queue. An entry is masked, logged and
 * kept a moment later, since a page may tell what was typed only after the request has ended.
 */
public final class Timeline {
    private static final Duration SETTLING = Duration.ofSeconds(1);
    private static final int MAX_UNSETTLED = 5_000;

    private final Supplier<Mask> mask;
    private final StepScreenshots pictures = new StepScreenshots();
    private final Deque<Entry> unsettled = new ArrayDeque<>();

    /** Apart, so that no page can push out the record of what callers did. */
    private final EntryRing ofCallers = new EntryRing();

    private final EntryRing ofPages = new EntryRing();
    private final Object settling = new Object();
    private volatile Runnable whenSettled = () -> {};
    private long lastSeq;
    private boolean writing;

    public Timeline(Supplier<Mask> mask) {
        this.mask = mask;
    }

    public StepScreenshots pictures() {
        return pictures;
    }

    /** Gives its number. */
    public synchronized long add(Happening happening) {
        if (unsettled.size() >= MAX_UNSETTLED) {
            // The writer has fallen behind, as when the log is not being read.
            return ++lastSeq;
        }
        unsettled.add(happening.numbered(++lastSeq, Instant.now()));
        if (!writing) {
            writing = true;
            Thread.ofVirtual().name("timeline").start(this::write);
        }
        return lastSeq;
    }

    /** Oldest first. */
    public List<Entry> after(long seq, int limit) {
        List<byte[]> older;
        List<Entry> newer;
        synchronized (this) {
            older = kept(seq, limit);
            newer = unsettled.stream()
                    .filter(it -> it.seq() > seq)
                    .limit(limit - older.size())
                    .toList();
        }
        return shown(Stream.concat(older.stream().map(Timeline::read), newer.stream()));
    }

    /** Only those that are masked for good. */
    public List<Entry> settledAfter(long seq, int limit) {
        return shown(kept(seq, limit).stream().map(Timeline::read));
    }

    public synchronized void numberFrom(long seq) {
        lastSeq = Math.max(lastSeq, seq);
    }

    /** Takes an earlier pod's entry. */
    public synchronized void restore(Entry entry) {
        ringOf(entry).add(entry.seq(), Json.write(entry));
    }

    public void whenSettled(Runnable listener) {
        whenSettled = listener;
    }

    /** For an agent that is ending. */
    public void settleAll() {
        settle(Instant.MAX);
    }

    private void write() {
        while (true) {
            Deadline.inMillis(SETTLING.toMillis()).pause(SETTLING.toMillis() / 4);
            settle(Instant.now().minus(SETTLING));
            synchronized (this) {
                if (unsettled.isEmpty()) {
                    writing = false;
                    return;
                }
            }
        }
    }

    private void settle(Instant until) {
        synchronized (settling) {
            List<Entry> due;
            synchronized (this) {
                // Under a flood there is no room to wait.
                boolean crowded = unsettled.size() > MAX_UNSETTLED / 2;
                due = unsettled.stream()
                        .takeWhile(it -> crowded || it.at().isBefore(until))
                        .toList();
            }
            Mask now = mask.get();
            for (Entry raw : due) {
                Entry entry = raw.masked(now);
                byte[] json = Json.write(entry);
                synchronized (this) {
                    ringOf(entry).add(entry.seq(), json);
                    unsettled.removeFirst();
                }
                log(entry);
            }
            if (!due.isEmpty()) {
                whenSettled.run();
            }
        }
    }

    /** Logs travel further than the timeline does, so a line has no fields of the request and no query. */
    private static void log(Entry entry) {
        Audit.log(
                "timeline",
                line -> line.with("seq", entry.seq())
                        .with("by", entry.by())
                        .with("lane", entry.lane().isEmpty() ? null : entry.lane())
                        .with("kind", Json.nameOf(entry.kind()))
                        .with("operation", entry.operation())
                        .with("outcome", entry.outcome())
                        .with("ms", entry.ms())
                        .with(
                                "url",
                                entry.url().isEmpty()
                                        ? null
                                        : LongText.shortened(entry.url().split("[;?#\\s]", 2)[0], 300)));
    }

    private synchronized List<byte[]> kept(long seq, int limit) {
        return Stream.concat(ofCallers.after(seq, limit), ofPages.after(seq, limit))
                .sorted(Map.Entry.comparingByKey())
                .limit(limit)
                .map(Map.Entry::getValue)
                .toList();
    }

    private static Entry read(byte[] json) {
        return Json.MAPPER.convertValue(Json.parse(json), Entry.class);
    }

    private List<Entry> shown(Stream<Entry> entries) {
        Mask now = mask.get();
        return entries.map(it -> it.masked(now).pictured(pictures.has(it.seq())))
                .toList();
    }

    private EntryRing ringOf(Entry entry) {
        return entry.kind().comesFromPages() ? ofPages : ofCallers;
    }
}
