package dev.porthole.agent.pod;

import dev.porthole.agent.human.handoff.Handoff;
import dev.porthole.agent.human.handoff.Handoffs;
import dev.porthole.agent.human.handoff.SecretWatch;
import dev.porthole.agent.logins.signin.SignIn;
import dev.porthole.agent.logins.signin.SignIns;
import dev.porthole.agent.page.tabs.Pages;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.page.tabs.Tabs;
import dev.porthole.agent.support.ChangeSignal;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.WebUrl;
import dev.porthole.agent.support.schema.LongText;
import dev.porthole.common.Problem;
import dev.porthole.protocol.SignInCheck;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** Checks a context's login when the operator asks, in a lane of its own. What it cannot do, it hands to a person. */
public final class ContextChecks {
    private static final Duration PERSONS_TIME = Duration.ofMinutes(30);

    private final SignIns signIns;
    private final Pages pages;
    private final Handoffs handoffs;
    private final SecretWatch secrets;
    private final ChangeSignal changes;
    private final Semaphore one = new Semaphore(1, true);
    private volatile @Nullable SignInCheck wanted;
    private volatile SignInCheck.@Nullable Report report;

    public ContextChecks(SignIns signIns, Pages pages, Handoffs handoffs, SecretWatch secrets, ChangeSignal changes) {
        this.signIns = signIns;
        this.pages = pages;
        this.handoffs = handoffs;
        this.secrets = secrets;
        this.changes = changes;
    }

    SignInCheck.@Nullable Report report() {
        return report;
    }

    /** Never waits. A check that is no longer wanted takes back its hand-off. */
    public synchronized void accept(@Nullable SignInCheck check) {
        if (Objects.equals(check, wanted)) {
            return;
        }
        wanted = check;
        handoffs.pending(SignInCheck.LANE).ifPresent(it -> handoffs.end(it, Handoff.State.CANCELLED, null));
        if (check != null) {
            Thread.ofVirtual().name("context-check").start(() -> {
                one.acquireUninterruptibly();
                try {
                    run(check);
                } finally {
                    one.release();
                }
            });
        }
    }

    private void run(SignInCheck check) {
        if (!check.equals(wanted)) {
            return;
        }
        SignInCheck.Outcome outcome;
        String detail;
        try {
            SignIn.Result result = signIn(check, true);
            if (result.outcome() == SignIn.Outcome.NEEDS_PERSON) {
                result = askPerson(check, result);
            }
            outcome = SignInCheck.Outcome.valueOf(result.outcome().name());
            detail = result.detail();
        } catch (RuntimeException e) {
            outcome = SignInCheck.Outcome.FAILED;
            detail = Problem.of(e).detail();
        }
        try {
            pages.closeLane(SignInCheck.LANE, Deadline.inMillis(10_000));
        } finally {
            tell(check, outcome, detail);
        }
    }

    private SignIn.Result askPerson(SignInCheck check, SignIn.Result stuck) {
        Tabs tabs = pages.tabs(Deadline.inMillis(10_000));
        Handoff handoff;
        synchronized (this) {
            if (!check.equals(wanted)) {
                return stuck;
            }
            handoff = secrets.handOver(
                    tabs,
                    SignInCheck.LANE,
                    "Finish signing in to " + WebUrl.originOf(check.url()) + ". " + stuck.detail(),
                    PERSONS_TIME);
        }
        tell(check, SignInCheck.Outcome.AWAITS_PERSON, stuck.detail());
        handoffs.awaitEnd(handoff);
        SignIn.Result seen = signIn(check, false);
        return seen.outcome() == SignIn.Outcome.SIGNED_IN ? seen : stuck;
    }

    private SignIn.Result signIn(SignInCheck check, boolean withCredential) {
        Deadline deadline = Deadline.inMillis(SignIns.DEFAULT_MILLIS);
        Tabs tabs = pages.tabs(deadline);
        Tab tab = tabs.current(SignInCheck.LANE, deadline);
        SignIn request = new SignIn(check.credential(), check.url(), check.signedInText(), check.signedInSelector());
        return handoffs.whileSigningIn(
                SignInCheck.LANE,
                handoffs.laneUse(false),
                () -> withCredential
                        ? signIns.run(tabs, tab, request, deadline)
                        : signIns.onlyLook(tabs, tab, request, deadline));
    }

    private void tell(SignInCheck check, SignInCheck.Outcome outcome, String detail) {
        report = new SignInCheck.Report(
                check.id(),
                outcome,
                LongText.shortened(secrets.mask().apply(detail), SignInCheck.Report.MAX_DETAIL_CHARS));
        changes.signal();
    }
}
