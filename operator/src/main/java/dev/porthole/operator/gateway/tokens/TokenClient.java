package dev.porthole.operator.gateway.tokens;

import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.gateway.callers.Caller;
import dev.porthole.operator.gateway.callers.Outcome;
import dev.porthole.operator.gateway.callers.Proof;
import dev.porthole.operator.gateway.callers.Right;
import dev.porthole.operator.gateway.http.Exchange;
import dev.porthole.operator.gateway.oidc.SingleSignOn;
import dev.porthole.operator.kube.SessionChildren;
import dev.porthole.protocol.Wire;
import io.fabric8.kubernetes.api.model.authentication.UserInfo;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** The gateway's requests to the operator's {@link TokenService}. */
public final class TokenClient {
    /** For a request of the gateway's own, which an agent checks as it arrives. */
    public static final Duration BRIEF = Duration.ofMinutes(1);

    private static final Duration BETWEEN_TRIES = Duration.ofMillis(250);

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .connectTimeout(Duration.ofSeconds(1))
            .executor(Executors.newVirtualThreadPerTaskExecutor())
            .build();
    private final URI operator;
    private final Duration patience;

    /** @param patience how long an operator that is restarting is waited for */
    public TokenClient(URI operator, Duration patience) {
        this.operator = operator;
        this.patience = patience;
    }

    public TokenMessages.Issued issue(
            Caller caller, Right right, BrowserSession session, @Nullable Duration life, @Nullable String renewing) {
        return issue(caller, right, session, life, renewing, patience);
    }

    /** One try, for a caller who has others to serve. */
    public Optional<String> tryIssue(Caller caller, Right right, BrowserSession session, @Nullable Duration life) {
        return Optional.ofNullable(Outcome.of(() ->
                        issue(caller, right, session, life, null, Duration.ZERO).strongest())
                .value());
    }

    public boolean areValid(BrowserSession session, List<String> tokens) {
        return send(
                        post(TokenMessages.CHECK_PATH, new TokenMessages.Check(SessionChildren.id(session), tokens)),
                        TokenMessages.Checked.class,
                        patience)
                .valid();
    }

    /** Passes the operator's answer on as it comes. */
    public void relay(TokenMessages.ReadArchive request, Exchange exchange) throws InterruptedException {
        try {
            HttpResponse<InputStream> answer = http.send(
                    post(TokenMessages.ARCHIVE_PATH, request)
                            .timeout(Duration.ofMinutes(1))
                            .build(),
                    HttpResponse.BodyHandlers.ofInputStream());
            for (String name : List.of("Content-Type", "Content-Length", "Content-Disposition")) {
                answer.headers()
                        .firstValue(name)
                        .ifPresent(value -> exchange.response().getHeaders().put(name, value));
            }
            exchange.stream(answer.statusCode(), answer.body());
        } catch (IOException e) {
            throw ProblemKind.UNAVAILABLE.because("The operator, which reads the archive, does not answer. Try again.");
        }
    }

    public UserInfo identify(Proof proof) {
        return send(post(TokenMessages.IDENTIFY_PATH, proof), UserInfo.class, patience);
    }

    public SingleSignOn.Begun beginSignIn() {
        return send(post(TokenMessages.BEGIN_SIGN_IN_PATH, Map.of()), SingleSignOn.Begun.class, patience);
    }

    public SingleSignOn.SignedIn finishSignIn(SingleSignOn.Returned returned) {
        return send(post(TokenMessages.FINISH_SIGN_IN_PATH, returned), SingleSignOn.SignedIn.class, patience);
    }

    private TokenMessages.Issued issue(
            Caller caller,
            Right right,
            BrowserSession session,
            @Nullable Duration life,
            @Nullable String renewing,
            Duration limit) {
        var request = new TokenMessages.Issue(
                SessionChildren.id(session), caller.proof(), right, life == null ? null : life.toSeconds(), renewing);
        return send(post(TokenMessages.ISSUE_PATH, request), TokenMessages.Issued.class, limit);
    }

    private HttpRequest.Builder post(String path, Object message) {
        return HttpRequest.newBuilder(operator.resolve(path))
                .timeout(Duration.ofSeconds(15))
                .POST(HttpRequest.BodyPublishers.ofByteArray(Wire.write(message)));
    }

    private <T> T send(HttpRequest.Builder request, Class<T> type, Duration limit) {
        try {
            return sendUntilAnswered(request, type, limit);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw ProblemKind.UNAVAILABLE.because("The gateway is stopping. Try again.");
        }
    }

    private <T> T sendUntilAnswered(HttpRequest.Builder request, Class<T> type, Duration limit)
            throws InterruptedException {
        long deadline = System.nanoTime() + limit.toNanos();
        while (true) {
            try {
                HttpResponse<byte[]> answer = http.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
                if (answer.statusCode() == 200) {
                    return Wire.read(answer.body(), type);
                }
                throw Wire.read(answer.body(), Problem.Body.class).problem();
            } catch (IOException e) {
                if (System.nanoTime() - deadline >= 0) {
                    throw ProblemKind.UNAVAILABLE.because(
                            "The operator, which makes and checks tokens, does not answer. Try again.");
                }
            }
            Thread.sleep(BETWEEN_TRIES);
        }
    }
}
