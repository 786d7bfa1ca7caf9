package dev.porthole.agent.human.timeline;

import dev.porthole.agent.support.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The newest screenshots of steps. They are in a folder of this agent's own, since a context's volume outlasts the session. */
public final class StepScreenshots {
    private static final Logger LOG = LoggerFactory.getLogger(StepScreenshots.class);
    private static final long MAX_BYTES = 64 << 20;

    private final NavigableMap<Long, Integer> sizes = new TreeMap<>();
    private volatile boolean wanted;
    private @Nullable Path folder;
    private long bytes;

    public void want(boolean on) {
        wanted = on;
    }

    public boolean wanted() {
        return wanted;
    }

    public synchronized void put(long seq, byte[] jpeg) {
        try {
            Files.write(fileOf(seq), jpeg);
            sizes.put(seq, jpeg.length);
            for (bytes += jpeg.length; bytes > MAX_BYTES; ) {
                Map.Entry<Long, Integer> oldest = sizes.pollFirstEntry();
                bytes -= oldest.getValue();
                Files.deleteIfExists(fileOf(oldest.getKey()));
            }
        } catch (IOException e) {
            LOG.warn("A step's screenshot could not be kept: {}", e.toString());
        }
    }

    synchronized boolean has(long seq) {
        return sizes.containsKey(seq);
    }

    public synchronized Optional<Integer> sizeOf(long seq) {
        return Optional.ofNullable(sizes.get(seq));
    }

    public synchronized Optional<byte[]> read(long seq) {
        try {
            return has(seq) ? Optional.of(Files.readAllBytes(fileOf(seq))) : Optional.empty();
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    public synchronized void deleteAll() {
        wanted = false;
        sizes.clear();
        try {
            if (folder != null) {
                Folders.delete(folder);
            }
        } catch (IOException e) {
            LOG.warn("{} could not be removed: {}", folder, e.toString());
        }
    }

    private Path fileOf(long seq) throws IOException {
        if (folder == null) {
            folder = Files.createTempDirectory("porthole-timeline");
        }
        return folder.resolve(seq + ".jpg");
    }
}
