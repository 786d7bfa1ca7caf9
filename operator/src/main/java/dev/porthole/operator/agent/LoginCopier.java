package dev.porthole.operator.agent;

import dev.porthole.protocol.Ending;
import dev.porthole.protocol.LoginsRequest;
import dev.porthole.protocol.SignInCheck;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Copies one agent's login state as it changes and before its pod goes, so that no reconciler waits for a pod. */
final class LoginCopier {
    private static final int LAST_COPY_TRIES = 3;

    private enum Outcome {
        DONE,
        POD_FAILED,
        NOT_STORED
    }

    private final AgentClient client;
    private final AgentPoller poller;
    private final LoginStore store;
    private final Duration interval;
    private final Runnable onChange;
    private final Semaphore nudges = new Semaphore(0);
    private final AtomicBoolean measure = new AtomicBoolean();
    private volatile Ending.@Nullable Reason ending;
    private volatile boolean dismissed;
    private volatile boolean finishing;
    private volatile @Nullable String problem;
    private StateReader.Logins copied = StateReader.Logins.NONE;
    private SignInCheck.@Nullable Report noted;

    /** @param interval the least time between two copies, the last one apart */
    LoginCopier(AgentClient client, AgentPoller poller, LoginStore store, Duration interval, Runnable onChange) {
        this.client = client;
        this.poller = poller;
        this.store = store;
        this.interval = interval;
        this.onChange = onChange;
    }

    @Nullable
    String problem() {
        return problem;
    }

    AgentContact.Farewell farewell() {
        if (ending == null) {
            return AgentContact.Farewell.NOT_ASKED;
        }
        return dismissed ? AgentContact.Farewell.DONE : AgentContact.Farewell.UNDER_WAY;
    }

    void dismiss(Ending.Reason reason) {
        ending = reason;
        nudge();
    }

    void measureQuiet() {
        measure.set(true);
        nudge();
    }

    void finish() {
        finishing = true;
        nudge();
    }

    void nudge() {
        nudges.release();
    }

    void run(Supplier<PodLife> pod) throws InterruptedException {
        long nextCopy = System.nanoTime();
        while (pod.get() == PodLife.RUNNING && !finishing) {
            Ending.Reason reason = ending;
            if (reason != null && !dismissed && !(poller.report() instanceof AgentReport.None)) {
                sayFarewell(reason, pod);
            }
            if (measure.getAndSet(false) && poller.measureQuiet()) {
                onChange.run();
            }
            if (hasNewCheck() && !noteCheck(pod)) {
                Thread.sleep(interval.dividedBy(5));
                nudge();
            }
            if (behind() && System.nanoTime() - nextCopy >= 0) {
                copy(false, pod);
                nextCopy = System.nanoTime() + interval.toNanos();
            }
            if (nudges.tryAcquire(behind() ? nextCopy - System.nanoTime() : Long.MAX_VALUE, TimeUnit.NANOSECONDS)) {
                nudges.drainPermits();
            }
        }
        if (!dismissed) {
            copy(true, pod);
        }
    }

    private boolean hasNewCheck() {
        return poller.checked() != null && !Objects.equals(poller.checked(), noted);
    }

    /** The login goes first: forks start as soon as they hear of it. */
    private boolean noteCheck(Supplier<PodLife> pod) throws InterruptedException {
        SignInCheck.Report check = poller.checked();
        if (check == null
                || (check.outcome() == SignInCheck.Outcome.SIGNED_IN
                        && (copy(true, pod) != Outcome.DONE || pod.get() == PodLife.GONE))) {
            return false;
        }
        try {
            store.note(check);
            noted = check;
            return true;
        } catch (LoginStore.Failure e) {
            show(e.getMessage());
            return false;
        }
    }

    private boolean behind() {
        return ending == null && store.worthCopying() && !poller.logins().equals(copied);
    }

    /** Clients go first, so that the copy has the last thing that they did. */
    private void sayFarewell(Ending.Reason reason, Supplier<PodLife> pod) throws InterruptedException {
        awaitFirstAnswer(pod);
        client.announce(poller.target(), reason);
        boolean served = poller.report() instanceof AgentReport.Answered
                || !poller.logins().equals(StateReader.Logins.NONE);
        if (served) {
            copyForTheLastTime(pod);
        }
        dismissed = true;
        onChange.run();
    }

    private void copyForTheLastTime(Supplier<PodLife> pod) throws InterruptedException {
        for (int tries = 1; ; tries++) {
            Outcome outcome = copy(true, pod);
            // A pod cannot put off its end. But its logins must not end with it because the API server refuses them.
            boolean onlyCopy = outcome == Outcome.NOT_STORED && !store.hasVolume() && pod.get() == PodLife.RUNNING;
            if (outcome == Outcome.DONE || (tries >= LAST_COPY_TRIES && !onlyCopy)) {
                return;
            }
            Thread.sleep(tries < LAST_COPY_TRIES ? interval.dividedBy(5) : interval);
        }
    }

    /** After a restart of the operator, one missed answer does not show that the pod has nothing to give. */
    private void awaitFirstAnswer(Supplier<PodLife> pod) throws InterruptedException {
        long end = System.nanoTime() + interval.dividedBy(2).toNanos();
        while (poller.report() instanceof AgentReport.Unreachable
                && poller.logins().equals(StateReader.Logins.NONE)
                && pod.get() == PodLife.RUNNING
                && end - System.nanoTime() > 0) {
            var _ = nudges.tryAcquire(end - System.nanoTime(), TimeUnit.NANOSECONDS);
        }
        // The nudges that were taken here are for the main loop too.
        nudge();
    }

    private Outcome copy(boolean fresh, Supplier<PodLife> pod) throws InterruptedException {
        if (!store.worthCopying()) {
            return Outcome.DONE;
        }
        CallPermits.Turn turn = client.copyPermits(fresh).await(poller.target());
        try {
            if (pod.get() != PodLife.GONE) {
                StateReader.Logins logins = poller.logins();
                show(keep(
                        client.logins(
                                poller.target(),
                                new LoginsRequest(poller.target().podUid(), fresh, null, 0)),
                        logins.error()));
                copied = logins;
            }
            return Outcome.DONE;
        } catch (IOException e) {
            show("The pod does not give its login state. The last copy is kept.");
            return Outcome.POD_FAILED;
        } catch (LoginStore.Failure e) {
            show(e.getMessage());
            return Outcome.NOT_STORED;
        } finally {
            turn.end();
        }
    }

    /** Gives the problem that remains. */
    private @Nullable String keep(HttpResponse<byte[]> answer, @Nullable String agentsError)
            throws IOException, InterruptedException, LoginStore.Failure {
        String remaining = agentsError;
        switch (answer.statusCode()) {
            case 200 -> store.save(new OfferedCopy(client, poller.target(), answer), remaining);
            case 413 -> {
                remaining =
                        "The login state is too large for this pod, which is from before an upgrade. The last copy that fitted is kept. A new pod can save more.";
                store.save(null, remaining);
            }
            case 404 -> {
                if (remaining != null) {
                    store.save(null, remaining);
                }
            }
            default -> throw new IOException("HTTP " + answer.statusCode());
        }
        return remaining;
    }

    private void show(@Nullable String next) {
        if (!Objects.equals(problem, next)) {
            problem = next;
            onChange.run();
        }
    }
}
