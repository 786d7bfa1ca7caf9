package dev.porthole.agent.human.recording;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * A WebM file of VP8 frames that is whole, and states its length, after every frame. ffmpeg's own writer states the
 * length only when it ends in order, and cannot go on with a file after a pause.
 */
final class WebmFile implements AutoCloseable {
    private static final int EBML = 0x1A45DFA3;
    private static final int DOC_TYPE = 0x4282;
    private static final int DOC_TYPE_VERSION = 0x4287;
    private static final int DOC_TYPE_READ_VERSION = 0x4285;
    private static final int SEGMENT = 0x18538067;
    private static final int INFO = 0x1549A966;
    private static final int DURATION = 0x4489;
    private static final int TIMESTAMP_SCALE = 0x2AD7B1;
    private static final int MUXING_APP = 0x4D80;
    private static final int WRITING_APP = 0x5741;
    private static final int TRACKS = 0x1654AE6B;
    private static final int TRACK_ENTRY = 0xAE;
    private static final int TRACK_NUMBER = 0xD7;
    private static final int TRACK_UID = 0x73C5;
    private static final int TRACK_TYPE = 0x83;
    private static final int DEFAULT_DURATION = 0x23E383;
    private static final int CODEC_ID = 0x86;
    private static final int VIDEO = 0xE0;
    private static final int PIXEL_WIDTH = 0xB0;
    private static final int PIXEL_HEIGHT = 0xBA;
    private static final int CLUSTER = 0x1F43B675;
    private static final int TIMESTAMP = 0xE7;
    private static final int SIMPLE_BLOCK = 0xA3;

    private static final byte UNKNOWN_SIZE = (byte) 0xFF;

    /** All that comes before the info element. The segment has no size, since it grows. */
    private static final byte[] PREAMBLE = join(
            element(EBML, text(DOC_TYPE, "webm"), number(DOC_TYPE_VERSION, 2), number(DOC_TYPE_READ_VERSION, 2)),
            id(SEGMENT),
            new byte[] {UNKNOWN_SIZE});

    /** The duration is the first thing in the info element. */
    private static final int DURATION_AT = PREAMBLE.length + element(INFO, element(DURATION)).length;

    private final RandomAccessFile file;
    private final long maxBytes;
    private final int frameMillis;
    private long durationMillis;

    WebmFile(Path path, Recording recording, long maxBytes) throws IOException {
        this.maxBytes = maxBytes;
        frameMillis = 1000 / recording.fps();
        byte[] info = element(
                INFO,
                element(DURATION, new byte[Double.BYTES]),
                number(TIMESTAMP_SCALE, 1_000_000),
                text(MUXING_APP, "Porthole"),
                text(WRITING_APP, "Porthole"));
        byte[] track = element(
                TRACK_ENTRY,
                number(TRACK_NUMBER, 1),
                number(TRACK_UID, 1),
                number(TRACK_TYPE, 1),
                number(DEFAULT_DURATION, 1_000_000_000 / recording.fps()),
                text(CODEC_ID, "V_VP8"),
                element(VIDEO, number(PIXEL_WIDTH, recording.width()), number(PIXEL_HEIGHT, recording.height())));
        Files.write(path, join(PREAMBLE, info, element(TRACKS, track)));
        file = new RandomAccessFile(path.toFile(), "rw");
    }

    /** The length that a file of this class states. */
    static long durationMillis(Path path) throws IOException {
        try (RandomAccessFile stored = new RandomAccessFile(path.toFile(), "r")) {
            stored.seek(DURATION_AT);
            return (long) stored.readDouble();
        }
    }

    long durationMillis() {
        return durationMillis;
    }

    /** False, with nothing written, when the frame would take the file over its size. */
    boolean append(long atMillis, byte[] frame) throws IOException {
        boolean key = (frame[0] & 1) == 0;
        byte[] trackOneAtOffsetZero = {(byte) 0x81, 0, 0, (byte) (key ? 0x80 : 0)};
        byte[] cluster =
                element(CLUSTER, number(TIMESTAMP, atMillis), element(SIMPLE_BLOCK, trackOneAtOffsetZero, frame));
        long end = file.length();
        if (end + cluster.length > maxBytes) {
            return false;
        }
        try {
            file.seek(end);
            file.write(cluster);
        } catch (IOException full) {
            file.setLength(end);
            throw full;
        }
        durationMillis = atMillis + frameMillis;
        file.seek(DURATION_AT);
        file.write(ByteBuffer.allocate(Double.BYTES)
                .putDouble((double) durationMillis)
                .array());
        return true;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private static byte[] element(int id, byte[]... children) {
        byte[] body = join(children);
        // Always four bytes, so that a child's place does not depend on its parent's size.
        return join(
                id(id), ByteBuffer.allocate(4).putInt(0x10000000 | body.length).array(), body);
    }

    private static byte[] id(int id) {
        return Arrays.copyOfRange(ByteBuffer.allocate(4).putInt(id).array(), Integer.numberOfLeadingZeros(id) / 8, 4);
    }

    private static byte[] number(int id, long value) {
        return element(id, ByteBuffer.allocate(Long.BYTES).putLong(value).array());
    }

    private static byte[] text(int id, String value) {
        return element(id, value.getBytes(US_ASCII));
    }

    private static byte[] join(byte[]... parts) {
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        Arrays.stream(parts).forEach(whole::writeBytes);
        return whole.toByteArray();
    }
}
