package dev.porthole.agent.human.view;

import dev.porthole.agent.page.files.FileStore;
import dev.porthole.agent.page.files.StoredFile;
import dev.porthole.agent.page.files.UnfetchedFiles;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.concurrent.CompletableFuture;

/** The downloads that one person began. They can read these by number, and no other file. */
final class PersonDownloads {
    private static final int MAX_OFFERS = 20;
    private static final int PIECE_BYTES = 192 << 10;

    private final FileStore files;
    private final UnfetchedFiles unfetched;
    private final EventSender events;
    private final LinkedHashMap<Integer, StoredFile> offers = new LinkedHashMap<>();
    private int count;

    PersonDownloads(FileStore files, UnfetchedFiles unfetched, EventSender events) {
        this.files = files;
        this.unfetched = unfetched;
        this.events = events;
    }

    void began(CompletableFuture<StoredFile> download) {
        var _ = download.thenAccept(this::offer).exceptionally(failure -> {
            events.send(new ViewerEvent.Trouble(
                    Problem.of(failure).kind() == ProblemKind.TOO_LARGE
                            ? "The download is too large for this browser to keep."
                            : "The download did not finish."));
            return null;
        });
    }

    private synchronized void offer(StoredFile file) {
        offers.put(++count, file);
        if (offers.size() > MAX_OFFERS) {
            offers.pollFirstEntry();
        }
        events.send(new ViewerEvent.Download(count, file.name(), file.sizeBytes()));
    }

    /** The piece from that byte on, in base64. */
    synchronized String read(int number, int from) {
        StoredFile file = offers.get(number);
        if (file == null || !files.list().contains(file)) {
            throw ProblemKind.NOT_FOUND.because("That file is no longer there. Download it again.");
        }
        ByteBuffer whole = files.read(file);
        if (from > whole.limit()) {
            throw ProblemKind.INVALID_REQUEST.because("Field 'from' is past the end of the file.");
        }
        byte[] piece = new byte[Math.min(PIECE_BYTES, whole.limit() - from)];
        whole.get(from, piece);
        if (from + piece.length == whole.limit()) {
            unfetched.remove(file.path());
        }
        return Base64.getEncoder().encodeToString(piece);
    }
}
