package dev.porthole.agent.logins;

import dev.porthole.agent.support.Deadline;
import java.util.concurrent.Semaphore;

/** A lock that is waited for only until a deadline. */
final class TimedLock {
    private final Semaphore free = new Semaphore(1, true);
    private final String waitingFor;

    TimedLock(String waitingFor) {
        this.waitingFor = waitingFor;
    }

    void take(Deadline deadline, Runnable work) {
        deadline.acquire(free, waitingFor);
        try {
            work.run();
        } finally {
            free.release();
        }
    }
}
