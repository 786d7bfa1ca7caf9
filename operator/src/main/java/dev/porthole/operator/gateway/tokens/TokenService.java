package dev.porthole.operator.gateway.tokens;

import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.api.Reason;
import dev.porthole.operator.api.SessionStatus;
import dev.porthole.operator.archive.Archive;
import dev.porthole.operator.gateway.callers.Caller;
import dev.porthole.operator.gateway.callers.CallerReviews;
import dev.porthole.operator.gateway.callers.Proof;
import dev.porthole.operator.gateway.callers.Right;
import dev.porthole.operator.gateway.directory.SessionKey;
import dev.porthole.operator.gateway.http.Exchange;
import dev.porthole.operator.gateway.oidc.SingleSignOn;
import dev.porthole.operator.kube.Labels;
import dev.porthole.operator.kube.Names;
import dev.porthole.operator.kube.SessionKeys;
import dev.porthole.protocol.Grant;
import dev.porthole.protocol.Scope;
import dev.porthole.protocol.SessionId;
import dev.porthole.protocol.Tokens;
import dev.porthole.protocol.Wire;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/**
 * The operator's side of the gateway. The gateway faces the internet, so it reads no Secret: it has tokens checked and
 * made here. This believes nothing that a gateway says of a caller, and asks the API server itself.
 */
public final class TokenService extends Handler.Abstract {
    private static final int MAX_BODY_BYTES = 64 << 10;
    /** A gateway asks for a new session's token while the session is being made. */
    private static final Duration FIRST_TOKEN = Duration.ofSeconds(3);

    private final CallerReviews callers;
    private final Optional<SingleSignOn> singleSignOn;
    private final Optional<ArchiveService> archive;
    private final SessionKeys.Source sessions;
    private final Clock clock;

    private TokenService(
            KubernetesClient client,
            Optional<SingleSignOn> singleSignOn,
            Optional<Archive> archive,
            SessionKeys.Source sessions,
            Clock clock) {
        this.callers = new CallerReviews(client, proof -> singleSignOn().userOf(proof));
        this.singleSignOn = singleSignOn;
        this.archive = archive.map(it -> new ArchiveService(it, callers, sessions, client));
        this.sessions = sessions;
        this.clock = clock;
    }

