package dev.porthole.agent.support;

import java.util.concurrent.Semaphore;

/** A lock that is waited for only until a deadline. */
public final class TimedLock {
    private final Semaphore free = new Semaphore(1, true);
    private final String waitingFor;

    public TimedLock(String waitingFor) {
        this.waitingFor = waitingFor;
    }

    public void take(Deadline deadline, Runnable work) {
        deadline.acquire(free, waitingFor);
        try {
            work.run();
        } finally {
            free.release();
        }
    }
}
