package dev.porthole.agent.api.http;

import dev.porthole.agent.support.schema.Json;
import dev.porthole.agent.support.socket.DirectEndPoint;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import java.io.IOException;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.Map;
import org.eclipse.jetty.ee10.servlet.ErrorHandler;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.io.ManagedSelector;
import org.eclipse.jetty.io.SocketChannelEndPoint;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.websocket.core.server.WebSocketServerComponents;

/** Javalin, set up so that every failure is a problem document. */
public final class Server {
    private static final long MAX_SKIPPED_BYTES = 4L * Json.MAX_BODY_BYTES;

    static final String PROBLEM_TYPE = "application/problem+json";

    private final Javalin javalin;

    private static final class Connector extends ServerConnector {
        Connector(org.eclipse.jetty.server.Server server, HttpConfiguration http, String host, int port) {
            super(server, new HttpConnectionFactory(http));
            setHost(host);
            setPort(port);
        }

        @Override
        protected SocketChannelEndPoint newEndPoint(SocketChannel channel, ManagedSelector selector, SelectionKey key) {
            DirectEndPoint end = new DirectEndPoint(channel, selector, key, getScheduler());
            end.setIdleTimeout(getIdleTimeout());
            return end;
        }
    }

    public Server(String host, int port, List<Routes> routes, Sockets sockets) {
        javalin = Javalin.create(config -> {
            config.startup.showJavalinBanner = false;
            config.startup.showOldJavalinVersionWarning = false;
            config.startup.startupWatcherEnabled = false;
            config.concurrency.useVirtualThreads = true;
            config.http.compressionStrategy = CompressionStrategy.NONE;
            config.http.prefer405over404 = true;
            config.jetty.addConnector((server, http) -> new Connector(server, http, host, port));
            config.jetty.modifyServer(server -> {
                WebSocketServerComponents.ensureWebSocketComponents(server);
                server.insertHandler(new PrefixHandler(sockets));
                server.setErrorHandler((request, response, callback) -> {
                    Object reason = request.getAttribute(ErrorHandler.ERROR_MESSAGE);
                    PrefixHandler.refuse(
                            problemOf(response.getStatus(), "The request could not be served: " + reason + "."),
                            response,
                            callback);
                    return true;
                });
            });
            routes.forEach(group -> group.addTo(config.routes));
            answerFailures(config);
        });
    }

    /** Gives the port, which is a free one when 0 was asked for. */
    public int start() {
        return javalin.start().port();
    }

    public static void json(Context context, Object answer) {
        context.contentType("application/json").result(Json.write(answer));
    }

    /** The request's body. One that says that it is far too large is refused unread. */
    public static byte[] body(Context context) {
        try {
            if (context.req().getContentLengthLong() <= MAX_SKIPPED_BYTES) {
                byte[] body = context.req().getInputStream().readNBytes(Json.MAX_BODY_BYTES + 1);
                if (body.length <= Json.MAX_BODY_BYTES) {
                    return body;
                }
                // A client that is still writing when the connection closes gets a broken pipe, and never the refusal.
                var _ = context.req().getInputStream().skip(MAX_SKIPPED_BYTES);
            }
        } catch (IOException e) {
            throw ProblemKind.INVALID_REQUEST.because("The body did not arrive whole. Send the request again.");
        }
        throw ProblemKind.TOO_LARGE.because("A JSON body may have at most " + (Json.MAX_BODY_BYTES >> 20) + " MiB.");
    }

    private static void answerFailures(JavalinConfig config) {
        config.routes.exception(HttpResponseException.class, (failure, context) -> {
            String route = context.method() + " " + context.path();
            String allowed = failure.getDetails().values().stream()
                    .findFirst()
                    .map(methods -> " That path takes " + methods + ".")
                    .orElse("");
            refuse(context, problemOf(failure.getStatus(), "There is no route " + route + "." + allowed));
        });
        config.routes.exception(Exception.class, (failure, context) -> refuse(context, Problem.of(failure)));
    }

    static Map<String, String> headersOf(Problem problem) {
        return problem.kind() == ProblemKind.UNAUTHORIZED
                ? Map.of("Content-Type", PROBLEM_TYPE, "WWW-Authenticate", "Bearer")
                : Map.of("Content-Type", PROBLEM_TYPE);
    }

    private static Problem problemOf(int status, String detail) {
        return switch (status) {
            case 404, 405 -> ProblemKind.NOT_FOUND.because(detail);
            case 413, 414, 431 -> ProblemKind.TOO_LARGE.because(detail);
            default -> (status < 500 ? ProblemKind.INVALID_REQUEST : ProblemKind.INTERNAL).because(detail);
        };
    }

    private static void refuse(Context context, Problem problem) {
        if (context.res().isCommitted()) {
            // Half an answer has gone out, and must not end like a whole one.
            ServletContextRequest.getServletContextRequest(context.req())
                    .getServletChannel()
                    .abort(problem);
            return;
        }
        context.res().resetBuffer();
        headersOf(problem).forEach(context::header);
        context.status(problem.kind().status()).result(Json.write(problem.body()));
    }
}
