package dev.porthole.agent.chromium;

import dev.porthole.agent.chromium.cdp.CdpConnection;
import dev.porthole.agent.support.process.ChildProcess;
import java.net.URI;
import java.util.List;
import org.eclipse.jetty.websocket.core.CloseStatus;
import org.jspecify.annotations.Nullable;

/** A browser that answers CDP, whoever started it. */
public interface Browser {
    CdpConnection cdp();

    /** Where further CDP clients connect. */
    URI endpoint();

    /** Null for a browser that the agent did not start, whose tabs and settings are not the agent's to change. */
    @Nullable
    Launch launch();

    /** The id of a profile of the person's own Chrome, and empty for any other browser. */
    default String profileId() {
        return "";
    }

    /** The X display, such as {@code :1}; null when headless. */
    @Nullable
    String display();

    List<ChildProcess> processes();

    /** Whether Chromium's sandbox is on; null where that cannot be told. */
    @Nullable
    Boolean sandboxed();

    /** Why it went away by itself. */
    String lossReport();

    /** Ends what the agent started, in order, and waits for it. */
    void close();

    /** One that the agent only connects to. */
    interface OfSomebodyElse extends Browser {
        @Override
        default @Nullable Launch launch() {
            return null;
        }

        @Override
        default @Nullable String display() {
            return null;
        }

        @Override
        default List<ChildProcess> processes() {
            return List.of();
        }

        @Override
        default @Nullable Boolean sandboxed() {
            return null;
        }

        @Override
        default void close() {
            cdp().close(CloseStatus.NORMAL, "");
        }
    }
}
