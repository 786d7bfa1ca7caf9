package dev.porthole.agent.pod;

import dev.porthole.agent.chromium.Supervisor;
import dev.porthole.agent.human.handoff.Handoffs;
import dev.porthole.agent.logins.Logins;
import dev.porthole.agent.logins.signin.SignInTurns;
import dev.porthole.agent.page.files.UnfetchedFiles;
import dev.porthole.agent.security.Access;
import dev.porthole.agent.support.Activity;
import dev.porthole.agent.support.ChangeSignal;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.schema.LongText;
import dev.porthole.protocol.AgentState;
import dev.porthole.protocol.HandoffNotice;
import dev.porthole.protocol.PodContract;
import dev.porthole.protocol.SignInCheck;
import dev.porthole.protocol.SignInTurn;
import dev.porthole.protocol.Wire;
import java.util.List;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** What the operator is told of this agent. */
public record StateReporter(
        Supervisor supervisor,
        Assignments assignments,
        FirstPage firstPage,
        SignInTurns turns,
        ContextChecks checks,
        Handoffs handoffs,
        Logins logins,
        Activity activity,
        UnfetchedFiles unfetched,
        Access access,
        Outbox outbox,
        HandoffNotices notices,
        BooleanSupplier hasClients,
        ChangeSignal changes) {
    /** The state, once it differs from the one that the operator has seen, or the wait is over. */
    public AgentState after(@Nullable String seen) {
        changes.await(
                Deadline.inMillis(PodContract.STATE_WAIT_SECONDS * 1000L),
                () -> !now().revision().equals(seen));
        return now();
    }

    public AgentState now() {
        Supervisor.Status status = supervisor.status();
        String version = status.running() == null ? null : status.running().version();
        Boolean sandboxed =
                status.running() == null ? null : status.running().browser().sandboxed();
        String assignment = assignments.acknowledged();
        List<AgentState.Asking> asking = handoffs.pending().reversed().stream()
                .limit(AgentState.Asking.MAX_LISTED)
                .map(it -> new AgentState.Asking(it.lane(), beginningOf(it.instruction())))
                .toList();
        String loginRevision = logins.revision();
        String loginError = logins.error();
        boolean hasFiles = unfetched.any();
        boolean connected = hasClients.getAsBoolean();
        List<String> revoked = access.revoked();
        String firstPageError = firstPage.error();
        SignInTurn turn = turns.unanswered();
        SignInCheck.Report checked = checks.report();
        Long archiveRevision = outbox.revision();
        List<HandoffNotice> untold = notices.untold();
        BiFunction<String, Long, AgentState> stamped = (revision, idleMillis) -> new AgentState(
                revision,
                assignment,
                status.state(),
                version,
                status.lastError(),
                asking,
                loginRevision,
                loginError,
                idleMillis,
                sandboxed,
                hasFiles,
                connected,
                revoked,
                firstPageError,
                turn,
                checked,
                archiveRevision,
                untold);
        // Idleness changes all the time, so it is no part of the revision.
        UUID digest = UUID.nameUUIDFromBytes(Wire.write(stamped.apply("", 0L)));
        return stamped.apply(digest.toString(), activity.idleMillis());
    }

    private static String beginningOf(String instruction) {
        return new LongText(AgentState.Asking.MAX_CHARS, 0)
                .cut(instruction.replace('\n', ' '))
                .text();
    }
}
