package dev.porthole.agent.human.view;

import dev.porthole.agent.support.schema.Json;
import dev.porthole.agent.support.socket.Peer;
import dev.porthole.common.Problem;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.websocket.core.CloseStatus;
import org.jspecify.annotations.Nullable;

/** Sends one viewer its events, and never waits. */
final class EventSender {
    private static final long MAX_UNREAD_BYTES = 16 << 20;

    private final Peer peer;
    private final boolean wanted;
    private final AtomicLong unread = new AtomicLong();

    /** @param wanted false for a viewer of an earlier release, which would take an event for a state */
    EventSender(Peer peer, boolean wanted) {
        this.peer = peer;
        this.wanted = wanted;
    }

    void send(ViewerEvent event) {
        if (!wanted) {
            return;
        }
        byte[] json = Json.write(event);
        if (unread.addAndGet(json.length) > MAX_UNREAD_BYTES) {
            peer.close(CloseStatus.TRY_AGAIN_LATER, "The viewer does not read what it is sent.");
        } else {
            peer.sendText(json, Callback.from(() -> unread.addAndGet(-json.length)));
        }
    }

    /** Does what a request asks for, and tells how that went. */
    void reply(int id, Supplier<@Nullable String> work) {
        try {
            send(new ViewerEvent.Reply(id, null, work.get()));
        } catch (Problem refused) {
            send(new ViewerEvent.Reply(id, refused.detail(), null));
        }
    }

    void confirm(int id, Runnable work) {
        reply(id, () -> {
            work.run();
            return null;
        });
    }
}
