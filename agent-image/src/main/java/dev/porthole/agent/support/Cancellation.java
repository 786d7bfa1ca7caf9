package dev.porthole.agent.support;

import dev.porthole.common.ProblemKind;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Ends a request's work when its caller has left or has taken the request back. */
public final class Cancellation {
    private static final ScopedValue<Cancellation> CURRENT = ScopedValue.newInstance();

    private @Nullable Thread worker;
    private boolean cancelled;

    /** Serves a request that this can cancel. */
    public <T> T serving(Supplier<T> request) {
        return ScopedValue.where(CURRENT, this).call(request::get);
    }

    /** Runs work that may stop at any of its waits. Other work, such as saving logins, always runs to its end. */
    public static <T> T endingWithCaller(Supplier<T> work) {
        return CURRENT.isBound() ? CURRENT.get().run(work) : work.get();
    }

    /** That of the request which this thread serves. */
    public static Optional<Cancellation> current() {
        return CURRENT.isBound() ? Optional.of(CURRENT.get()) : Optional.empty();
    }

    public synchronized void cancel() {
        cancelled = true;
        if (worker != null) {
            worker.interrupt();
        }
    }

    private <T> T run(Supplier<T> work) {
        synchronized (this) {
            if (cancelled) {
                throw ProblemKind.UNAVAILABLE.because("The request was cancelled.");
            }
            worker = Thread.currentThread();
        }
        try {
            return work.get();
        } finally {
            synchronized (this) {
                worker = null;
                if (cancelled) {
                    // Left set, the flag would break the sending of the answer.
                    Thread.interrupted();
                }
            }
        }
    }
}
