package dev.porthole.agent.support;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/** How long nobody has used the session. Probes, pings, metrics and the operator never report here. */
public final class Activity {
    private int underWay;
    private volatile long lastNanos = System.nanoTime();

    public void touch() {
        lastNanos = System.nanoTime();
    }

    /** The session is in use until the result is run, which must happen once. */
    public synchronized Runnable begin() {
        underWay++;
        return this::end;
    }

    /** The session is in use while the condition holds, which is looked at after each change. */
    public void during(ChangeSignal changes, BooleanSupplier condition) {
        AtomicBoolean held = new AtomicBoolean();
        changes.listen(() -> {
            synchronized (held) {
                boolean holds = condition.getAsBoolean();
                if (held.getAndSet(holds) != holds) {
                    if (holds) {
                        begin();
                    } else {
                        end();
                    }
                }
            }
        });
    }

    public synchronized long idleMillis() {
        return underWay > 0 ? 0 : TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - lastNanos);
    }

    private synchronized void end() {
        underWay--;
        touch();
    }
}
