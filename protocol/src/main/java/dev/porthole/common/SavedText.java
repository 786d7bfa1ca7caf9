package dev.porthole.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.util.ByteBufferBackedInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.Charsets;
import org.apache.commons.io.input.BOMInputStream;

/** A text file as people save it: UTF-8, or UTF-16 with a byte order mark, and any line ends. */
public final class SavedText {
    private SavedText() {}

    /** Empty for any other bytes. */
    public static Optional<String> of(ByteBuffer file) {
        try (BOMInputStream bytes = BOMInputStream.builder()
                .setInputStream(new ByteBufferBackedInputStream(file.duplicate()))
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get()) {
            return Optional.of(Charsets.toCharset(bytes.getBOMCharsetName(), UTF_8)
                            .newDecoder()
                            .decode(ByteBuffer.wrap(bytes.readAllBytes()))
                            .toString())
                    .filter(text -> text.indexOf(0) < 0)
                    .map(text -> text.replace("\r\n", "\n").replace('\r', '\n'));
        } catch (IOException malformed) {
            return Optional.empty();
        }
    }
}
