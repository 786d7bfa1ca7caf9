package dev.porthole.agent.security.egress;

import static java.util.Objects.requireNonNull;

import dev.porthole.agent.support.socket.NoTls;
import java.io.EOFException;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.ClosedChannelException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.client.Destination;
import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.client.transport.HttpConversation;
import org.eclipse.jetty.client.transport.HttpRequest;
import org.eclipse.jetty.http.HttpCompliance;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpURI;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.proxy.ProxyHandler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/** Requests for {@code http://} URLs, passed on as Chromium wrote them. */
final class PlainRequests extends ProxyHandler.Forward {
    private static final String ROUTE = AllowedRoute.class.getName();
    private static final long HANG_UP_MILLIS = 1_000;

    /** Jetty pools connections by origin and tag. The tag is the route, which alone says where they go. */
    private static final URI ANY_ORIGIN = URI.create("http://route.invalid");

    private final EgressGate gate;
    private final ConnectFailures failures;
    private final Map<org.eclipse.jetty.client.Request, AllowedRoute> running = new ConcurrentHashMap<>();

    PlainRequests(EgressGate gate, ConnectFailures failures) {
        this.gate = gate;
        this.failures = failures;
        setUseServerThreadPool(true);
        // Left unset, Jetty would look this machine's name up.
        setViaHost("porthole");
    }

    void closeDenied() {
        running.forEach((request, route) -> {
            if (!gate.stillAllows(route)) {
                var _ = request.abort(ConnectFailure.because("the egress rules changed while it was loading"));
            }
        });
    }

    @Override
    protected void configureHttpClient(HttpClient client) {
        super.configureHttpClient(client);
        client.setSocketAddressResolver((host, port, context, promise) -> {
            Destination destination = (Destination) requireNonNull(context.get(Destination.CONTEXT_KEY));
            promise.succeeded(((AllowedRoute) destination.getOrigin().getTag()).hops());
        });
        client.setSslContextFactory(new NoTls());
        client.setScheduler(getServer().getScheduler());
        client.setByteBufferPool(getServer().getByteBufferPool());
        client.setConnectTimeout(Forwarder.CONNECT_MILLIS);
        client.setDestinationIdleTimeout(60_000);
        client.setMaxConnectionsPerDestination(256);
        client.setMaxRequestHeadersSize(Forwarder.MAX_HEAD_BYTES);
        client.setMaxResponseHeadersSize(Forwarder.MAX_HEAD_BYTES);
        client.setHttpCompliance(HttpCompliance.LEGACY);
        client.setUserAgentField(null);
        client.setDefaultRequestContentType(null);
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) {
        HttpURI uri = request.getHttpURI();
        try {
            request.setAttribute(ROUTE, gate.admit(uri.getHost(), portOf(uri)));
        } catch (ConnectFailure failure) {
            hangUp(request, callback, failure);
            return true;
        }
        return super.handle(request, response, callback);
    }

    @Override
    protected org.eclipse.jetty.client.Request newProxyToServerRequest(Request request, HttpURI uri) {
        AllowedRoute route = routeOf(request);
        String origin = route.proxy() == null ? "" : "http://" + uri.getAuthority();
        // Jetty's own request goes through java.net.URI, which refuses characters that browsers send.
        HttpRequest onward = new HttpRequest(getHttpClient(), new HttpConversation(), ANY_ORIGIN) {
            @Override
            public String getPath() {
                return origin + uri.getPath();
            }

            @Override
            public @Nullable String getQuery() {
                return uri.getQuery();
            }
        };
        running.put(onward, route);
        // A stream of events may be silent for hours, so a request ends only when one of its ends does.
        return onward.method(request.getMethod())
                .tag(route)
                .idleTimeout(1, TimeUnit.DAYS)
                .onRequestSuccess(sent -> watchForHangUp(request, onward))
                .onResponseBegin(answer -> {
                    if (answer.getStatus() == 407) {
                        var _ = answer.abort(
                                route.proxy() == null
                                        ? ConnectFailure.because("net::ERR_UNEXPECTED_PROXY_AUTH")
                                        : route.proxy().answered(407));
                    } else {
                        failures.reached(uri.getHost(), portOf(uri));
                    }
                })
                .onComplete(result -> running.remove(onward));
    }

