package dev.porthole.operator.gateway.tokens;

import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import dev.porthole.operator.archive.Archive;
import dev.porthole.operator.gateway.callers.CallerReviews;
import dev.porthole.operator.gateway.callers.Proof;
import dev.porthole.operator.gateway.http.Exchange;
import dev.porthole.operator.gateway.oidc.SingleSignOn;
import dev.porthole.operator.kube.SessionKeys;
import dev.porthole.protocol.Wire;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executors;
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
 * made here.
 */
public final class TokenService extends Handler.Abstract {
    private static final int MAX_BODY_BYTES = 64 << 10;

    private final TokenIssuer tokens;
    private final Optional<SingleSignOn> singleSignOn;
    private final Optional<ArchiveService> archive;

    private TokenService(
            KubernetesClient client,
            Optional<SingleSignOn> singleSignOn,
            Optional<Archive> archive,
            SessionKeys.Source sessions,
            Clock clock) {
        CallerReviews callers =
                new CallerReviews(client, proof -> singleSignOn().userOf(proof));
        this.singleSignOn = singleSignOn;
        this.archive = archive.map(it -> new ArchiveService(it, callers, sessions, client));
        this.tokens = new TokenIssuer(callers, sessions, clock);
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
                            tokens.issue(read(exchange, TokenMessages.Issue.class), exchange.source());
                        case TokenMessages.IDENTIFY_PATH -> singleSignOn().userOf(read(exchange, Proof.class));
                        case TokenMessages.BEGIN_SIGN_IN_PATH -> singleSignOn().begin();
                        case TokenMessages.FINISH_SIGN_IN_PATH ->
                            singleSignOn().finish(read(exchange, SingleSignOn.Returned.class));
                        case TokenMessages.CHECK_PATH -> tokens.check(read(exchange, TokenMessages.Check.class));
                        default -> throw exchange.noSuchRoute();
                    });
        } catch (Problem problem) {
            exchange.refuse(problem);
        }
        return true;
    }

    private SingleSignOn singleSignOn() {
        return singleSignOn.orElseThrow(
                () -> ProblemKind.UNAVAILABLE.because(
                        "The operator runs without gateway.oidc. Set the chart's gateway.oidc.issuer, or use a Kubernetes token."));
    }

    private static <T> T read(Exchange exchange, Class<T> type) {
        try {
            return Wire.read(Wire.write(exchange.json(MAX_BODY_BYTES)), type);
        } catch (IOException e) {
            throw ProblemKind.INVALID_REQUEST.because(
                    "The message is not in a format that this operator reads. Run the gateway and the operator from one release.");
        }
    }
}
