package dev.porthole.operator.gateway.tokens;

import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import dev.porthole.operator.api.Reason;
import dev.porthole.operator.api.SessionStatus;
import dev.porthole.operator.gateway.directory.SessionKey;
import dev.porthole.operator.gateway.http.Exchange;
import dev.porthole.operator.gateway.tokens.CallerReviews.Right;
import dev.porthole.operator.kube.Labels;
import dev.porthole.operator.kube.SessionKeys;
import dev.porthole.protocol.Grant;
import dev.porthole.protocol.Scope;
import dev.porthole.protocol.SessionId;
import dev.porthole.protocol.Tokens;
import dev.porthole.protocol.Wire;
import io.fabric8.kubernetes.api.model.authentication.UserInfo;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.function.Function;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConfiguration;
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
    private final SessionKeys.Source sessions;
    private final Clock clock;

    private TokenService(CallerReviews callers, SessionKeys.Source sessions, Clock clock) {
        this.callers = callers;
        this.sessions = sessions;
        this.clock = clock;
    }

    public static Server start(
            InetSocketAddress address, KubernetesClient client, SessionKeys.Source sessions, Clock clock)
            throws Exception {
        QueuedThreadPool threads = new QueuedThreadPool(16, 2);
        threads.setName("tokens");
        threads.setVirtualThreadsExecutor(Executors.newVirtualThreadPerTaskExecutor());
        Server server = new Server(threads);
        HttpConfiguration http = new HttpConfiguration();
        http.setRequestHeaderSize(Exchange.MAX_HEADER_BYTES);
        ServerConnector connector = new ServerConnector(server, 0, 1, new HttpConnectionFactory(http));
        connector.setHost(address.getAddress().getHostAddress());
        connector.setPort(address.getPort());
        server.addConnector(connector);
        server.setHandler(new TokenService(new CallerReviews(client), sessions, clock));
        server.start();
        return server;
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws InterruptedException {
        Exchange exchange = new Exchange(request, response, callback);
        try {
            exchange.answer(
                    200,
                    switch (exchange.path()) {
                        case TokenMessages.ISSUE_PATH ->
                            issue(
                                    read(exchange, TokenMessages.Issue.class),
                                    callers.identify(exchange, false).user());
                        case TokenMessages.CHECK_PATH -> check(read(exchange, TokenMessages.Check.class));
                        default -> throw exchange.noSuchRoute();
                    });
        } catch (Problem problem) {
            exchange.refuse(problem);
        }
        return true;
    }

    private TokenMessages.Issued issue(TokenMessages.Issue request, UserInfo user) throws InterruptedException {
        SessionKey key =
                new SessionKey(request.session().namespace(), request.session().name());
        if (!callers.mayUse(user, key, Right.CONNECT)) {
            throw forbidden(user, key);
        }
        SessionKeys keys = keysOf(request.session());
        boolean maker = Labels.annotation(keys.session(), Labels.CREATED_BY).equals(Optional.of(user.getUsername()));
        boolean lifelong = request.ttlSeconds() == null;
        if (lifelong
                ? !(maker && Labels.isOneShot(keys.session()))
                : !(maker || callers.mayUse(user, key, Right.GET))) {
            throw forbidden(user, key);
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
        Function<Scope, String> mint =
                scope -> tokens.mint(Grant.of(scope, null, expiresAt, null).identified(id, user.getUsername()));
        return new TokenMessages.Issued(
                id, expiresAt, mint.apply(Scope.FULL), mint.apply(Scope.AGENT), mint.apply(Scope.CONTROL));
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

    private static Problem forbidden(UserInfo user, SessionKey key) {
        return ProblemKind.FORBIDDEN.because(user.getUsername() + " may not connect to session " + key + ".");
    }

    private static <T> T read(Exchange exchange, Class<T> type) {
        try {
            return Wire.read(Wire.write(exchange.json(MAX_BODY_BYTES)), type);
        } catch (IOException e) {
            throw ProblemKind.INVALID_REQUEST.because("The message is not in a format that this operator reads.");
        }
    }
}
