package dev.porthole.operator.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.porthole.operator.archive.SessionArchive;
import dev.porthole.protocol.Assignment;
import dev.porthole.protocol.Ending;
import dev.porthole.protocol.HandoffNotice;
import dev.porthole.protocol.LoginsPart;
import dev.porthole.protocol.LoginsRequest;
import dev.porthole.protocol.LoginsSection;
import dev.porthole.protocol.PodContract;
import dev.porthole.protocol.SignInTurn;
import dev.porthole.protocol.Signatures;
import dev.porthole.protocol.Wire;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.PrivateKey;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The requests that the operator makes of an agent. A pod cannot make one take long or use much memory. */
public final class AgentClient {
    private static final Logger LOG = LoggerFactory.getLogger(AgentClient.class);
    private static final int MAX_GREETINGS = 32;
    private static final int MAX_BODY_BYTES = 64 * 1024;
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .connectTimeout(Duration.ofSeconds(2))
            .executor(Executors.newVirtualThreadPerTaskExecutor())
            .build();
    private final CallPermits starts = new CallPermits(6);
    private final CallPermits routineCopies = new CallPermits(4);
    private final CallPermits lastCopies = new CallPermits(8);
    private final CallPermits greetings = new CallPermits(MAX_GREETINGS);
    private final CallPermits archiving = new CallPermits(4);
    private final PrivateKey key;
    private final Clock clock;
    private final int port;

    public AgentClient(PrivateKey key, Clock clock, int port) {
        this.key = key;
        this.clock = clock;
        this.port = port;
    }

    /** Held while login state is in memory, which bounds how much is. Each purpose queues apart, so none holds up another. */
    CallPermits startPermits() {
        return starts;
    }

    CallPermits copyPermits(boolean last) {
        return last ? lastCopies : routineCopies;
    }

    /** Held for the first request to an agent. A new operator that called thousands at once would time out on its own queue. */
    CallPermits greetingPermits() {
        return greetings;
    }

    CallPermits archivePermits() {
        return archiving;
    }

    Instant now() {
        return clock.instant();
    }

    HttpResponse<byte[]> assign(AgentTarget target, Assignment.@Nullable Logins logins)
            throws IOException, InterruptedException {
        return send(
                signed(request(target, PodContract.ASSIGNMENT_PATH), "PUT", target.assignment(now(), logins)),
                PATIENCE,
                MAX_BODY_BYTES);
    }

    HttpResponse<byte[]> state(AgentTarget target) throws IOException, InterruptedException {
        return send(withToken(target, PodContract.STATE_PATH), PATIENCE, MAX_BODY_BYTES);
    }

    HttpResponse<byte[]> awaitChange(AgentTarget target, String seen) throws IOException, InterruptedException {
        return send(
                withToken(target, PodContract.STATE_PATH + "?seen=" + URLEncoder.encode(seen, UTF_8)),
                PATIENCE.plusSeconds(PodContract.STATE_WAIT_SECONDS),
                MAX_BODY_BYTES);
    }

    /** Waits for a change when a revision has been seen. */
    HttpResponse<byte[]> spare(String podUid, String ip, @Nullable String seen)
            throws IOException, InterruptedException {
        String query = "?pod=" + podUid + (seen == null ? "" : "&seen=" + URLEncoder.encode(seen, UTF_8));
        return send(
                request(ip, PodContract.SPARE_PATH + query),
                PATIENCE.plusSeconds(seen == null ? 0 : PodContract.STATE_WAIT_SECONDS),
                MAX_BODY_BYTES);
    }

    HttpResponse<byte[]> logins(AgentTarget target, LoginsRequest request) throws IOException, InterruptedException {
        return send(
                signed(withToken(target, PodContract.LOGINS_PATH), "POST", request),
                PATIENCE.plusSeconds(request.fresh() ? LoginsRequest.MAX_SAVE_SECONDS : 0),
                LoginsSection.PART_BYTES);
    }

    void sendPart(AgentTarget target, LoginsSection section, int index, byte[] bytes)
            throws IOException, InterruptedException {
        LoginsPart part = new LoginsPart(target.podUid(), section, index, bytes);
        int status = send(signed(request(target, PodContract.LOGINS_PART_PATH), "PUT", part), PATIENCE, MAX_BODY_BYTES)
                .statusCode();
        // A pod of the first release takes no parts, and has its tabs in its own folder. The assignment explains a 403.
        if (status != 204 && status != 403 && !(status == 404 && section == LoginsSection.TABS)) {
            throw new IOException("HTTP " + status);
        }
    }

