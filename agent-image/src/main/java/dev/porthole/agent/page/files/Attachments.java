package dev.porthole.agent.page.files;

import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.support.Folders;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The files that people give to pages. They are outside the {@link FileStore}, so no route lists or reads them. A page
 * reads its file only when it sends it, which may be after the person has left.
 */
public final class Attachments {
    private static final Logger LOG = LoggerFactory.getLogger(Attachments.class);
    private static final Duration KEPT = Duration.ofHours(1);

    private final Path root;
    private final Set<Attachment> kept = new HashSet<>();

    public Attachments(Path folder) {
        root = folder.toAbsolutePath().normalize();
        Thread.startVirtualThread(this::sweep);
        later(this::sweep);
    }

    /** One file, in a folder of its own, since the page sees its name. */
    public final class Attachment {
        private final Path folder = root.resolve(UUID.randomUUID().toString());
        private final Path file;
        private final long size;
        private long written;

        private Attachment(String name, long size) {
            this.file = FileNames.resolve(folder, FileNames.variant(name, 0));
            this.size = size;
        }

        public void append(byte[] bytes) {
            if (written + bytes.length > size) {
                throw ProblemKind.INVALID_REQUEST.because(
                        "The file is larger than was announced. Give its real size in the 'file' message.");
            }
            try {
                Files.write(file, bytes, StandardOpenOption.APPEND);
                written += bytes.length;
            } catch (IOException e) {
                throw unwritable(e);
            }
        }

        /** The whole file's path, for the browser. The file goes with that tab at the latest. */
        public String pathFor(Tab tab) {
            if (written < size) {
                throw ProblemKind.INVALID_REQUEST.because("The file did not arrive whole. Attach it again.");
            }
            tab.session().whenEnded(this::remove);
            return FileNames.text(file);
        }

        public void remove() {
            synchronized (kept) {
                kept.remove(this);
            }
            delete(folder);
        }
    }

    /** Keeps room for a file of that size, which is empty so far. */
    public Attachment begin(String name, long size) {
        FileStore.checkSize(size, Long.MAX_VALUE);
        Attachment attachment = new Attachment(name, size);
        synchronized (kept) {
            if (kept.size() >= FileStore.MAX_FILES
                    || kept.stream().mapToLong(it -> it.size).sum() + size > FileStore.MAX_TOTAL_BYTES) {
                throw ProblemKind.TOO_LARGE.because("At most " + FileStore.MAX_FILES + " files and "
                        + (FileStore.MAX_TOTAL_BYTES >> 20) + " MiB can be attached within an hour.");
            }
            kept.add(attachment);
        }
        try {
            Folders.createPrivate(root);
            Folders.createPrivate(attachment.folder);
            Files.createFile(attachment.file);
        } catch (IOException e) {
            attachment.remove();
            throw unwritable(e);
        }
        later(attachment::remove);
        return attachment;
    }

    /** Removes what an agent that was killed left behind. Another agent's files are newer. */
    private void sweep() {
        long longAgo = Instant.now().minus(KEPT).toEpochMilli();
        try (Stream<Path> folders = Files.list(root)) {
            folders.filter(it -> it.toFile().lastModified() <= longAgo).forEach(Attachments::delete);
        } catch (IOException noFolder) {
            // Nothing was ever attached.
        }
    }

    private static void later(Runnable work) {
        CompletableFuture.delayedExecutor(KEPT.toSeconds(), TimeUnit.SECONDS, Thread::startVirtualThread)
                .execute(work);
    }

    private static void delete(Path folder) {
        try {
            Folders.delete(folder);
        } catch (IOException e) {
            LOG.warn("Could not remove the attachment in {}", folder);
        }
    }

    private Problem unwritable(IOException e) {
        LOG.warn("Could not write an attachment in {}: {}", root, e.getClass().getSimpleName());
        return ProblemKind.INTERNAL.because("The browser's machine could not store the file. Its disk may be full.");
    }
}
