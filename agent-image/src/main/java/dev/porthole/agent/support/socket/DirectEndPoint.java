package dev.porthole.agent.support.socket;

import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import org.eclipse.jetty.io.ManagedSelector;
import org.eclipse.jetty.io.SocketChannelEndPoint;
import org.eclipse.jetty.util.thread.Invocable;
import org.eclipse.jetty.util.thread.Scheduler;
import org.jspecify.annotations.Nullable;

/**
 * A connection that can be read on the selector's own thread. Jetty takes every WebSocket's reader to block, and so
 * wakes another thread for each frame, which costs a small CDP call more than the relaying does.
 */
public final class DirectEndPoint extends SocketChannelEndPoint {
    private volatile boolean direct;

    public DirectEndPoint(SocketChannel channel, ManagedSelector selector, SelectionKey key, Scheduler scheduler) {
        super(channel, selector, key, scheduler);
    }

    void readOnSelector() {
        direct = true;
    }

    @Override
    public @Nullable Runnable onSelected() {
        Runnable work = super.onSelected();
        return direct && work != null ? new Invocable.ReadyTask(Invocable.InvocationType.NON_BLOCKING, work) : work;
    }
}
