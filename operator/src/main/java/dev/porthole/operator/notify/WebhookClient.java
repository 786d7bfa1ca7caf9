package dev.porthole.operator.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.porthole.operator.kube.Authorities;
import dev.porthole.protocol.Egress;
import dev.porthole.protocol.Wire;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.client.BasicAuthentication;
import org.eclipse.jetty.client.BytesRequestContent;
import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.client.HttpProxy;
import org.eclipse.jetty.client.Result;
import org.eclipse.jetty.http.HttpCookieStore;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.util.Promise;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.ssl.SslContextFactory;

/** Posts one notification. It follows no redirect, and tells nothing of an answer but its status. */
final class WebhookClient {
    private static final int TIMEOUT_SECONDS = 5;

    private final WebhookRules rules;
    private final Clock clock;
    private final HttpClient free;
    private final HttpClient guarded;

    private static final class Denied extends IOException {
        Denied(String why) {
            super(why);
        }
    }

    WebhookClient(WebhookRules rules, Authorities authorities, Clock clock) {
        this.rules = rules;
        this.clock = clock;
        free = client(authorities);
        guarded = client(authorities);
        Egress.Proxy proxy = rules.proxy();
        if (proxy == null) {
            // The addresses that are judged are those that are connected to, whatever a name server says later.
            guarded.setSocketAddressResolver(
                    (host, port, _, promise) -> Thread.startVirtualThread(() -> resolve(host, port, promise)));
        } else {
            URI uri = URI.create(proxy.url());
            HttpProxy through = new HttpProxy(uri.getHost(), uri.getPort() < 0 ? 80 : uri.getPort());
            guarded.getProxyConfiguration().addProxy(through);
            if (proxy.username() != null) {
                guarded.getAuthenticationStore()
                        .addAuthenticationResult(new BasicAuthentication.BasicResult(
                                through.getURI(),
                                HttpHeader.PROXY_AUTHORIZATION,
                                proxy.username(),
                                proxy.password(),
                                UTF_8));
            }
        }
        LifeCycle.start(free);
        LifeCycle.start(guarded);
    }

    /** Gives why it failed. */
    Optional<String> post(Webhook webhook, Notification notification) {
        try {
            URI uri = new URI(webhook.url());
            if (!String.valueOf(uri.getScheme()).matches("https?")
                    || uri.getHost() == null
                    || uri.getUserInfo() != null) {
                throw new URISyntaxException("", "");
            }
            if (!webhook.ofChart()) {
                requireAllowed(uri.getHost());
            }
            byte[] body = Wire.write(notification.body());
            CompletableFuture<Result> sent = new CompletableFuture<>();
            (webhook.ofChart() ? free : guarded)
                    .POST(uri)
                    .timeout(TIMEOUT_SECONDS, TimeUnit.SECONDS)
                    .headers(headers -> webhook.headers(notification.id(), body, clock.instant())
                            .forEach(headers::put))
                    .body(new BytesRequestContent("application/json", body))
                    .send(sent::complete);
            return failureOf(sent.join());
        } catch (Denied denied) {
            return Optional.of("is not called: " + denied.getMessage());
        } catch (URISyntaxException e) {
            return Optional.of("needs the key url, with an http or https URL that has no user or password");
        } catch (IllegalArgumentException e) {
            return Optional.of(
                    "has a url that is not valid, or a signingKey that starts with whsec_ and is not base64");
        }
    }

    private static Optional<String> failureOf(Result result) {
        int status = result.getResponse().getStatus();
        if (status / 100 == 2) {
            return Optional.empty();
        }
        if (status >= 200) {
            return Optional.of("answers HTTP " + status);
        }
        return Optional.of(
                result.getFailure() instanceof Denied denied
                        ? "is not called: " + denied.getMessage()
                        : "does not answer (" + result.getFailure().getClass().getSimpleName() + ")");
    }

    private void requireAllowed(String host) throws Denied {
        Optional<String> against = rules.againstName(host);
        if (against.isEmpty() && rules.proxy() != null) {
            try {
                against = rules.againstAddresses(List.of(InetAddress.getAllByName(host)));
            } catch (UnknownHostException onlyTheProxyKnows) {
                // Behind a proxy, a cluster often cannot look up outside names.
            }
        }
        if (against.isPresent()) {
            throw new Denied(against.get());
        }
    }

    private void resolve(String host, int port, Promise<List<InetSocketAddress>> promise) {
        try {
            List<InetAddress> addresses = List.of(InetAddress.getAllByName(host));
            rules.againstAddresses(addresses)
                    .ifPresentOrElse(
                            why -> promise.failed(new Denied(why)),
                            () -> promise.succeeded(addresses.stream()
                                    .map(address -> new InetSocketAddress(address, port))
                                    .toList()));
        } catch (UnknownHostException e) {
            promise.failed(e);
        }
    }

    private static HttpClient client(Authorities authorities) {
        SslContextFactory.Client tls = new SslContextFactory.Client();
        tls.setSslContext(authorities.tls());
        HttpClient client = new HttpClient();
        client.setSslContextFactory(tls);
        client.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
        client.setFollowRedirects(false);
        client.setHttpCookieStore(new HttpCookieStore.Empty());
        client.setIdleTimeout(4_000);
        client.setDestinationIdleTimeout(60_000);
        return client;
    }
}
