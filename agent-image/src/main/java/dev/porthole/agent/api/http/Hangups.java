package dev.porthole.agent.api.http;

import dev.porthole.agent.support.Cancellation;
import dev.porthole.common.HangupWatch;
import io.javalin.http.Context;
import java.nio.channels.SocketChannel;
import java.util.function.Supplier;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;

/** Ends a request's work when its caller hangs up. */
final class Hangups {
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
        return HangupWatch.begin(channel, whenGone);
    }
}
