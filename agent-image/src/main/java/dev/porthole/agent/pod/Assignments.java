package dev.porthole.agent.pod;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.porthole.agent.logins.OperatorCopies;
import dev.porthole.agent.security.Access;
import dev.porthole.agent.support.Activity;
import dev.porthole.agent.support.ChangeSignal;
import dev.porthole.agent.support.Deadline;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.Assignment;
import dev.porthole.protocol.PodContract;
import dev.porthole.protocol.Signatures;
import dev.porthole.protocol.Tokens;
import dev.porthole.protocol.Wire;
import java.io.IOException;
import java.security.PublicKey;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes the operator's assignments. A pod serves one session, ever. */
public final class Assignments {
    private static final Logger LOG = LoggerFactory.getLogger(Assignments.class);

    private final PublicKey operatorKey;
    private final String podUid;
    private final Access access;
    private final Activity activity;
    private final OperatorCopies copies;
    private final Consumer<Assignment> apply;
    private final Consumer<Assignment> whenBegun;
    private final Consumer<Assignment> begin;
    private final ChangeSignal changes;
    private volatile @Nullable Assignment current;
    private volatile boolean begun;

    /**
     * @param apply gets each assignment, before its token works
     * @param begin what the first assignment sets going; it is acknowledged once this returns
     * @param whenBegun gets the latest assignment then, and each later one
     */
    public Assignments(
            PublicKey operatorKey,
            String podUid,
            Access access,
            Activity activity,
            OperatorCopies copies,
            Consumer<Assignment> apply,
            Consumer<Assignment> begin,
            Consumer<Assignment> whenBegun,
            ChangeSignal changes) {
        this.operatorKey = operatorKey;
        this.podUid = podUid;
        this.access = access;
        this.activity = activity;
        this.copies = copies;
        this.apply = apply;
        this.whenBegun = whenBegun;
        this.begin = begin;
        this.changes = changes;
    }

    public synchronized void accept(byte[] body, @Nullable String signature) {
        Assignment next = verified(body, signature, Assignment.class, Assignment::podUid);
        Assignment previous = current;
        if (previous != null && !previous.session().equals(next.session())) {
            throw ProblemKind.FORBIDDEN.because("This pod already serves another session.");
        }
        if (previous != null && next.issuedAtMillis() < previous.issuedAtMillis()) {
            throw ProblemKind.FORBIDDEN.because("This pod already has a newer assignment.");
        }
        if (previous == null && next.logins() != null) {
            copies.requireWhole(next.logins());
        }
        apply.accept(next);
        access.open(
                new Tokens(next.token(), next.session().uid()),
                next.publicUrl(),
                next.takeoverUrl(),
                requireNonNullElse(next.revoked(), List.of()));
        current = next;
        changes.signal();
        if (previous == null) {
            activity.touch();
            LOG.info(
                    "Serving session {}/{}",
                    next.session().namespace(),
                    next.session().name());
            Thread.ofVirtual().name("assignment").start(() -> {
                begin.accept(next);
                activity.touch();
                synchronized (this) {
                    begun = true;
                    whenBegun.accept(requireNonNull(current));
                }
                changes.signal();
            });
        } else if (begun) {
            whenBegun.accept(next);
        }
    }

    /** Gives an assignment a moment in which to take effect, which spares a warm start a second request. */
    public void awaitAcknowledgement() {
        changes.await(Deadline.inMillis(PodContract.ASSIGNMENT_WAIT_MILLIS), () -> begun);
    }

    /** Passes only while this is that pod, and no session has it. */
    public void requireSpare(@Nullable String pod) {
        if (!podUid.equals(pod)) {
            throw ProblemKind.FORBIDDEN.because("The request names another pod's UID.");
        }
        if (assigned()) {
            throw ProblemKind.FORBIDDEN.because("This pod already serves a session.");
        }
    }

    public boolean assigned() {
        return current != null;
    }

    /** The id of the assignment that is in full effect. */
    public @Nullable String acknowledged() {
        Assignment now = current;
        return begun && now != null ? now.id() : null;
    }

    /** A message that the operator has signed for this pod. */
    public <T> T verified(byte[] body, @Nullable String signature, Class<T> type, Function<T, String> podOf) {
        if (signature == null || !Signatures.verify(operatorKey, body, signature)) {
            throw ProblemKind.FORBIDDEN.because("The message is not signed by this pod's operator.");
        }
        try {
            T message = Wire.read(body, type);
            if (!podUid.equals(podOf.apply(message))) {
                throw ProblemKind.FORBIDDEN.because("The message is for another pod.");
            }
            return message;
        } catch (IOException e) {
            throw ProblemKind.INVALID_REQUEST.because("The message is not in a format that this agent reads.");
        }
    }
}
