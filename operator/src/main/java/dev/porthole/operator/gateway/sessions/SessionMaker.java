package dev.porthole.operator.gateway.sessions;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.gateway.directory.SessionKey;
import dev.porthole.operator.gateway.proxy.Patience;
import dev.porthole.operator.kube.Labels;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Makes a session for a caller who waits. A quota on the number of sessions refuses the session itself, so those
 * callers stand in line here. Once it exists, the operator keeps the line for its pod.
 */
public final class SessionMaker {
    private static final Duration BETWEEN_TRIES = Duration.ofMillis(500);

    /** Its holder is first in line. */
    private static final class Line extends ReentrantLock {
        volatile String cause = "";

        Line() {
            super(true);
        }
    }

    private final SessionClient sessions;
    private final Clock clock;
    private final LoadingCache<String, Line> lines =
            Caffeine.newBuilder().weakValues().build(_ -> new Line());

    public SessionMaker(SessionClient sessions, Clock clock) {
        this.sessions = sessions;
        this.clock = clock;
    }

    /** From the parameters of a URL that any number of clients use at once, who can share a context only as forks. */
    public static ObjectNode specOf(Map<String, String> parameters) {
        ObjectNode spec = JsonNodeFactory.instance.objectNode();
        Optional.ofNullable(parameters.get("pool")).ifPresent(pool -> spec.put("pool", pool));
        Optional.ofNullable(parameters.get("context"))
                .ifPresent(name -> spec.putObject("context").put("name", name).put("mode", "Fork"));
        Optional.ofNullable(parameters.get("credential"))
                .ifPresent(name -> spec.putArray("credentials").add(name));
        return spec;
    }

    /** Gives the new session's metadata. */
    public BrowserSession make(SessionKey key, ObjectNode spec, Map<String, String> annotations, Patience patience)
            throws InterruptedException {
        Instant since = clock.instant().minus(patience.spent());
        Map<String, String> all = new HashMap<>(annotations);
        all.put(Labels.WAITS, since + "/" + since.plus(patience.forRoom()));
        Line line = lines.get(key.namespace());
        Optional<BrowserSession> made =
                line.isLocked() || line.hasQueuedThreads() ? Optional.empty() : attempt(key, spec, all, line);
        if (made.isEmpty()
                && patience.leftForRoom().isPositive()
                && line.tryLock(patience.leftForRoom().toNanos(), TimeUnit.NANOSECONDS)) {
            try {
                do {
                    patience.requireCaller(key);
                    made = attempt(key, spec, all, line);
                    Thread.sleep(made.isEmpty() ? BETWEEN_TRIES : Duration.ZERO);
                } while (made.isEmpty() && patience.leftForRoom().isPositive());
            } finally {
                line.unlock();
            }
        }
        return made.orElseThrow(() -> patience.noRoom(line.cause));
    }

    private Optional<BrowserSession> attempt(
            SessionKey key, ObjectNode spec, Map<String, String> annotations, Line line) {
        try {
            return Optional.of(sessions.create(key, spec, annotations));
        } catch (Problem problem) {
            if (problem.kind() != ProblemKind.NO_CAPACITY) {
                throw problem;
            }
            // Admission comes before the check for a duplicate.
            if (sessions.find(key).isPresent()) {
                throw ProblemKind.ALREADY_ACTIVE.because(
                        "Session " + key + " exists already. Use it, or choose another name.");
            }
            line.cause = problem.detail();
            return Optional.empty();
        }
    }
}