    public static Server start(
            InetSocketAddress address,
            KubernetesClient client,
            Optional<SingleSignOn> singleSignOn,
            Optional<Archive> archive,
            SessionKeys.Source sessions,
            Clock clock)
            throws Exception {
        QueuedThreadPool threads = new QueuedThreadPool(16, 2);
        threads.setName("tokens");
        threads.setVirtualThreadsExecutor(Executors.newVirtualThreadPerTaskExecutor());
        Server server = new Server(threads);

        ServerConnector connector = new ServerConnector(server, 0, 1, new HttpConnectionFactory());
        connector.setHost(address.getAddress().getHostAddress());
        connector.setPort(address.getPort());
        server.addConnector(connector);
        server.setHandler(new TokenService(client, singleSignOn, archive, sessions, clock));
        server.start();
        return server;
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws InterruptedException {
        Exchange exchange = new Exchange(request, response, callback);
        try {
            if (exchange.path().equals(TokenMessages.ARCHIVE_PATH)) {
                var asked = read(exchange, TokenMessages.ReadArchive.class);
                if (archive.isEmpty() && asked.namespace().isEmpty()) {
                    exchange.answer(200, Map.of("namespaces", List.of()));
                } else {
                    archive.orElseThrow(() -> ProblemKind.NOT_FOUND.because(
                                    "Nothing is archived: the chart's archive.bucket is not set."))
                            .serve(exchange, asked);
                }
                return true;
            }
            exchange.answer(
                    200,
                    switch (exchange.path()) {
                        case TokenMessages.ISSUE_PATH ->
                            issue(read(exchange, TokenMessages.Issue.class), exchange.source());
                        case TokenMessages.IDENTIFY_PATH -> singleSignOn().userOf(read(exchange, Proof.class));
                        case TokenMessages.BEGIN_SIGN_IN_PATH -> singleSignOn().begin();
                        case TokenMessages.FINISH_SIGN_IN_PATH ->
                            singleSignOn().finish(read(exchange, SingleSignOn.Returned.class));
                        case TokenMessages.CHECK_PATH -> check(read(exchange, TokenMessages.Check.class));
                        default -> throw exchange.noSuchRoute();
                    });
        } catch (Problem problem) {
            exchange.refuse(problem);
        }
        return true;
    }

    private TokenMessages.Issued issue(TokenMessages.Issue request, String source) throws InterruptedException {
        if (request.proof() == null) {
            throw ProblemKind.UNAUTHORIZED.because("The message does not say who asks.");
        }
        Caller caller = callers.identify(request.proof(), source);
        SessionKey key =
                new SessionKey(request.session().namespace(), request.session().name());
        if (!callers.mayUse(caller, key, request.right())) {
            throw request.right().refusedTo(caller, key.namespace());
        }
        SessionKeys keys = keysOf(request.session());
        Set<Scope> scopes = scopesOf(request, caller, keys.session());
        if (scopes.isEmpty()) {
            throw ProblemKind.FORBIDDEN.because(caller.name() + " may not connect to session " + key + ".");
        }
        Tokens tokens = keys.tokens();
        Instant now = clock.instant().truncatedTo(ChronoUnit.MILLIS);
        Instant latest = now.plus(TokenMessages.LONGEST_LIFE);
        // An id that is too old, or from before a new token for the session, gives way to a new one.
        String id = Optional.ofNullable(request.tokenId())
                .filter(it -> tokens.endOf(it).filter(now::isBefore).isPresent()
                        && !keys.session().status().revoked().contains(it))
                .orElseGet(() -> tokens.newId(latest));
        // No token outlasts its id, until whose end a revocation is kept.
        Instant expiresAt = request.ttlSeconds() == null
                ? null
                : Collections.min(List.of(
                        now.plusSeconds(Math.clamp(request.ttlSeconds(), 1, TokenMessages.LONGEST_LIFE.toSeconds())),
                        tokens.endOf(id).orElseThrow()));
        return new TokenMessages.Issued(
                id,
                expiresAt,
                scopes.stream()
                        .collect(Collectors.toMap(
                                scope -> scope,
                                scope -> tokens.mint(
                                        Grant.of(scope, null, expiresAt, null).identified(id, caller.name())))));
    }

    /** For a caller who has the right that it asks by. None when this session or this proof is not for that. */
    private Set<Scope> scopesOf(TokenMessages.Issue request, Caller caller, BrowserSession session) {
        boolean maker = Labels.annotation(session, Labels.CREATED_BY).equals(Optional.of(caller.name()));
        boolean fits = request.ttlSeconds() != null || (maker && Labels.isOneShot(session));
        if (!fits
                || (caller.proof().kind() == Proof.Kind.OAUTH
                        && (request.right() != Right.MCP
                                || !caller.proof()
                                        .namespace()
                                        .equals(request.session().namespace())))) {
            return Set.of();
        }
        return switch (request.right()) {
            case CONNECT ->
                maker || callers.mayUse(caller, SessionKey.of(session), Right.GET)
                        ? Set.of(Scope.FULL, Scope.AGENT, Scope.CONTROL)
                        : Set.of();
            case TAKEOVER -> Set.of(Scope.CONTROL);
            // Whoever may edit a session can change its annotations, but not its name.
            case MCP ->
                maker
                                && Labels.annotation(session, Labels.MCP_BROWSER)
                                        .filter(browser -> Names.onDemand(caller.name(), browser)
                                                .equals(request.session().name()))
                                        .isPresent()
                        ? Set.of(Scope.AGENT)
                        : Set.of();
            default -> Set.of();
        };
    }

    private SingleSignOn singleSignOn() {
        return singleSignOn.orElseThrow(
                () -> ProblemKind.UNAVAILABLE.because("The operator runs without gateway.oidc."));
    }

    /** A hand-off's token dies with its hand-off, which only the agent knows of and which no suspension outlasts. */
    private TokenMessages.Checked check(TokenMessages.Check request) throws InterruptedException {
        SessionKeys keys = keysOf(request.session());
        SessionStatus status = keys.session().status();
        return new TokenMessages.Checked(request.tokens().stream()
                .allMatch(token -> keys.tokens()
                        .verify(token, clock.instant())
                        .filter(grant -> grant.handoff() == null || !status.because(Reason.IDLE))
                        .filter(grant -> Collections.disjoint(grant.lineage(), status.revoked()))
                        .isPresent()));
    }

    private SessionKeys keysOf(SessionId session) throws InterruptedException {
        return sessions.await(session, FIRST_TOKEN)
                .orElseThrow(() -> ProblemKind.UNAVAILABLE.because(
                        "Session " + session.namespace() + "/" + session.name() + " has no token yet. Try again."));
    }

    private static <T> T read(Exchange exchange, Class<T> type) {
        try {
            return Wire.read(Wire.write(exchange.json(MAX_BODY_BYTES)), type);
        } catch (IOException e) {
            throw ProblemKind.INVALID_REQUEST.because("The message is not in a format that this operator reads.");
        }
    }
}
