package dev.porthole.agent.page.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.porthole.agent.page.dom.Bundle;
import dev.porthole.agent.page.dom.Dom;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.page.tabs.Tabs;
import dev.porthole.agent.support.Deadline;
import dev.porthole.common.ProblemKind;
import dev.porthole.common.SavedText;
import java.lang.ref.SoftReference;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The text of a text file or a PDF. */
public final class FileText {
    private static final int MAX_TEXT_BYTES = 16 << 20;
    private static final int BLOCK_BYTES = 3 << 20;
    private static final Bundle<PdfScript> PDF = new Bundle<>("pdf", PdfScript.class);

    interface PdfScript {
        void append(String base64);

        String text();
    }

    private record Parsed(ByteBuffer file, String text) {}

    /** A long PDF is read in parts, and need be parsed only for the first. */
    private volatile SoftReference<@Nullable Parsed> last = new SoftReference<>(null);

    public String of(ByteBuffer file, Supplier<Tabs> tabs, Deadline deadline) {
        if (!isPdf(file)) {
            return decoded(file);
        }
        Parsed parsed = last.get();
        if (parsed == null || !parsed.file.equals(file)) {
            parsed = new Parsed(file, parse(file, tabs.get(), deadline));
            last = new SoftReference<>(parsed);
        }
        return parsed.text;
    }

    /** Readers allow other bytes before the header, such as a server's warning. */
    private static boolean isPdf(ByteBuffer file) {
        int edge = Math.min(1024, file.remaining());
        int header = ISO_8859_1.decode(file.slice(0, edge)).toString().indexOf("%PDF-");
        return header == 0
                || (header > 0
                        && ISO_8859_1
                                .decode(file.slice(file.remaining() - edge, edge))
                                .toString()
                                .contains("%%EOF"));
    }

    static String decoded(ByteBuffer file) {
        if (file.remaining() > MAX_TEXT_BYTES) {
            throw ProblemKind.TOO_LARGE.because("A text file may have at most " + (MAX_TEXT_BYTES >> 20)
                    + " MiB to be read as text. Its bytes are at GET /files/{name}.");
        }
        return SavedText.of(file)
                .orElseThrow(
                        () -> ProblemKind.INVALID_REQUEST.because(
                                "The file is not a PDF, and is not text in UTF-8 or in UTF-16 with a byte order mark."
                                        + " It may be binary, or in an older encoding such as Windows-1252. Its bytes are at GET /files/{name}."));
    }

    private static String parse(ByteBuffer file, Tabs tabs, Deadline deadline) {
        Tab tab = tabs.openUnlisted(deadline);
        try {
            PdfScript pdf = new Dom(tab, deadline).main().inPage(PDF);
            for (int at = 0; at < file.remaining(); at += BLOCK_BYTES) {
                ByteBuffer block = file.slice(at, Math.min(BLOCK_BYTES, file.remaining() - at));
                pdf.append(ISO_8859_1.decode(Base64.getEncoder().encode(block)).toString());
            }
            String text = pdf.text();
            if (text.isEmpty()) {
                throw ProblemKind.INVALID_REQUEST.because(
                        "The PDF has no text. Its pages may be scanned pictures, which a screenshot of its tab shows.");
            }
            return text;
        } finally {
            tabs.discard(tab);
        }
    }
}
