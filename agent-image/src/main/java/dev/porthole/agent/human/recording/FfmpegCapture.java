package dev.porthole.agent.human.recording;

import dev.porthole.agent.support.process.ChildProcess;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run of ffmpeg on the display, read frame by frame in the IVF format. Its first frame is a key frame. */
final class FfmpegCapture {
    private static final int FILE_HEADER_BYTES = 32;
    private static final int FRAME_HEADER_BYTES = 12;

    private final ChildProcess ffmpeg;
    private double millisPerTick;
    private long firstTick = -1;
    private long millis;

    FfmpegCapture(Path program, String display, Recording recording) {
        List<String> command = new ArrayList<>(List.of(program.toString()));
        Stream.of(
                        "-nostdin -loglevel error",
                        // Probing would hold the first frames back.
                        "-probesize 32 -f x11grab -draw_mouse 0 -framerate " + recording.fps(),
                        "-video_size " + recording.width() + "x" + recording.height() + " -i " + display,
                        // A busy machine drops frames, and the rest keep their true times.
                        "-fps_mode passthrough -enc_time_base 1:1000",
                        "-c:v libvpx -pix_fmt yuv420p -deadline realtime -cpu-used 8 -threads 1 -crf 10 -b:v 2M",
                        // No frame waits for a later one, and a still page costs little.
                        "-lag-in-frames 0 -static-thresh 100 -g " + 10 * recording.fps(),
                        "-flush_packets 1 -f ivf pipe:1")
                .forEach(options -> command.addAll(List.of(options.split(" "))));
        ffmpeg = ChildProcess.startWithData("ffmpeg", command);
    }

    /** The next frame, or null once ffmpeg has ended. */
    byte @Nullable [] next() {
        try {
            if (firstTick < 0) {
                ByteBuffer header = read(FILE_HEADER_BYTES);
                millisPerTick = 1000.0 * header.getInt(20) / header.getInt(16);
            }
            ByteBuffer header = read(FRAME_HEADER_BYTES);
            long tick = header.getLong(4);
            firstTick = firstTick < 0 ? tick : firstTick;
            millis = Math.round((tick - firstTick) * millisPerTick);
            return read(header.getInt(0)).array();
        } catch (IOException ended) {
            return null;
        }
    }

    /** The time of the last frame, from the first. */
    long millis() {
        return millis;
    }

    ChildProcess process() {
        return ffmpeg;
    }

    /** It holds no frame back and writes no file, so there is nothing to wait for. */
    void stop() {
        ffmpeg.stop(Duration.ZERO);
    }

    private ByteBuffer read(int length) throws IOException {
        byte[] bytes = ffmpeg.data().readNBytes(length);
        if (bytes.length < length) {
            throw new EOFException();
        }
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
