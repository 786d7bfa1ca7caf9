package dev.porthole.operator.gateway.proxy;

import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import dev.porthole.operator.gateway.directory.SessionKey;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * How long a caller waits for a browser.
 *
 * @param forRoom while a quota is full or no node has room
 * @param inAll for that and for the start
 * @param callerLeft ends the wait: clients that time out and try again would otherwise fill the cluster
 */
public record Patience(long startNanos, Duration forRoom, Duration inAll, BooleanSupplier callerLeft) {
    /** A first pull of the image may be part of a start. */
    public static final Duration START = Duration.ofMinutes(2);

    private static final int DEFAULT_SECONDS = 20;
    private static final int MAX_SECONDS = 600;

    /** @param wait in seconds, as the caller gave it */
    public static Patience of(@Nullable String wait, Duration forStart, BooleanSupplier callerLeft) {
        if (wait != null && !(wait.matches("\\d{1,3}") && Integer.parseInt(wait) <= MAX_SECONDS)) {
            throw ProblemKind.INVALID_REQUEST.because(
                    "'wait' must be a whole number of seconds, from 0 to " + MAX_SECONDS + ".");
        }
        Duration forRoom = Duration.ofSeconds(wait == null ? DEFAULT_SECONDS : Integer.parseInt(wait));
        return new Patience(System.nanoTime(), forRoom, forRoom.plus(forStart), callerLeft);
    }

    public Duration spent() {
        return Duration.ofNanos(System.nanoTime() - startNanos);
    }

    public Duration leftForRoom() {
        return forRoom.minus(spent());
    }

    public Duration left() {
        return inAll.minus(spent());
    }

    public Problem noRoom(String cause) {
        return ProblemKind.NO_CAPACITY.because("There was no room for a browser within " + forRoom.toSeconds()
                + " s. Try again, or give a longer 'wait'. " + cause);
    }

    public void requireCaller(SessionKey key) {
        if (callerLeft.getAsBoolean()) {
            throw new CallerLeft(key);
        }
    }
}
