package dev.porthole.agent.api.http;

import static java.util.Objects.requireNonNullElse;

import dev.porthole.agent.api.Operation;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import dev.porthole.common.WebPage;
import java.nio.ByteBuffer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpURI;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Sees every request first. It takes the session's prefix off, and hands upgrades to the sockets. */
final class PrefixHandler extends Handler.Wrapper {
    static final String PREFIX = "porthole.prefix";

    private static final Pattern PREFIXED = Pattern.compile("(/sessions/[^/]+/[^/]+)(/.*)?");
    private static final Pattern DOT_SEGMENT = Pattern.compile("(?i)/(\\.|%2e){1,2}(/|;|$)");

    /** The prefix is what an ingress exposes, and these are for the cluster alone. */
    private static final Pattern UNPUBLISHED = Pattern.compile("/+(metrics|internal).*");

    private final Sockets sockets;

    PrefixHandler(Sockets sockets) {
        this.sockets = sockets;
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws Exception {
        WebPage.INERT_HEADERS.forEach(response.getHeaders()::put);
        Request inner;
        try {
            inner = withoutPrefix(request);
            if (allowOtherOrigins(inner, response, callback) || sockets.upgrade(inner, response, callback)) {
                return true;
            }
        } catch (RuntimeException e) {
            refuse(Problem.of(e), response, callback);
            return true;
        }
        return super.handle(inner, response, callback);
    }

    /**
     * An application on any origin may use the API, as the viewer does when it is part of one. No cookie or address
     * lets a caller in, so a page without the token gains nothing. True when the request was a preflight.
     */
    private static boolean allowOtherOrigins(Request request, Response response, Callback callback) {
        if (!requireNonNullElse(request.getHttpURI().getPath(), "").startsWith(Operation.BASE_PATH + "/")) {
            return false;
        }
        response.getHeaders().put(HttpHeader.ACCESS_CONTROL_ALLOW_ORIGIN, "*");
        if (!request.getMethod().equals("OPTIONS")
                || !request.getHeaders().contains(HttpHeader.ACCESS_CONTROL_REQUEST_METHOD)) {
            return false;
        }
        response.setStatus(204);
        response.getHeaders()
                .put(HttpHeader.ACCESS_CONTROL_ALLOW_METHODS, "GET, POST, PUT, DELETE")
                .put(HttpHeader.ACCESS_CONTROL_ALLOW_HEADERS, "Authorization, Content-Type")
                .put(HttpHeader.ACCESS_CONTROL_MAX_AGE, "600");
        callback.succeeded();
        return true;
    }

    static void refuse(Problem problem, Response response, Callback callback) {
        response.setStatus(problem.kind().status());
        Server.headersOf(problem).forEach(response.getHeaders()::put);
        response.write(true, ByteBuffer.wrap(Json.write(problem.body())), callback);
    }

    private static Request withoutPrefix(Request request) {
        String path = requireNonNullElse(request.getHttpURI().getPath(), "/");
        if (DOT_SEGMENT.matcher(path).find()) {
            throw ProblemKind.INVALID_REQUEST.because("A path cannot have '.' or '..' segments.");
        }
        Matcher prefixed = PREFIXED.matcher(path);
        if (!prefixed.matches()) {
            return request;
        }
        String rest = requireNonNullElse(prefixed.group(2), "/");
        if (UNPUBLISHED.matcher(rest).matches()) {
            throw ProblemKind.NOT_FOUND.because("This route is not served under a session's prefix.");
        }
        request.setAttribute(PREFIX, prefixed.group(1));
        return Request.serveAs(
                request, HttpURI.build(request.getHttpURI()).path(rest).asImmutable());
    }
}
