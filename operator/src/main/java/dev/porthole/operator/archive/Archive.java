package dev.porthole.operator.archive;

import dev.porthole.protocol.SessionId;
import java.time.Instant;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The layout of the bucket. docs/platform/timeline.md describes it, and later releases must read it.
 *
 * <p>A store lists only by key, so the index of a namespace's sessions has all that it says in its keys.
 */
public final class Archive {
    static final String UID = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}";

    private static final long LAST_SECOND = 9_999_999_999L;
    private static final Pattern INDEXED = Pattern.compile("(\\d{10})_(" + UID + ")_([-a-z0-9.]+)");

    /** @param cursor what lists the sessions before this one */
    public record Listed(String uid, String name, Instant createdAt, String cursor) {}

    private final Bucket bucket;

    public Archive(Bucket bucket) {
        this.bucket = bucket;
    }

    public static boolean isUid(String text) {
        return text.matches(UID);
    }

    public SessionArchive of(String namespace, String uid) {
        return new SessionArchive(bucket, namespace + "/" + uid + "/");
    }

    public void enter(SessionId session, Instant createdAt) {
        bucket.put(
                "%s/index/%010d_%s_%s"
                        .formatted(
                                session.namespace(),
                                LAST_SECOND - createdAt.getEpochSecond(),
                                session.uid(),
                                session.name()),
                new byte[0]);
    }

    public List<String> namespaces() {
        return bucket.topFolders();
    }

    /** The newest first. */
    public List<Listed> sessions(String namespace, String after, int limit) {
        return bucket.list(namespace + "/index/", after, limit).stream()
                .map(stored -> INDEXED.matcher(stored.key()))
                .filter(Matcher::matches)
                .map(key -> new Listed(
                        key.group(2),
                        key.group(3),
                        Instant.ofEpochSecond(LAST_SECOND - Long.parseLong(key.group(1))),
                        key.group()))
                .toList();
    }
}