    void answer(AgentTarget target, SignInTurn.Answer answer) throws IOException, InterruptedException {
        int status = send(signed(withToken(target, PodContract.TURN_PATH), "POST", answer), PATIENCE, MAX_BODY_BYTES)
                .statusCode();
        if (status != 204) {
            throw new IOException("HTTP " + status);
        }
    }

    /** False when the agent has not taken it. */
    boolean told(AgentTarget target, HandoffNotice.Told told) throws InterruptedException {
        try {
            return send(signed(withToken(target, PodContract.TOLD_PATH), "POST", told), PATIENCE, MAX_BODY_BYTES)
                            .statusCode()
                    == 204;
        } catch (IOException e) {
            return false;
        }
    }

    /** One of the archive's messages. */
    <T> T exchange(AgentTarget target, String path, Object message, Class<T> type)
            throws IOException, InterruptedException {
        HttpResponse<byte[]> answer =
                send(signed(withToken(target, path), "POST", message), PATIENCE, 2 * SessionArchive.MAX_BATCH_BYTES);
        if (answer.statusCode() != 200) {
            throw new IOException("HTTP " + answer.statusCode());
        }
        return Wire.read(answer.body(), type);
    }

    /** Its reader bounds the body, in size and in time. */
    HttpResponse<InputStream> openItem(AgentTarget target, String path) throws IOException, InterruptedException {
        return http.send(item(target, path).timeout(PATIENCE).build(), HttpResponse.BodyHandlers.ofInputStream());
    }

    /** A pod that has no room for it goes without, and the archive keeps it. */
    void putItem(AgentTarget target, String path, InputStream bytes) throws IOException, InterruptedException {
        int status = send(
                        item(target, path).PUT(HttpRequest.BodyPublishers.ofInputStream(() -> bytes)),
                        Duration.ofMinutes(5),
                        MAX_BODY_BYTES)
                .statusCode();
        if (status != 204 && status != 413) {
            throw new IOException("HTTP " + status);
        }
    }

    private HttpRequest.Builder item(AgentTarget target, String path) {
        return withToken(target, PodContract.ITEM_PATH + "?path=" + URLEncoder.encode(path, UTF_8));
    }

    /** A courtesy to the pod's clients, so a failure holds nothing up. */
    void announce(AgentTarget target, Ending.Reason reason) throws InterruptedException {
        try {
            send(
                    signed(withToken(target, PodContract.ENDING_PATH), "POST", new Ending(target.podUid(), reason)),
                    PATIENCE,
                    MAX_BODY_BYTES);
        } catch (IOException e) {
            LOG.debug("{} was not told of its end", target, e);
        }
    }

    private HttpRequest.Builder signed(HttpRequest.Builder request, String method, Object message) {
        byte[] body = Wire.write(message);
        return request.header("Content-Type", "application/json")
                .header(PodContract.SIGNATURE_HEADER, Signatures.sign(key, body))
                .method(method, HttpRequest.BodyPublishers.ofByteArray(body));
    }

    private HttpRequest.Builder withToken(AgentTarget target, String path) {
        return request(target, path).header("Authorization", "Bearer " + target.token());
    }

    private HttpRequest.Builder request(AgentTarget target, String path) {
        return request(target.ip(), path);
    }

    private HttpRequest.Builder request(String ip, String path) {
        String host = ip.contains(":") ? "[" + ip + "]" : ip;
        return HttpRequest.newBuilder(URI.create("http://" + host + ":" + port + path));
    }

    /** A request's own timeout ends with the headers; this one covers a body that trickles. */
    private HttpResponse<byte[]> send(HttpRequest.Builder request, Duration limit, int maxBytes)
            throws IOException, InterruptedException {
        var answer = http.sendAsync(
                request.build(), HttpResponse.BodyHandlers.limiting(HttpResponse.BodyHandlers.ofByteArray(), maxBytes));
        try {
            return answer.get(limit.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
        } catch (TimeoutException e) {
            throw new IOException("no answer in " + limit.toSeconds() + " s", e);
        } finally {
            answer.cancel(true);
        }
    }
}
