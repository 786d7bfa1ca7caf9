package dev.porthole.operator.agent;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A thread that starts when it is first needed, and never once it has been interrupted. */
final class LazyThread {
    private final Supplier<Thread> starter;
    private @Nullable Thread started;
    private boolean interrupted;

    LazyThread(Supplier<Thread> starter) {
        this.starter = starter;
    }

    synchronized void startIf(boolean needed) {
        if (needed && started == null && !interrupted) {
            started = starter.get();
        }
    }

    synchronized void interrupt() {
        interrupted = true;
        if (started != null) {
            started.interrupt();
        }
    }
}
