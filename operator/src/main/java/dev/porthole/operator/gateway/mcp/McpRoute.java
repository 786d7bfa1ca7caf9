package dev.porthole.operator.gateway.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import dev.porthole.mcp.McpCatalog;
import dev.porthole.mcp.McpHttp;
import dev.porthole.mcp.McpMessage;
import dev.porthole.mcp.McpProtocol;
import dev.porthole.operator.gateway.callers.Caller;
import dev.porthole.operator.gateway.callers.Callers;
import dev.porthole.operator.gateway.callers.Right;
import dev.porthole.operator.gateway.directory.SessionEntry;
import dev.porthole.operator.gateway.directory.SessionKey;
import dev.porthole.operator.gateway.http.ApiOrigin;
import dev.porthole.operator.gateway.http.Exchange;
import dev.porthole.operator.gateway.proxy.Patience;
import dev.porthole.operator.gateway.proxy.PodProxy;
import dev.porthole.operator.gateway.proxy.PodRequest;
import dev.porthole.operator.gateway.tokens.TokenClient;
import dev.porthole.protocol.Wire;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;

/**
 * MCP at {@code /v1/namespaces/{namespace}/mcp}. The gateway answers every message itself but a tool's call, so only that
 * needs a browser.
 */
public final class McpRoute {
    private static final String METADATA = "/.well-known/oauth-protected-resource";
    private static final Pattern PATH =
            Pattern.compile("(%s)?/v1/namespaces/(%s)/mcp/?".formatted(Pattern.quote(METADATA), SessionKey.NAME));

    /** With the usual wait for room, this leaves a tool {@link #LEAST_FOR_TOOL} of what a client waits. */
    private static final Duration START = Duration.ofSeconds(15);

    private static final Duration LEAST_FOR_TOOL = Duration.ofSeconds(10);

    private final Callers callers;
    private final OnDemandBrowsers browsers;
    private final TokenClient operator;
    private final PodProxy proxy;
    private final McpProtocol protocol = new McpProtocol(
            catalog(), requireNonNullElse(McpRoute.class.getPackage().getImplementationVersion(), "unreleased"));

    /** By the session's UID. A session's name is made of its caller's, so each is one caller's. */
    private final Cache<String, String> tokens = Caffeine.newBuilder()
            .expireAfterWrite(TokenClient.BRIEF.dividedBy(3))
            .build();

    public McpRoute(Callers callers, OnDemandBrowsers browsers, TokenClient operator, PodProxy proxy) {
        this.callers = callers;
        this.browsers = browsers;
        this.operator = operator;
        this.proxy = proxy;
    }

    /** False when the request is for another route. */
    public boolean serve(Exchange exchange) throws InterruptedException {
        Matcher path = PATH.matcher(exchange.path());
        if (!path.matches()) {
            return false;
        }
        String namespace = path.group(2);
        if (path.group(1) != null) {
            describe(exchange, namespace);
            return true;
        }
        Caller caller = admit(exchange, namespace);
        var wanted = new OnDemandBrowsers.Wanted(
                caller,
                namespace,
                exchange.parameters("This route", "pool", "context", "credential", "browser", "lane", "wait"));
        Patience patience = Patience.of(wanted.parameters().get("wait"), START, () -> false);
        if (exchange.method().equals("POST")) {
            post(exchange, wanted, patience);
            return true;
        }
        // No replica could know that another has ended a session. Here one holds nothing, and only scopes
        // cancellations.
        exchange.response().getHeaders().put(HttpHeader.ALLOW, "POST");
        exchange.answer(405);
        return true;
    }

    /** RFC 9728: where an MCP host gets a token. */
    private void describe(Exchange exchange, String namespace) {
        String issuer = callers.options().issuer();
        if (issuer == null) {
            throw ProblemKind.NOT_FOUND.because(
                    "This gateway takes only Kubernetes tokens: the chart's gateway.oidc.issuer is not set.");
        }
        Map<String, Object> metadata = new HashMap<>(Map.of(
                "resource",
                callers.options().api().mcpUrl(namespace),
                "resource_name",
                "Porthole",
                "authorization_servers",
                List.of(issuer),
                "bearer_methods_supported",
                List.of("header")));
        if (!callers.options().onDemand().scopes().isEmpty()) {
            metadata.put("scopes_supported", callers.options().onDemand().scopes());
        }
        exchange.answer(200, metadata);
    }