    /** Jetty reads nothing while it handles a request, so it would not notice that a page has given up on a silent one. */
    private void watchForHangUp(Request request, org.eclipse.jetty.client.Request onward) {
        EndPoint browser = request.getConnectionMetaData().getConnection().getEndPoint();
        Runnable look = () -> {
            // Inside the map's lock, the request cannot end and let Jetty read the next one meanwhile.
            AllowedRoute waiting = running.computeIfPresent(onward, (_, route) -> isSilent(browser) ? route : null);
            if (waiting != null) {
                watchForHangUp(request, onward);
            } else {
                var _ = onward.abort(new ClosedChannelException());
            }
        };
        getServer().getScheduler().schedule(look, HANG_UP_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** Chromium sends nothing more before it has the whole answer, and asks again if that connection then closes. */
    private static boolean isSilent(EndPoint browser) {
        try {
            if (browser.fill(BufferUtil.allocate(1)) == 0) {
                return true;
            }
        } catch (IOException reset) {
            // Closed below.
        }
        browser.close();
        return false;
    }

    /** Jetty would hold the head back until the body's first bytes, which a stream may send much later. */
    @Override
    protected org.eclipse.jetty.client.Response.CompleteListener newServerToProxyResponseListener(
            Request request, org.eclipse.jetty.client.Request onward, Response response, Callback callback) {
        return new ProxyResponseListener(request, onward, response, callback) {
            @Override
            public void onHeaders(org.eclipse.jetty.client.Response answer) {
                super.onHeaders(answer);
                if (answer.getStatus() == 200 && !answer.getHeaders().contains(HttpHeader.CONTENT_LENGTH)) {
                    try {
                        Content.Sink.write(response, false, BufferUtil.EMPTY_BUFFER);
                    } catch (IOException gone) {
                        var _ = answer.abort(gone);
                    }
                }
            }
        };
    }

    /** No {@code Via} and no {@code Forwarded}: a site sees what it would see without the forwarder. */
    @Override
    protected void addProxyHeaders(Request request, org.eclipse.jetty.client.Request onward) {
        UpstreamProxy proxy = routeOf(request).proxy();
        if (proxy != null && proxy.authorization() != null) {
            onward.headers(headers -> headers.put(HttpHeader.PROXY_AUTHORIZATION, proxy.authorization()));
        }
    }

    @Override
    protected void onServerToProxyResponseFailure(
            Request request,
            org.eclipse.jetty.client.Request onward,
            org.eclipse.jetty.client.Response answer,
            Response response,
            Callback callback,
            Throwable cause) {
        if (cause instanceof ClosedChannelException) {
            callback.failed(new Request.Handler.AbortException(cause));
            return;
        }
        hangUp(
                request,
                callback,
                cause instanceof EOFException
                        ? ConnectFailure.because("net::ERR_EMPTY_RESPONSE")
                        : routeOf(request).unreachable(cause));
    }

    /** An answer of ours would pass for the site's: a script would read it, and a service worker cache it. */
    private void hangUp(Request request, Callback callback, ConnectFailure failure) {
        failures.failed(request.getHttpURI().getHost(), portOf(request.getHttpURI()), failure);
        callback.failed(new Request.Handler.AbortException(failure));
    }

    private static AllowedRoute routeOf(Request request) {
        return (AllowedRoute) requireNonNull(request.getAttribute(ROUTE));
    }

    private static int portOf(HttpURI uri) {
        return uri.getPort() > 0 ? uri.getPort() : 80;
    }
}
