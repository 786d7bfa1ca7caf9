package dev.porthole.agent.logins;

import dev.porthole.agent.chromium.Launch;
import dev.porthole.agent.chromium.cdp.CdpSession;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.Folders;
import dev.porthole.common.Problem;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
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

    /** What an earlier browser has left is Chromium's to delete. */
    void enforceWhile(BooleanSupplier running) {
        long rest = REST_MILLIS;
        long inherited = used();
        long looked = inherited;
        while (running.getAsBoolean()) {
            Deadline.inMillis(rest).pause(rest);
            long start = System.nanoTime();
            long used = used();
            rest = Math.max(REST_MILLIS, TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start) * REST_PER_WORK);
            inherited = Math.min(inherited, used);
            looked = Math.min(looked, used);
            if (used > Math.max(Launch.SITE_STORAGE_BYTES, looked + OriginLedger.MAX_BYTES) && trim(used - inherited)) {
                looked = used;
            }
        }
    }

    /** False when it has to be tried again. */
    private boolean trim(long grown) {
        CdpSession session = watch.anySession().orElse(null);
        if (session == null) {
            return false;
        }
        Deadline deadline = Deadline.inMillis(30_000);
        try {
            Map<String, Long> usage = new HashMap<>();
            watch.seen().stream()
                    .filter(it -> !StorageKey.isOfFrame(it))
                    .forEach(it -> usage.put(
                            it,
                            session.call(deadline, "Storage.getUsageAndQuota", "origin", it)
                                    .path("usage")
                                    .asLong()));
            long total = usage.values().stream().mapToLong(it -> it).sum();
            // The browser gives no size for a frame's storage. Frames have the growth that pages do not explain.
            if (grown - total > Launch.SITE_STORAGE_BYTES) {
                watch.seen().stream().filter(StorageKey::isOfFrame).forEach(it -> clear(session, it, deadline));
            }
            for (Map.Entry<String, Long> largest : usage.entrySet().stream()
                    .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                    .toList()) {
                if (total > Launch.SITE_STORAGE_BYTES && largest.getValue() > OriginLedger.MAX_BYTES) {
                    clear(session, largest.getKey(), deadline);
                    total -= largest.getValue();
                }
            }
            return true;
        } catch (Problem tabHasGone) {
            return false;
        }
    }

    private long used() {
        return FOLDERS.stream()
                .mapToLong(it -> Folders.size(profile.resolve(it)))
                .sum();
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
}
