package dev.porthole.agent.support.socket;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.websocket.core.CloseStatus;
import org.eclipse.jetty.websocket.core.Frame;

/** A peer that takes whole messages, up to a size. */
public abstract class MessagePeer extends Peer {

    private final int maxBytes;
    private final List<byte[]> pieces = new ArrayList<>();
    private int size;

    protected MessagePeer(int maxBytes) {
        this.maxBytes = maxBytes;
    }

    /** Runs for one message at a time, and nothing more is read meanwhile. */
    protected abstract void onMessage(byte[] message);

    /** Gets the start of a message that was over the size, and has been skipped. */
    protected void onOversized(byte[] start) {
        close(CloseStatus.MESSAGE_TOO_LARGE, "A message may have at most " + maxBytes + " bytes.");
    }

    @Override
    protected final void onData(Frame frame, Callback done) {
        if (frame.hasPayload() && size <= maxBytes) {
            size += frame.getPayloadLength();
            pieces.add(BufferUtil.toArray(frame.getPayload()));
        }
        if (!frame.isFin()) {
            done.succeeded();
        } else {
            deliver(done);
        }
    }

    private void deliver(Callback done) {
        try {
            byte[] whole = take();
            if (whole.length > maxBytes) {
                onOversized(whole);
            } else {
                onMessage(whole);
            }
        } catch (RuntimeException e) {
            done.failed(e);
            return;
        }
        done.succeeded();
    }

    /** A buffer that doubles as it fills would need three times a large message's size. */
    private byte[] take() {
        ByteBuffer whole = ByteBuffer.allocate(size);
        pieces.forEach(whole::put);
        pieces.clear();
        size = 0;
        return whole.array();
    }
}
