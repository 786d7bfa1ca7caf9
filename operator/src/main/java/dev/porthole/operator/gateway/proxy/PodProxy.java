package dev.porthole.operator.gateway.proxy;

import dev.porthole.common.HangupWatch;
import dev.porthole.operator.gateway.http.Exchange;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.eclipse.jetty.client.ByteBufferRequestContent;
import org.eclipse.jetty.client.CompletableResponseListener;
import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.http.HttpCookieStore;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpURI;
import org.eclipse.jetty.io.EofException;
import org.eclipse.jetty.proxy.ProxyHandler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/** Passes a request to a pod and its answer back. Both bodies stream, at the pace of whoever reads them. */
public final class PodProxy extends ProxyHandler {
    /** A pod shares its origin with every other, so it may set no cookie, policy or redirect there. */
    private static final Pattern PASSED = Pattern.compile("content-(type|length|disposition|encoding|range)"
            + "|accept-ranges|allow|etag|last-modified|retry-after|vary|www-authenticate|x-accel-buffering"
            + "|mcp-.*|porthole-.*");

    private final PodWatchdog watchdog;
    private final int port;

    public PodProxy(PodWatchdog watchdog, int port) {
        this.watchdog = watchdog;
        this.port = port;
        setViaHost("porthole-gateway");
        setUseServerThreadPool(true);
    }

    /** What the clients for requests and for sockets have in common. */
    static void configure(HttpClient client) {
        client.setFollowRedirects(false);
        client.setHttpCookieStore(new HttpCookieStore.Empty());
        client.setUserAgentField(null);
        client.setDefaultRequestContentType(null);
        client.setConnectTimeout(5_000);
        client.setMaxConnectionsPerDestination(1024);
        client.setMaxRequestHeadersSize(32 << 10);
        // Below the agent's 30 s, so that no request is sent on a connection that the agent is closing.
        client.setIdleTimeout(20_000);
        client.setDestinationIdleTimeout(60_000);
    }

    public void forward(Exchange exchange, PodRequest podRequest) {
        handle(new Outbound(exchange, podRequest), exchange.response(), exchange.callback());
    }

    /** A quick request whose answer is for the gateway. Empty unless the pod says 200, in time and within the size. */
    public CompletableFuture<Optional<byte[]>> ask(String method, PodRequest podRequest, int maxBytes) {
        var request = getHttpClient()
                .newRequest(podRequest.pod().host(), port)
                .method(method)
                .path(podRequest.target())
                .headers(headers -> headers.add(podRequest.headers()))
                .timeout(3, TimeUnit.SECONDS);
        return new CompletableResponseListener(withBody(request, podRequest), maxBytes)
                .send()
                .handle((answer, failure) -> failure == null && answer.getStatus() == 200
                        ? Optional.of(answer.getContent())
                        : Optional.empty());
    }

    @Override
    protected void configureHttpClient(HttpClient client) {
        configure(client);
        client.setResponseBufferSize(64 << 10);
    }

    @Override
    protected HttpURI rewriteHttpURI(Request request) {
        return HttpURI.from("http", ((Outbound) request).podRequest.pod().host(), port, "/");
    }

    @Override
    protected org.eclipse.jetty.client.Request newProxyToServerRequest(Request request, HttpURI pod) {
        PodRequest podRequest = ((Outbound) request).podRequest;
        // The target is set as text, since clients send queries that java.net.URI refuses.
        var outbound = super.newProxyToServerRequest(request, pod)
                .path(podRequest.target())
                // The agent bounds each call, and one that waits for a person is silent for long.
                .idleTimeout(2, TimeUnit.HOURS);
        SocketChannel caller = (SocketChannel)
                request.getConnectionMetaData().getConnection().getEndPoint().getTransport();
        // The agent ends the work of a caller who hangs up, so it must see that happen.
        CompletableFuture<Void> ended = new CompletableFuture<>();
        var _ = ended.thenRun(watchdog.watch(podRequest.pod(), () -> {
            var _ = outbound.abort(new IOException("The pod is gone"));
        }));
        outbound.onRequestSuccess(sent -> {
                    var _ = ended.thenRun(HangupWatch.begin(caller, () -> {
                        var _ = sent.abort(new CancellationException());
                    }));
                })
                .onComplete(result -> ended.complete(null));
        return withBody(outbound, podRequest);
    }

    private static org.eclipse.jetty.client.Request withBody(
            org.eclipse.jetty.client.Request outbound, PodRequest podRequest) {
        return podRequest.body() == null
                ? outbound
                : outbound.body(new ByteBufferRequestContent("application/json", podRequest.body()));
    }

    /** A Forwarded header of ours would say http, and the agent would believe it over the ingress's X-Forwarded-Proto. */
    @Override
    protected void addProxyHeaders(Request request, org.eclipse.jetty.client.Request outbound) {}

    @Override
    protected @Nullable HttpField filterServerToProxyResponseField(HttpField field) {
        return PASSED.matcher(field.getLowerCaseName()).matches() ? field : null;
    }

    @Override
    protected void onServerToProxyResponse102Processing(
            Request request, org.eclipse.jetty.client.Request outbound, HttpFields headers, Response response) {}

    @Override
    protected void onServerToProxyResponse103EarlyHints(
            Request request, org.eclipse.jetty.client.Request outbound, HttpFields headers, Response response) {}

    @Override
    protected void onServerToProxyResponseFailure(
            Request request,
            org.eclipse.jetty.client.Request outbound,
            org.eclipse.jetty.client.Response answer,
            Response response,
            Callback callback,
            Throwable failure) {
        if (response.isCommitted()) {
            callback.failed(new EofException(failure));
            return;
        }
        if (failure instanceof CancellationException) {
            response.setStatus(CallerLeft.STATUS);
            callback.succeeded();
            return;
        }
        answer.getHeaders().stream()
                .filter(field -> filterServerToProxyResponseField(field) != null)
                .forEach(field -> response.getHeaders().remove(field.getName()));
        new Exchange(request, response, callback).refuse(((Outbound) request).podRequest.unreachable(failure));
    }

    private static final class Outbound extends Request.Wrapper {
        private final PodRequest podRequest;

        Outbound(Exchange exchange, PodRequest podRequest) {
            super(exchange.request());
            this.podRequest = podRequest;
        }

        @Override
        public HttpFields getHeaders() {
            return podRequest.headers();
        }

        @Override
        public long getLength() {
            return podRequest.body() == null ? super.getLength() : 0;
        }
    }
}
