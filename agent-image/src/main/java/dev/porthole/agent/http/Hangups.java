package dev.porthole.agent.http;

import dev.porthole.agent.problem.Cancellation;
import io.javalin.http.Context;
import java.io.IOException;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;

/** Notices a caller who hangs up. Jetty does not read a connection while it is serving a request from it. */
final class Hangups {
    private static final long LOOK_MILLIS = 200;

    private Hangups() {}

    /** Call once the request's body has been read. */
    static <T> T cancelling(Context context, Supplier<T> request) {
        Cancellation cancellation = new Cancellation();
        Runnable stopWatching = watch(context, cancellation::cancel);
        try {
            return cancellation.serving(request);
        } finally {
            stopWatching.run();
        }
    }

    /** Running the result ends the watch. */
    static Runnable watch(Context context, Runnable whenGone) {
        SocketChannel channel = (SocketChannel) ServletContextRequest.getServletContextRequest(context.req())
                .getConnectionMetaData()
                .getConnection()
                .getEndPoint()
                .getTransport();
        CountDownLatch served = new CountDownLatch(1);
        Thread.startVirtualThread(() -> {
            try {
                while (!served.await(LOOK_MILLIS, TimeUnit.MILLISECONDS)) {
                    if (hasEnded(channel)) {
                        whenGone.run();
                        return;
                    }
                }
            } catch (InterruptedException shuttingDown) {
                // The request ends with the agent.
            }
        });
        return served::countDown;
    }

    /** A connection that is ready to be read, and has no bytes, has ended. Asking takes no byte of a next request. */
    private static boolean hasEnded(SocketChannel channel) {
        try (Selector selector = Selector.open()) {
            channel.register(selector, SelectionKey.OP_READ);
            return selector.selectNow() > 0 && channel.socket().getInputStream().available() == 0;
        } catch (IOException | CancelledKeyException e) {
            return !channel.isOpen();
        }
    }
}
