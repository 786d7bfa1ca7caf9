package dev.porthole.common;

import java.io.IOException;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Notices a caller who hangs up. Jetty does not read a connection while it is serving a request from it. */
public final class HangupWatch {
    private static final long LOOK_MILLIS = 200;

    private HangupWatch() {}

    /** Call once the request's body has been read. Running the result ends the watch. */
    public static Runnable begin(SocketChannel channel, Runnable whenGone) {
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
                // The request ends with the program.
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
