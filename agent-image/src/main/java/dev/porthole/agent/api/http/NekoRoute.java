package dev.porthole.agent.api.http;

import dev.porthole.agent.api.Operation;
import dev.porthole.agent.human.neko.Neko;
import dev.porthole.agent.human.neko.Signalling;
import dev.porthole.agent.page.tabs.Pages;
import dev.porthole.agent.page.tabs.Tabs;
import dev.porthole.agent.security.Caller;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.socket.Peer;
import dev.porthole.agent.support.socket.SocketClient;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.Scope;
import java.util.Map;

/** Neko's signalling. Neko itself listens on loopback, and its passwords never leave the agent. */
public record NekoRoute(Neko neko, Pages pages, SocketClient sockets) implements ViewingRoute {
    @Override
    public String path() {
        return Operation.BASE_PATH + "/stream/neko";
    }

    @Override
    public Peer accept(Caller caller, Map<String, String> query) {
        if (caller.grant().lane() != null) {
            throw ProblemKind.FORBIDDEN.because(
                    "Neko shows the whole display, and this token sees only one lane. Use the socket /stream.");
        }
        // The viewer shows the video as the default lane's tab.
        Runnable letGo = pages.front().hold(Tabs.DEFAULT_LANE, "somebody who watches it as video");
        try {
            Peer viewer =
                    Signalling.open(neko, sockets, caller.grant().scope() != Scope.VIEW, Deadline.inMillis(15_000));
            viewer.whenClosed(status -> letGo.run());
            return viewer;
        } catch (RuntimeException e) {
            letGo.run();
            throw e;
        }
    }
}
