package dev.porthole.agent.support;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;

/** Lets any thread wait for a condition over state that other threads change. */
public final class ChangeSignal {
    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();

    /** Call after the change, holding no lock that a waiter's condition takes. */
    public void signal() {
        synchronized (this) {
            notifyAll();
        }
        listeners.forEach(Runnable::run);
    }

    /** False when the deadline came first. */
    public synchronized boolean await(Deadline deadline, BooleanSupplier condition) {
        return deadline.waitOn(this, condition);
    }

    /** The listener must not block. Running the result removes it. */
    public Runnable listen(Runnable listener) {
        listeners.add(listener);
        return () -> listeners.remove(listener);
    }
}
