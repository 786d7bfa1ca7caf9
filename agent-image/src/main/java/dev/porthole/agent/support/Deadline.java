package dev.porthole.agent.support;

import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;

/** The one time limit of a request. Every wait on its behalf ends by it, and says what it was waiting for. */
public final class Deadline {
    private final long budgetMillis;
    private final long endNanos;

    private Deadline(long budgetMillis, long endNanos) {
        this.budgetMillis = budgetMillis;
        this.endNanos = endNanos;
    }

    public static Deadline inMillis(long millis) {
        return new Deadline(millis, System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis));
    }

    /** This deadline, or an earlier one for a step that may not use it all up. */
    public Deadline atMost(long millis) {
        return millis < remainingMillis() ? inMillis(millis) : this;
    }

    public long remainingMillis() {
        return Math.max(0, Math.ceilDiv(endNanos - System.nanoTime(), 1_000_000L));
    }

    public boolean passed() {
        return remainingMillis() == 0;
    }

    public Problem timeout(String waitingFor) {
        return ProblemKind.TIMEOUT.because("Timed out after " + budgetMillis + " ms waiting for " + waitingFor + ".");
    }

    public <T> T await(Future<T> future, String waitingFor) {
        try {
            return future.get(remainingMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            throw timeout(waitingFor);
        } catch (ExecutionException e) {
            throw Problem.of(e);
        } catch (InterruptedException e) {
            throw interrupted();
        }
    }

    /** Waits on a monitor that the caller holds until the condition is true; false at the deadline. */
    public boolean waitOn(Object monitor, BooleanSupplier condition) {
        try {
            while (!condition.getAsBoolean()) {
                long remaining = remainingMillis();
                if (remaining == 0) {
                    return false;
                }
                monitor.wait(remaining);
            }
            return true;
        } catch (InterruptedException e) {
            throw interrupted();
        }
    }

    public void acquire(Semaphore semaphore, String waitingFor) {
        try {
            if (!semaphore.tryAcquire(remainingMillis(), TimeUnit.MILLISECONDS)) {
                throw timeout(waitingFor);
            }
        } catch (InterruptedException e) {
            throw interrupted();
        }
    }

    /** Sleeps, but never past the deadline. */
    public void pause(long millis) {
        try {
            Thread.sleep(Math.min(millis, remainingMillis()));
        } catch (InterruptedException e) {
            throw interrupted();
        }
    }

    private static Problem interrupted() {
        Thread.currentThread().interrupt();
        return ProblemKind.UNAVAILABLE.because("The request was cancelled, or the agent is shutting down.");
    }
}
