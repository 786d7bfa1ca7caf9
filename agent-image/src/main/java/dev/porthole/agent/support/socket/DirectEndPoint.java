package dev.porthole.agent.support.socket;

import java.io.IOException;
import java.nio.channels.ClosedSelectorException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.concurrent.Semaphore;
import org.eclipse.jetty.io.ManagedSelector;
import org.eclipse.jetty.io.SocketChannelEndPoint;
import org.eclipse.jetty.util.IO;
import org.eclipse.jetty.util.thread.Scheduler;
import org.jspecify.annotations.Nullable;

/**
 * A connection that can be read by a thread of its own. For each frame, Jetty would change its selector twice and wake
 * another thread, which costs a small CDP call more than the relaying does.
 */
public final class DirectEndPoint extends SocketChannelEndPoint {
    private final Semaphore wanted = new Semaphore(0);
    private volatile @Nullable Selector own;

    public DirectEndPoint(SocketChannel channel, ManagedSelector selector, SelectionKey key, Scheduler scheduler) {
        super(channel, selector, key, scheduler);
    }

    void readOnOwnThread() {
        try {
            Selector selector = Selector.open();
            own = selector;
            getChannel().register(selector, SelectionKey.OP_READ);
            Thread.ofPlatform().daemon().name("socket-reader").start(() -> read(selector));
        } catch (IOException closedOrOutOfFiles) {
            endReading();
            close(closedOrOutOfFiles);
        }
    }

    private void read(Selector selector) {
        try {
            while (isOpen()) {
                wanted.acquireUninterruptibly();
                selector.select(_ -> {});
                getFillInterest().fillable();
            }
        } catch (IOException | ClosedSelectorException e) {
            close(e);
        }
    }

    @Override
    protected void needsFillInterest() {
        if (own == null) {
            super.needsFillInterest();
        } else {
            wanted.release();
        }
    }

    @Override
    public void onClose(@Nullable Throwable cause) {
        endReading();
        super.onClose(cause);
    }

    private void endReading() {
        IO.close(own);
        wanted.release();
    }
}
