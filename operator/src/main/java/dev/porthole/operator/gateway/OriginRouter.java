package dev.porthole.operator.gateway;

import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import dev.porthole.common.WebPage;
import dev.porthole.operator.gateway.http.Exchange;
import dev.porthole.operator.gateway.http.GatewayOptions;
import dev.porthole.operator.gateway.proxy.CallerLeft;
import dev.porthole.operator.gateway.proxy.SessionRoutes;
import java.io.IOException;
import java.util.List;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.util.Callback;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sees every request first, and keeps the two origins apart. It may block: each request has a virtual thread. */
final class OriginRouter extends Handler.Wrapper {

    private static final Logger LOG = LoggerFactory.getLogger(OriginRouter.class);

    interface OwnRoutes {
        /** False when the request is for another route. */
        boolean serve(Exchange exchange) throws IOException, InterruptedException;
    }

    private final GatewayOptions options;
    private final SessionRoutes sessions;
    private final List<OwnRoutes> own;

    OriginRouter(GatewayOptions options, SessionRoutes sessions, List<OwnRoutes> own) {
        super(sessions.proxy());
        this.options = options;
        this.sessions = sessions;
        this.own = own;
    }

    @Override
    public InvocationType getInvocationType() {
        return InvocationType.BLOCKING;
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws InterruptedException {
        Exchange exchange = guarded(request, response, callback);
        // Waiting for a pod is not idleness. A read or a write that stalls still times out.
        request.addIdleTimeoutListener(_ -> false);
        try {
            if (!options.isApiOrigin(request.getHttpURI())) {
                sessions.serve(exchange);
            } else {
                serveOwn(exchange);
            }
        } catch (CallerLeft left) {
            exchange.answer(CallerLeft.STATUS);
        } catch (Problem problem) {
            exchange.refuse(problem);
        } catch (IOException | RuntimeException e) {
            LOG.error("Unexpected failure of {} {}", exchange.method(), exchange.path(), e);
            exchange.refuse(ProblemKind.INTERNAL.because("The gateway failed unexpectedly. Its log has the details."));
        }
        return true;
    }

    private void serveOwn(Exchange exchange) throws IOException, InterruptedException {
        for (OwnRoutes routes : own) {
            if (routes.serve(exchange)) {
                return;
            }
        }
        throw exchange.noSuchRoute();
    }

    /** Answers the requests that Jetty refuses by itself. */
    static boolean refuseMalformed(Request request, Response response, Callback callback) {
        ProblemKind kind = switch (response.getStatus()) {
            case 413, 414, 431 -> ProblemKind.TOO_LARGE;
            default -> response.getStatus() < 500 ? ProblemKind.INVALID_REQUEST : ProblemKind.INTERNAL;
        };
        guarded(request, response, callback)
                .refuse(kind.because(
                        "The request could not be served: " + request.getAttribute(ErrorHandler.ERROR_MESSAGE) + "."));
        return true;
    }

    private static Exchange guarded(Request request, Response response, Callback callback) {
        WebPage.INERT_HEADERS.forEach(response.getHeaders()::put);
        return new Exchange(request, response, callback);
    }
}
