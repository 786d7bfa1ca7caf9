package dev.porthole.agent.security.mask;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.porthole.common.ProblemKind;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.BitSet;

/** Masks a file that is text, and leaves all of its other bytes as they are. */
public final class FileMask {
    private static final int SNIFFED_BYTES = 8_192;
    private static final int MAX_MASKED_BYTES = 8 << 20;

    /** A character for each byte, so that a mapped file of any encoding is searched without a copy. */
    private record Bytes(ByteBuffer bytes) implements CharSequence {
        @Override
        public int length() {
            return bytes.limit();
        }

        @Override
        public char charAt(int index) {
            return (char) (bytes.get(index) & 0xff);
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return new Bytes(bytes.slice(start, end - start));
        }

        @Override
        public String toString() {
            return StandardCharsets.ISO_8859_1.decode(bytes.duplicate()).toString();
        }
    }

    private FileMask() {}

    public static ByteBuffer masked(ByteBuffer file, Mask mask) {
        CharSequence text = new Bytes(file.slice());
        String head =
                text.subSequence(0, Math.min(SNIFFED_BYTES, text.length())).toString();
        Charset charset = StandardCharsets.ISO_8859_1;
        String cover = new String(Mask.TEXT.getBytes(UTF_8), charset);
        if (head.startsWith("\u00ff\u00fe") || head.startsWith("\u00fe\u00ff")) {
            boolean little = head.charAt(0) == '\u00ff';
            text = file.slice()
                    .order(little ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN)
                    .asCharBuffer();
            charset = little ? StandardCharsets.UTF_16LE : StandardCharsets.UTF_16BE;
            cover = Mask.TEXT;
        } else if (head.indexOf(0) >= 0 || head.startsWith("%PDF-")) {
            return file;
        }
        BitSet secret = mask.find(text, null);
        if (secret.isEmpty()) {
            return file;
        }
        if (file.remaining() > MAX_MASKED_BYTES) {
            throw ProblemKind.FORBIDDEN.because(
                    "The file holds a value that a person typed, and is too large to mask (over "
                            + (MAX_MASKED_BYTES >> 20) + " MiB). A token of scope full can fetch it.");
        }
        return ByteBuffer.wrap(Mask.replace(text, secret, cover).getBytes(charset));
    }
}
