package dev.porthole.agent.api.http;

import dev.porthole.agent.api.Operation;
import dev.porthole.agent.api.TabChoice;
import dev.porthole.agent.human.view.LiveView;
import dev.porthole.agent.human.view.Viewer;
import dev.porthole.agent.security.Caller;
import dev.porthole.agent.support.socket.Peer;
import java.util.Map;
import org.eclipse.jetty.websocket.core.CloseStatus;

/** The live view's socket. Its format is private to the SDK. */
public record StreamRoute(LiveView view) implements ViewingRoute {
    private static final String PROTOCOL = "1";

    @Override
    public String path() {
        return Operation.BASE_PATH + "/stream";
    }

    @Override
    public Peer accept(Caller caller, Map<String, String> query) {

        String asked = query.get("lane");
        if (asked != null) {
            TabChoice.checkLane(asked);
        }
        Viewer viewer = new Viewer(caller.grant(), caller.laneFor(asked), query.containsKey("events"), view);
        if (query.getOrDefault("protocol", PROTOCOL).equals(PROTOCOL)) {
            viewer.followOnceOpen();
        } else {
            // A browser shows its scripts the reason of a close, and not that of a refusal.
            viewer.close(
                    CloseStatus.POLICY_VIOLATION,
                    "This agent speaks version " + PROTOCOL + " of the live view. Use its own /view.");
        }
        return viewer;
    }
}
