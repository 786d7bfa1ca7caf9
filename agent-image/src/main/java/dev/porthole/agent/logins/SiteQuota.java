package dev.porthole.agent.logins;

import static java.util.Objects.requireNonNull;

import dev.porthole.agent.browser.Launch;
import dev.porthole.agent.cdp.CdpSession;
import dev.porthole.agent.problem.Deadline;
import dev.porthole.agent.problem.Problem;
import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps all sites together within their share of the disk. Chromium refuses the writes of one site that is over its
 * own. For several it waits up to half an hour, and then deletes the least recently used, which may be a login. This
 * deletes the largest, at once.
 */
record SiteQuota(Path profile, StorageWatch watch) {
    private static final Logger LOG = LoggerFactory.getLogger(SiteQuota.class);
    private static final List<String> FOLDERS = List.of("IndexedDB", "WebStorage", "File System", "Service Worker");
    private static final long REST_MILLIS = 1_000;
    /** A cache of many small files is slow to measure, and is then measured less often. */
    private static final int REST_PER_WORK = 100;

    void enforceWhile(BooleanSupplier running) {
        long rest = REST_MILLIS;
        long settledAt = 0;
        while (running.getAsBoolean()) {
            Deadline.inMillis(rest).pause(rest);
            long start = System.nanoTime();
            long used = FOLDERS.stream()
                    .mapToLong(it -> sizeOf(profile.resolve(it).toFile()))
                    .sum();
            rest = Math.max(REST_MILLIS, TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start) * REST_PER_WORK);
            // What an earlier browser left is Chromium's to delete, so only growth counts.
            if (used > Math.max(Launch.SITE_STORAGE_BYTES, settledAt + OriginLedger.MAX_BYTES)) {
                settledAt = watch.anySession()
                        .map(it -> used - free(it, used - Launch.SITE_STORAGE_BYTES))
                        .orElse(0L);
            }
        }
    }

    /** Gives how much it knows to have freed. */
    private long free(CdpSession session, long excess) {
        Deadline deadline = Deadline.inMillis(30_000);
        Map<Boolean, List<String>> ofFrames =
                watch.seen().stream().collect(Collectors.partitioningBy(StorageKey::isOfFrame));
        long freed = 0;
        try {
            Map<String, Long> usage = new HashMap<>();
            for (String origin : requireNonNull(ofFrames.get(false))) {
                usage.put(
                        origin,
                        session.call(deadline, "Storage.getUsageAndQuota", "origin", origin)
                                .path("usage")
                                .asLong());
            }
            // The browser gives no size for a frame's storage. It has what the pages' own does not explain.
            long unexplained = excess
                    + Launch.SITE_STORAGE_BYTES
                    - usage.values().stream().mapToLong(it -> it).sum();
            if (unexplained > Launch.SITE_STORAGE_BYTES / 2
                    && !requireNonNull(ofFrames.get(true)).isEmpty()) {
                requireNonNull(ofFrames.get(true)).forEach(frame -> clear(session, frame, deadline));
                return unexplained;
            }
            for (Map.Entry<String, Long> largest : usage.entrySet().stream()
                    .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                    .toList()) {
                if (freed < excess && largest.getValue() > OriginLedger.MAX_BYTES) {
                    clear(session, largest.getKey(), deadline);
                    freed += largest.getValue();
                }
            }
            return freed;
        } catch (Problem tabHasGone) {
            return excess;
        }
    }

    private void clear(CdpSession session, String origin, Deadline deadline) {
        LOG.warn(
                "Sites have over {} MiB on the disk, so the databases, caches and files of {} are deleted.",
                Launch.SITE_STORAGE_BYTES >> 20,
                StorageKey.describe(origin));
        session.call(
                deadline,
                "Storage.clearDataForStorageKey",
                "storageKey",
                StorageKey.named(origin).inBrowser(),
                "storageTypes",
                "indexeddb,cache_storage,file_systems");
        watch.changed(origin);
    }

    /** Files come and go meanwhile, which java.io takes in its stride. */
    private static long sizeOf(File file) {
        File[] inside = file.listFiles();
        return inside == null
                ? file.length()
                : Stream.of(inside).mapToLong(SiteQuota::sizeOf).sum();
    }
}
