package dev.porthole.operator.gateway.tokens;

import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.kube.SessionChildren;
import dev.porthole.protocol.Wire;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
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
            CallerReviews.Caller caller, BrowserSession session, Duration life, @Nullable String renewing)
            throws InterruptedException {
        return issue(
                caller, new TokenMessages.Issue(SessionChildren.id(session), life.toSeconds(), renewing), patience);
    }

    /** One try, for a caller who has others to serve. */
    public Optional<String> tryIssue(CallerReviews.Caller caller, BrowserSession session, @Nullable Duration life) {
        try {
            return Optional.of(issue(
                            caller,
                            new TokenMessages.Issue(
                                    SessionChildren.id(session), life == null ? null : life.toSeconds(), null),
                            Duration.ZERO)
                    .full());
        } catch (Problem refused) {
            return Optional.empty();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        }
    }

    /** For the client that a one-shot session was made for. */
    public String issueLifelong(CallerReviews.Caller caller, BrowserSession session) throws InterruptedException {
        return issue(caller, new TokenMessages.Issue(SessionChildren.id(session), null, null), patience)
                .full();
    }

    public boolean areValid(BrowserSession session, List<String> tokens) throws InterruptedException {
        return send(
                        post(TokenMessages.CHECK_PATH, new TokenMessages.Check(SessionChildren.id(session), tokens)),
                        TokenMessages.Checked.class,
                        patience)
                .valid();
    }

    private TokenMessages.Issued issue(CallerReviews.Caller caller, TokenMessages.Issue request, Duration limit)
            throws InterruptedException {
        return send(
                post(TokenMessages.ISSUE_PATH, request).header("Authorization", "Bearer " + caller.token()),
                TokenMessages.Issued.class,
                limit);
    }

    private HttpRequest.Builder post(String path, Object message) {
        return HttpRequest.newBuilder(operator.resolve(path))
                .timeout(Duration.ofSeconds(10))
                .POST(HttpRequest.BodyPublishers.ofByteArray(Wire.write(message)));
    }

    private <T> T send(HttpRequest.Builder request, Class<T> type, Duration limit) throws InterruptedException {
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
