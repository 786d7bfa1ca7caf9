package dev.porthole.operator.agent;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.porthole.operator.agent.LoginStore.Copy;
import dev.porthole.operator.agent.LoginStore.Failure;
import dev.porthole.operator.agent.LoginStore.Recipient;
import dev.porthole.protocol.Assignment;
import dev.porthole.protocol.Egress;
import dev.porthole.protocol.Ending;
import dev.porthole.protocol.LoginsRequest;
import dev.porthole.protocol.LoginsSection;
import dev.porthole.protocol.PodContract;
import dev.porthole.protocol.SessionId;
import dev.porthole.protocol.Signatures;
import dev.porthole.protocol.Tokens;
import dev.porthole.protocol.Wire;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.KeyPair;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/** An agent on loopback, whose answers a test chooses from a short description of each request. */
final class FakeAgent implements AutoCloseable {
    static final AgentTarget TARGET = new AgentTarget(
            "pod-1",
            "127.0.0.1",
            new SessionId("shop", "demo", "uid-1"),
            Tokens.newRootToken(),
            null,
            null,
            null,
            Egress.PUBLIC,
            List.of(),
            List.of(),
            null,
            AgentTarget.Timeline.PLAIN);
    private static final KeyPair KEY = Signatures.newKeyPair();

    /** @param body one byte a character */
    record Answer(int status, String body) {}

    static final class Store implements LoginStore {
        final List<String> saved = new CopyOnWriteArrayList<>();
        volatile Assignment.Logins held;
        volatile String failure;

        @Override
        public Optional<Assignment.Logins> load(Recipient agent) throws Failure {
            failIfAsked();
            return Optional.ofNullable(held);
        }

        @Override
        public void save(Copy copy, String problem) throws Failure, IOException, InterruptedException {
            failIfAsked();
            saved.add(
                    copy == null
                            ? "only " + problem
                            : new String(copy.part(LoginsSection.LOGINS, 0), ISO_8859_1).substring(2));
        }

        private void failIfAsked() throws Failure {
            String cause = failure;
            if (cause != null) {
                throw new Failure(cause);
            }
        }
    }

    private final HttpServer server;

    FakeAgent(Function<String, Answer> answers) throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                Answer answer = answers.apply(describe(exchange));
                exchange.sendResponseHeaders(answer.status(), 0);
                exchange.getResponseBody().write(answer.body().getBytes(ISO_8859_1));
            }
        });
        server.start();
    }

    AgentClient client() {
        return new AgentClient(
                KEY.getPrivate(), Clock.systemUTC(), server.getAddress().getPort());
    }

    private static String describe(HttpExchange exchange) throws IOException {
        String signature = exchange.getRequestHeaders().getFirst(PodContract.SIGNATURE_HEADER);
        byte[] body = exchange.getRequestBody().readAllBytes();
        if (signature == null || !Signatures.verify(KEY.getPublic(), body, signature)) {
            String query = exchange.getRequestURI().getQuery();
            return exchange.getRequestMethod() + (query == null ? "" : " " + query);
        }
        return switch (exchange.getRequestURI().getPath()) {
            case PodContract.LOGINS_PATH -> Wire.read(body, LoginsRequest.class).fresh() ? "fresh copy" : "copy";
            case PodContract.ENDING_PATH ->
                "ending " + Wire.read(body, Ending.class).reason();
            default ->
                "signed " + exchange.getRequestMethod()
                        + (Wire.read(body, Assignment.class).logins() == null ? "" : " with logins");
        };
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
