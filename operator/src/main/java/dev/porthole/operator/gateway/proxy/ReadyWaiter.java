package dev.porthole.operator.gateway.proxy;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.porthole.common.ProblemKind;
import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.api.Reason;
import dev.porthole.operator.gateway.directory.SessionDirectory;
import dev.porthole.operator.gateway.directory.SessionEntry;
import dev.porthole.operator.gateway.directory.SessionKey;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Holds a request until its session's browser answers, and wakes the session if it is idle. */
public final class ReadyWaiter {
    /** A client may hear of a session from the API server or another replica before this one does. */
    static final Duration WATCH_LAG = Duration.ofMillis(500);

    private static final Duration BETWEEN_WAKES = Duration.ofSeconds(3);
    private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(1);

    private final SessionDirectory directory;
    private final Consumer<BrowserSession> wake;
    private final Duration hold;
    private final Cache<String, Boolean> justWoken =
            Caffeine.newBuilder().expireAfterWrite(BETWEEN_WAKES).build();

    public ReadyWaiter(SessionDirectory directory, Consumer<BrowserSession> wake, Duration hold) {
        this.directory = directory;
        this.wake = wake;
        this.hold = hold;
    }

    /** The session, if need be once the watches have had time to catch up. */
    public SessionEntry find(SessionKey key) throws InterruptedException {
        return directory.await(key, WATCH_LAG, Optional::isPresent).orElseThrow(key::notFound);
    }

    /** Only for a caller who has been let in. Gives an entry that is {@link SessionEntry#serving()}. */
    public SessionEntry serving(SessionEntry admitted) throws InterruptedException {
        long deadline = System.nanoTime() + hold.toNanos();
        SessionEntry entry = admitted;
        while (entry.serving().isEmpty()) {
            Duration left = Duration.ofNanos(deadline - System.nanoTime());
            if (entry.obstacle().isPresent() || !left.isPositive()) {
                throw entry.obstacle().orElse(entry.unavailable());
            }
            wakeIfIdle(entry);
            Optional<SessionEntry> seen = Optional.of(entry);
            entry = directory
                    .await(admitted.key(), Collections.min(List.of(left, BETWEEN_WAKES)), now -> !now.equals(seen))
                    .filter(it -> it.uid().equals(admitted.uid()))
                    .orElseThrow(admitted.key()::notFound);
        }
        return entry;
    }

    /** Waits for a session to be ready, or at rest if that is what its spec asks. */
    public SessionEntry started(BrowserSession made, Patience patience) throws InterruptedException {
        SessionKey key = SessionKey.of(made);
        Predicate<SessionEntry> same = it -> it.uid().equals(made.getMetadata().getUid());
        Predicate<SessionEntry> done = it -> it.ready() || it.suspended();
        // Nothing that a caller waits for will make the context, the pool or the credential that it named.
        Predicate<SessionEntry> misnamed = it -> it.because(Reason.CONTEXT_NOT_FOUND)
                || it.because(Reason.POOL_NOT_FOUND)
                || it.because(Reason.CREDENTIAL_MISSING);
        Predicate<SessionEntry> settled = done.or(misnamed)
                .or(it -> it.obstacle().isPresent() || it.because(Reason.CREDENTIAL_MALFORMED))
                .or(it -> it.lacksRoom().isPresent() && !patience.leftForRoom().isPositive());
        await(key, patience, found -> found.filter(same).isPresent());
        SessionEntry entry = await(
                        key,
                        patience,
                        found -> found.filter(same.and(settled.negate())).isEmpty())
                .filter(same)
                .orElseThrow(() -> ProblemKind.UNAVAILABLE.because(
                        "Session " + key + " was deleted before it was ready. Try again."));
        if (done.test(entry)) {
            return entry;
        }
        if (entry.lacksRoom().isPresent()) {
            throw patience.noRoom(entry.lacksRoom().get());
        }
        String cause = entry.unavailable().body().detail();
        if (misnamed.test(entry)) {
            throw ProblemKind.NOT_FOUND.because(cause);
        }
        if (entry.because(Reason.NOT_ALLOWED)) {
            throw ProblemKind.FORBIDDEN.because(cause);
        }
        if (entry.because(Reason.INVALID_SPEC) || entry.because(Reason.CREDENTIAL_MALFORMED)) {
            throw ProblemKind.INVALID_REQUEST.because(cause);
        }
        throw entry.obstacle().orElse(entry.unavailable());
    }

    private Optional<SessionEntry> await(SessionKey key, Patience patience, Predicate<Optional<SessionEntry>> condition)
            throws InterruptedException {
        while (true) {
            directory.find(key).ifPresent(this::wakeIfIdle);
            Optional<SessionEntry> found = directory.await(key, BETWEEN_LOOKS, condition);
            patience.requireCaller(key);
            if (condition.test(found) || !patience.left().isPositive()) {
                return found;
            }
        }
    }

    private void wakeIfIdle(SessionEntry entry) {
        if (entry.idle() && justWoken.asMap().putIfAbsent(entry.uid(), true) == null) {
            wake.accept(entry.session());
        }
    }
}
