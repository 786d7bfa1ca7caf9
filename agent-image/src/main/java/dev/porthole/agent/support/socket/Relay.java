package dev.porthole.agent.support.socket;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.websocket.core.CloseStatus;
import org.eclipse.jetty.websocket.core.Frame;
import org.eclipse.jetty.websocket.core.OpCode;
import org.jspecify.annotations.Nullable;

/**
 * Joins a client's socket to an upstream one. Frames pass through as they arrive, and the next is read only when the
 * last has been written, so a message of any size or a client that stops reading costs one buffer.
 */
public final class Relay {
    /** Client messages up to this size are shown to the filter. */
    private static final int INSPECTED_BYTES = 8 << 10;

    public interface Filter {
        /** What to send upstream in place of a client's small text message; null for nothing. It must not block. */
        byte @Nullable [] apply(byte[] message, Relay relay);
    }

    private final Filter filter;
    private final Client client = new Client();
    private final Upstream upstream = new Upstream();

    /** Work of our own for the client, held back while an upstream message is half sent. */
    private final List<Runnable> betweenMessages = new ArrayList<>();

    private boolean midMessage;

    public Relay(Filter filter, Supplier<CloseStatus> upstreamGone) {
        this.filter = filter;
        client.whenClosed(status -> upstream.close(CloseStatus.NORMAL, ""));
        upstream.whenClosed(status -> {
            CloseStatus why = upstreamGone.get();
            client.close(why.getCode(), why.getReason());
        });
    }

    public Peer client() {
        return client;
    }

    public Peer upstream() {
        return upstream;
    }

    /** Answers the client in the upstream's place. */
    public void answer(byte[] answer) {
        betweenMessages(() -> client.sendText(answer, Callback.NOOP));
    }

    public void answerAndClose(byte[] answer, String reason) {
        answer(answer);
        betweenMessages(() -> client.close(CloseStatus.NORMAL, reason));
    }

    private synchronized void betweenMessages(Runnable work) {
        if (midMessage) {
            betweenMessages.add(work);
        } else {
            work.run();
        }
    }

    private static void forward(Frame frame, Peer to, Callback done) {
        // When the other side is gone its close is on the way, and reading must go on to see the answer to it.
        to.send(new Frame(frame.getOpCode(), frame.isFin(), frame.getPayload()), Callback.from(done::succeeded));
    }

    private abstract static class End extends Peer {
        @Override
        protected boolean neverBlocks() {
            return true;
        }
    }

    private final class Upstream extends End {
        @Override
        protected CompletableFuture<?> readiness() {
            return client.opened();
        }

        @Override
        protected void onData(Frame frame, Callback done) {
            synchronized (Relay.this) {
                midMessage = !frame.isFin();
                forward(frame, client, done);
                if (!midMessage && !betweenMessages.isEmpty()) {
                    betweenMessages.forEach(Runnable::run);
                    betweenMessages.clear();
                }
            }
        }
    }

    private final class Client extends End {
        /** The start of a text message that may yet turn out small. TCP can split even a short one. */
        private @Nullable ByteArrayOutputStream held;

        @Override
        protected void onData(Frame frame, Callback done) {
            ByteArrayOutputStream start = frame.getOpCode() == OpCode.TEXT ? new ByteArrayOutputStream() : held;
            held = null;
            if (start == null) {
                forward(frame, upstream, done);
                return;
            }
            if (frame.hasPayload()) {
                start.writeBytes(BufferUtil.toArray(frame.getPayload()));
            }
            boolean small = start.size() <= INSPECTED_BYTES;
            if (small && !frame.isFin()) {
                held = start;
                done.succeeded();
                return;
            }
            byte[] message = small ? filter.apply(start.toByteArray(), Relay.this) : start.toByteArray();
            if (message == null) {
                done.succeeded();
            } else {
                forward(new Frame(OpCode.TEXT, frame.isFin(), ByteBuffer.wrap(message)), upstream, done);
            }
        }
    }
}
