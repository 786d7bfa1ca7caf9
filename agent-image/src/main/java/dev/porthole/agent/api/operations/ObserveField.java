package dev.porthole.agent.api.operations;

import dev.porthole.agent.api.Call;
import dev.porthole.agent.page.read.Observation;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.support.schema.Doc;
import dev.porthole.protocol.Scope;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The field by which a request asks what it has changed on the page. */
record ObserveField(
        @Doc(
                value =
                        "With changes, the answer says what changed on the page. Default: changes over MCP, and none over REST.",
                obvious = true)
        @Nullable
        Mode observe) {
    static final String CHANGES =
            "With observe: the snapshot's lines that came (+) and went (-), or a new page's interactive snapshot.";

    enum Mode {
        CHANGES,
        NONE
    }

    interface Changes {
        @Nullable
        String read();
    }

    /** Call before the work. */
    Changes begin(Call call, Tab tab) {
        return isWanted(call) ? Observation.comparing(call.dom(tab), call.tabs())::changes : () -> null;
    }

    /** Call before work that leaves the page, which then need not be read. */
    Changes beginLeaving(Call call, Tab tab) {
        return isWanted(call) ? Observation.leaving(call.dom(tab), call.tabs())::changes : () -> null;
    }

    private boolean isWanted(Call call) {
        if (observe == Mode.CHANGES) {
            call.caller().require(Set.of(Scope.FULL, Scope.AGENT), "a snapshot, which field 'observe' asks for");
        }
        return observe == Mode.CHANGES;
    }
}
