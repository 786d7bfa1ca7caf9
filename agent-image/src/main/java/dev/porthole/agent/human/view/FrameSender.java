package dev.porthole.agent.human.view;

import dev.porthole.agent.support.socket.Peer;
import java.nio.ByteBuffer;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.websocket.core.Frame;
import org.eclipse.jetty.websocket.core.OpCode;
import org.jspecify.annotations.Nullable;

/**
 * Keeps only the newest frame for one viewer. The viewer acknowledges each one that it has shown: otherwise the buffers
 * of every proxy on the way would fill with old frames.
 */
final class FrameSender {
    /** One may travel while another is being decoded. */
    private static final int WINDOW = 2;

    private final Peer peer;
    private byte @Nullable [] newest;
    private int unacknowledged;
    private boolean writing;

    FrameSender(Peer peer) {
        this.peer = peer;
    }

    void offer(byte[] frame) {
        after(() -> newest = frame);
    }

    void acknowledged() {
        after(() -> unacknowledged = Math.max(0, unacknowledged - 1));
    }

    synchronized void forget() {
        newest = null;
    }

    private void after(Runnable change) {
        byte[] next;
        synchronized (this) {
            change.run();
            next = newest;
            if (next == null || writing || unacknowledged >= WINDOW) {
                return;
            }
            newest = null;
            writing = true;
            unacknowledged++;
        }
        peer.send(
                new Frame(OpCode.BINARY, ByteBuffer.wrap(next)),
                Callback.from(() -> after(() -> writing = false), gone -> {}));
    }
}
