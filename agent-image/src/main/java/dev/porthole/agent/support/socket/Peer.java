package dev.porthole.agent.support.socket;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.websocket.core.CloseStatus;
import org.eclipse.jetty.websocket.core.CoreSession;
import org.eclipse.jetty.websocket.core.Frame;
import org.eclipse.jetty.websocket.core.FrameHandler;
import org.eclipse.jetty.websocket.core.OpCode;
import org.eclipse.jetty.websocket.core.WebSocketCoreSession;

/** One end of a WebSocket. It answers pings, and reads the next data frame only when the last has been dealt with. */
public abstract class Peer implements FrameHandler {
    private final CompletableFuture<CoreSession> opened = new CompletableFuture<>();
    private final CompletableFuture<CloseStatus> closed = new CompletableFuture<>();
    private volatile Runnable heard = () -> {};
    private volatile Instant lastHeard = Instant.EPOCH;

    /** The frame's payload is valid until {@code done} completes, and nothing more is read before then. */
    protected abstract void onData(Frame frame, Callback done);

    /** Whether {@link #onData} and the listeners of the close never wait, so that they can run on the thread that reads. */
    protected boolean neverBlocks() {
        return false;
    }

    /** Completes when reading may begin. */
    protected CompletableFuture<?> readiness() {
        return opened;
    }

    public final CompletableFuture<CoreSession> opened() {
        return opened;
    }

    public final CompletableFuture<CloseStatus> closed() {
        return closed;
    }

    public final void send(Frame frame, Callback sent) {
        CoreSession session = opened.getNow(null);
        if (session == null) {
            sent.failed(new IOException("the socket is not open"));
        } else {
            session.sendFrame(frame, sent, false);
        }
    }

    public final void sendText(byte[] utf8, Callback sent) {
        send(new Frame(OpCode.TEXT, ByteBuffer.wrap(utf8)), sent);
    }

    /** Sends a close frame, and drops a peer that does not answer it. */
    @SuppressWarnings("FutureReturnValueIgnored")
    public final void close(int code, String reason) {
        opened.thenAccept(session -> {
            session.close(code, reason, Callback.NOOP);
            closed.copy().orTimeout(5, TimeUnit.SECONDS).exceptionally(silent -> {
                session.abort();
                return CloseStatus.NO_CLOSE_STATUS;
            });
        });
    }

    /** When its last data frame came. */
    public final Instant lastHeard() {
        return lastHeard;
    }

    /** Sets what runs for each data frame. A ping or a pong is none. */
    public final void whenHeard(Runnable action) {
        heard = action;
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    public final void whenClosed(Consumer<CloseStatus> action) {
        closed.thenAccept(action);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public final void onOpen(CoreSession session, Callback callback) {
        // Pings keep proxies from closing a quiet socket, and find a dead peer.
        session.setIdleTimeout(Duration.ZERO);
        session.setInputBufferSize(64 << 10);
        if (neverBlocks()
                && session instanceof WebSocketCoreSession core
                && core.getConnection().getEndPoint() instanceof DirectEndPoint end) {
            end.readOnOwnThread();
        }
        callback.succeeded();
        opened.complete(session);
        readiness().thenRun(session::demand);
    }

    @Override
    public final void onFrame(Frame frame, Callback callback) {
        CoreSession session = opened.join();
        Callback next = Callback.from(
                () -> {
                    callback.succeeded();
                    session.demand();
                },
                callback::failed);
        switch (frame.getOpCode()) {
            case OpCode.CLOSE -> callback.succeeded();
            case OpCode.PONG -> next.succeeded();
            case OpCode.PING -> send(new Frame(OpCode.PONG, frame.getPayload()), Callback.from(next::succeeded));
            default -> {
                lastHeard = Instant.now();
                heard.run();
                onData(frame, next);
            }
        }
    }

    @Override
    public final void onError(Throwable cause, Callback callback) {
        // onClosed follows, with the cause.
        callback.succeeded();
    }

    @Override
    public final void onClosed(CloseStatus status, Callback callback) {
        closed.complete(status);
        callback.succeeded();
    }
}