    private Caller admit(Exchange exchange, String namespace) {
        ApiOrigin origin = callers.options().api();
        origin.refuseOthers(exchange);
        try {
            Caller caller = callers.mcpHost(exchange, namespace);
            callers.require("mcp", caller, SessionKey.all(namespace), Right.MCP);
            return caller;
        } catch (Problem problem) {
            if (problem.kind() == ProblemKind.UNAUTHORIZED && callers.options().issuer() != null) {
                String metadata = origin.mcpUrl(namespace).replace(origin.text(), origin.text() + METADATA);
                exchange.response()
                        .getHeaders()
                        .put(HttpHeader.WWW_AUTHENTICATE, "Bearer resource_metadata=\"" + metadata + "\"");
                throw problem.and("A token from the identity provider must be a JWT whose audience is "
                        + origin.mcpUrl(namespace) + ".");
            }
            throw problem;
        }
    }

    private void post(Exchange exchange, OnDemandBrowsers.Wanted wanted, Patience patience)
            throws InterruptedException {
        byte[] body = exchange.body(Exchange.MAX_BODY_BYTES);
        switch (protocol.receive(exchange::header, Exchange.parse(body), _ -> true)) {
            case McpMessage.Answered answered -> exchange.answer(answered.status(), answered.response());
            case McpMessage.Initialized begun -> {
                exchange.response()
                        .getHeaders()
                        .put(McpHttp.SESSION, UUID.randomUUID().toString());
                exchange.answer(200, begun.response());
            }
            case McpMessage.Notification notification -> {
                notification.cancels().ifPresent(_ -> cancel(exchange, wanted, body));
                exchange.answer(202);
            }
            case McpMessage.ToolCall call -> {
                try {
                    SessionEntry entry = browsers.open(wanted, patience);
                    Duration left = Duration.ofMillis(McpHttp.PATIENCE_MILLIS).minus(patience.spent());
                    proxy.forward(
                            exchange,
                            request(exchange, wanted, entry, body, Collections.max(List.of(left, LEAST_FOR_TOOL))));
                } catch (Problem problem) {
                    if (problem.kind() == ProblemKind.NO_CAPACITY) {
                        throw problem;
                    }
                    // Clients show a tool's error to the model, and often only the status of an HTTP one.
                    exchange.answer(200, call.failure(problem));
                }
            }
        }
    }

    /** A browser that is not running has nothing to cancel. */
    private void cancel(Exchange exchange, OnDemandBrowsers.Wanted wanted, byte[] body) {
        browsers.running(wanted)
                .ifPresent(entry -> proxy.ask("POST", request(exchange, wanted, entry, body, LEAST_FOR_TOOL), 64 << 10)
                        .join());
    }

    private PodRequest request(
            Exchange exchange, OnDemandBrowsers.Wanted wanted, SessionEntry entry, byte[] body, Duration patience) {
        String token = tokens.getIfPresent(entry.uid());
        if (token == null) {
            token = operator.issue(wanted.caller(), Right.MCP, entry.session(), TokenClient.BRIEF, null)
                    .strongest();
            tokens.put(entry.uid(), token);
        }
        HttpFields.Mutable headers = HttpFields.build().put(McpHttp.PATIENCE, patience.toMillis());
        Stream.of(McpHttp.SESSION, McpHttp.VERSION, McpHttp.METHOD, McpHttp.NAME)
                .map(exchange.request().getHeaders()::getField)
                .filter(Objects::nonNull)
                .forEach(headers::add);
        String target = "/mcp?lane=" + URLEncoder.encode(wanted.parameters().getOrDefault("lane", ""), UTF_8);
        return PodRequest.own(entry, token, target, ByteBuffer.wrap(body)).with(headers);
    }

    /** The agent's GatewayCatalogTest writes it. */
    private static McpCatalog catalog() {
        try (InputStream file = requireNonNull(McpRoute.class.getResourceAsStream("/mcp-catalog.json"))) {
            return Wire.read(file.readAllBytes(), McpCatalog.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
