package dev.porthole.operator.gateway.proxy;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.websocket.core.CloseStatus;
import org.eclipse.jetty.websocket.core.CoreSession;
import org.eclipse.jetty.websocket.core.Frame;
import org.eclipse.jetty.websocket.core.FrameHandler;
import org.eclipse.jetty.websocket.core.OpCode;
import org.jspecify.annotations.Nullable;

/**
 * Joins a client's socket to a pod's. Every frame passes as it is, pings too, and the next is read only when the last
 * has been written. So a message of any size, or a side that stops reading, costs one buffer.
 */
public final class Tunnel {
    private static final Duration GOODBYE = Duration.ofSeconds(10);
    private static final CloseStatus CLIENT_LOST = new CloseStatus(CloseStatus.SHUTDOWN, "The client is gone.");
    private static final CloseStatus POD_LOST = new CloseStatus(
            CloseStatus.SERVICE_RESTART, "The connection to the session's pod was lost. Connect again.");

    private final Side client = new Side(CLIENT_LOST);
    private final Side pod = new Side(POD_LOST);
    private final CompletableFuture<Void> over = CompletableFuture.allOf(client.closed, pod.closed);

    FrameHandler client() {
        return client;
    }

    FrameHandler pod() {
        return pod;
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    public void whenOver(Runnable action) {
        over.thenRun(action);
    }

    void close(int code, String reason) {
        client.close(new CloseStatus(code, reason));
        pod.close(new CloseStatus(CloseStatus.SHUTDOWN, reason));
    }

    void podIsGone() {
        close(POD_LOST.getCode(), POD_LOST.getReason());
    }

    /** Jetty never reports a client that hangs up during the handshake. */
    void abandonUnlessJoined() {
        if (!client.opened.isDone()) {
            client.onClosed(CloseStatus.NO_CLOSE_STATUS, Callback.NOOP);
            client.close(POD_LOST);
            if (pod.opened.isDone()) {
                pod.opened.join().abort();
            }
        }
    }

    private final class Side implements FrameHandler {
        private final CompletableFuture<CoreSession> opened = new CompletableFuture<>();
        private final CompletableFuture<CloseStatus> closed = new CompletableFuture<>();
        /** What the other side is told when this one goes without a close frame. */
        private final CloseStatus lost;

        private volatile @Nullable CloseStatus said;

        Side(CloseStatus lost) {
            this.lost = lost;
        }

        private Side other() {
            return this == client ? pod : client;
        }

        @Override
        @SuppressWarnings("FutureReturnValueIgnored")
        public void onOpen(CoreSession session, Callback callback) {
            // The agent's pings keep proxies from closing a quiet socket, and a write of one finds a dead client.
            session.setIdleTimeout(Duration.ZERO);
            session.setInputBufferSize(32 << 10);
            callback.succeeded();
            opened.complete(session);
            other().opened.thenRun(session::demand);
        }

        @Override
        public void onFrame(Frame frame, Callback callback) {
            if (frame.getOpCode() == OpCode.CLOSE) {
                said = CloseStatus.getCloseStatus(frame);
                callback.succeeded();
                return;
            }
            // When the other side is gone its close is on the way, and reading must go on to see the answer to it.
            Callback next = Callback.from(() -> {
                callback.succeeded();
                opened.join().demand();
            });
            other().opened
                    .join()
                    .sendFrame(new Frame(frame.getOpCode(), frame.isFin(), frame.getPayload()), next, false);
        }

        @Override
        public void onError(Throwable cause, Callback callback) {
            // onClosed follows.
            callback.succeeded();
        }

        @Override
        public void onClosed(CloseStatus status, Callback callback) {
            other().close(requireNonNullElse(said, lost));
            closed.complete(status);
            callback.succeeded();
        }

        /** Sends a close frame, and drops a peer that does not answer it. */
        @SuppressWarnings("FutureReturnValueIgnored")
        private void close(CloseStatus status) {
            opened.thenAccept(session -> {
                session.close(status, Callback.NOOP);
                closed.copy().orTimeout(GOODBYE.toSeconds(), TimeUnit.SECONDS).exceptionally(_ -> {
                    session.abort();
                    return status;
                });
            });
        }
    }
}
