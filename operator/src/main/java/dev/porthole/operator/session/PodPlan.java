package dev.porthole.operator.session;

import static java.util.Objects.requireNonNullElse;

import dev.porthole.operator.agent.AgentContact;
import dev.porthole.operator.agent.AgentReport;
import dev.porthole.operator.api.BrowserContext;
import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.api.Condition;
import dev.porthole.operator.api.ContextRef;
import dev.porthole.operator.api.ContextStatus;
import dev.porthole.operator.api.Reason;
import dev.porthole.operator.kube.Change;
import dev.porthole.operator.kube.Labels;
import dev.porthole.operator.kube.LostNodes;
import dev.porthole.operator.kube.SessionChildren;
import dev.porthole.operator.kube.Verdict;
import dev.porthole.operator.pod.PodDiagnosis;
import dev.porthole.operator.pod.Sandboxing;
import dev.porthole.protocol.BrowserState;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** What is to be done about a session's pod. */
record PodPlan(List<Change> changes, Verdict verdict, Fate fate) {
    /** How long a pod that cannot start may keep other sessions from its context. */
    private static final Duration LONGEST_TRY = Duration.ofSeconds(60);

    private static final Verdict YIELDED =
            new Verdict(Reason.CONTEXT_HELD, "The pod could not start, so the next session in line goes first.");

    enum Fate {
        CURRENT,
        /** In use, and not what would be built now. */
        OUTDATED,
        /** Gone or going, or never there. */
        ABSENT,
        /** Ended on purpose, which is no loss. */
        REPLACED,
        /** Cannot start, and is to make way for another session's. */
        YIELDING
    }

    /** For a session that is suspended or has expired. */
    static PodPlan resting(BrowserSession session, Verdict why, Observed observed, Instant now) {
        boolean due = Lifecycle.recorded(session).isPresent()
                && observed.agent()
                        .map(contact -> contact.farewell() == AgentContact.Farewell.DONE)
                        .orElse(true);
        Optional<Pod> own = observed.pod().filter(pod -> SessionChildren.owned(session, pod));
        if (own.filter(pod -> LostNodes.overdue(pod, now)).isPresent()) {
            return session.spec().heldContext().isPresent()
                    ? new PodPlan(
                            List.of(),
                            new Verdict(why.reason(), why.message() + " " + LostNodes.awaited(own.get())),
                            Fate.REPLACED)
                    : new PodPlan(List.of(Change.abandon(own.get())), why, Fate.REPLACED);
        }
        Optional<Change> change = own.isPresent()
                ? own.filter(pod -> !pod.isMarkedForDeletion()).map(Change::delete)
                : Optional.of(Change.delete(session))
                        .filter(_ -> session.status().because(Reason.EXPIRED) && goesAfterExpiry(session));
        return new PodPlan(change.filter(_ -> due).stream().toList(), why, Fate.REPLACED);
    }

    /** @param objection why no pod may be made from the spec as it stands; it never ends a pod that exists */
    static PodPlan of(BrowserSession session, Pod wanted, Optional<Verdict> objection, Observed observed, Instant now) {
        Optional<Pod> own = observed.pod().filter(pod -> SessionChildren.owned(session, pod));
        if (own.isEmpty()) {
            return objection
                    .or(() -> obstacle(session, observed, now))
                    .or(() -> observed.room()
                            .obstacle(
                                    session, observed.poolOffer().offer(wanted).isPresent()))
                    .map(verdict -> new PodPlan(List.of(), verdict, Fate.ABSENT))
                    .orElseGet(() -> start(wanted, observed));
        }
        Pod pod = own.get();
        Verdict replacing = new Verdict(
                Reason.POD_OUTDATED, "The pod never served and its settings have changed. A new one follows.");
        Verdict resuming = new Verdict(Reason.RESUMING, "The session was woken while its pod was being ended.");
        if (LostNodes.overdue(pod, now)) {
            // Two browsers on one volume would ruin its profile. Any other pod shares nothing with the next.
            return session.spec().heldContext().isPresent()
                    ? new PodPlan(List.of(), new Verdict(Reason.POD_LOST, LostNodes.awaited(pod)), Fate.ABSENT)
                    : new PodPlan(List.of(Change.abandon(pod)), PodDiagnosis.lost(pod), Fate.ABSENT);
        }
        if (pod.isMarkedForDeletion()) {
            Verdict going = switch (session.status().reason().orElse(Reason.POD_LOST)) {
                case POD_OUTDATED -> replacing;
                case SUSPENDED, IDLE, RESUMING -> resuming;
                case CONTEXT_HELD -> YIELDED;
                default -> PodDiagnosis.lost(pod);
            };
            return new PodPlan(List.of(), going, Fate.ABSENT);
        }
        if (observed.agent()
                .filter(it -> it.farewell() != AgentContact.Farewell.NOT_ASKED)
                .isPresent()) {
            return new PodPlan(List.of(), resuming, Fate.REPLACED);
        }
        if (PodDiagnosis.ended(pod)) {
            boolean due = PodDiagnosis.replaceable(pod, now);
            return new PodPlan(due ? List.of(Change.delete(pod)) : List.of(), PodDiagnosis.lost(pod), Fate.ABSENT);
        }
        if (session.spec().heldContext().isPresent()
                && observed.report() instanceof AgentReport.Unreachable
                && LostNodes.silent(pod)) {
            // It cannot move, so it is left to outlast a short outage.
            return new PodPlan(
                    List.of(),
                    new Verdict(Reason.POD_LOST, LostNodes.awaited(pod)),
                    Labels.sameBuild(pod, wanted) ? Fate.CURRENT : Fate.OUTDATED);
        }
        Optional<String> fallback = sandboxFallback(session, observed, now);
        if (fallback.isPresent() && objection.isEmpty()) {
            return new PodPlan(
                    List.of(Change.delete(pod)),
                    new Verdict(Reason.POD_OUTDATED, "A pod without the sandbox follows. " + fallback.get()),
                    Fate.REPLACED);
        }
        String assignment = observed.agent().map(AgentContact::assignmentId).orElse(null);
        Verdict verdict = withClaim(
                PodDiagnosis.withWarning(
                        PodDiagnosis.of(pod, observed.report(), assignment, now), observed.podWarning()),
                observed);
        if (observed.queue().othersWait() && blocksTheLine(pod, verdict, now)) {
            // The status first: unless that has the session at the back of the line, it would take the next turn too.
            boolean recorded = Optional.ofNullable(session.status().yieldedAt())
                    .filter(time -> time.compareTo(pod.getMetadata().getCreationTimestamp()) > 0)
                    .isPresent();
            return recorded
                    ? new PodPlan(List.of(Change.delete(pod)), YIELDED, Fate.REPLACED)
                    : new PodPlan(List.of(), YIELDED, Fate.YIELDING);
        }
        // The pool's own pods may be what leaves no room for this one.
        if (verdict.reason() == Reason.UNSCHEDULABLE
                && objection.isEmpty()
                && observed.poolOffer().offer(wanted).isPresent()) {
            return new PodPlan(List.of(Change.delete(pod)), verdict, Fate.REPLACED);
        }
        if (Labels.sameBuild(pod, wanted)) {
            return new PodPlan(List.of(), verdict, Fate.CURRENT);
        }
        if (objection.isEmpty() && useless(session, pod, verdict, observed.report())) {
            return new PodPlan(List.of(Change.delete(pod)), replacing, Fate.REPLACED);
        }
        return new PodPlan(List.of(), verdict, Fate.OUTDATED);
    }

    /** No Git repository would bring back a session that the gateway made. */
    private static boolean goesAfterExpiry(BrowserSession session) {
        return requireNonNullElse(
                session.spec().deleteAfterExpiry(),
                Labels.annotation(session, Labels.CREATED_BY).isPresent());
    }

    static Optional<String> sandboxFallback(BrowserSession session, Observed observed, Instant now) {
        boolean served = session.status().browserVersion() != null;
        return observed.pod()
                .filter(pod -> SessionChildren.owned(session, pod))
                .flatMap(pod -> Sandboxing.fallback(pod, observed.report(), served, observed.awaitsProfile(), now));
    }

    private static PodPlan start(Pod wanted, Observed observed) {
        return observed.poolOffer()
                .offer(wanted)
                .map(warm -> new PodPlan(List.of(Change.take(warm)), PodDiagnosis.starting(warm), Fate.ABSENT))
                .orElseGet(
                        () -> new PodPlan(List.of(Change.create(wanted)), PodDiagnosis.starting(wanted), Fate.ABSENT));
    }

    private static boolean blocksTheLine(Pod pod, Verdict verdict, Instant now) {
        return PodDiagnosis.phase(pod).equals("Pending")
                && (verdict.reason() == Reason.UNSCHEDULABLE || verdict.reason().outlook() == Reason.Outlook.STALLED)
                && PodDiagnosis.olderThan(pod, LONGEST_TRY, now);
    }

    /** The scheduler names neither the claim that it waits for nor that claim's class. */
    private static Verdict withClaim(Verdict verdict, Observed observed) {
        if (verdict.reason() != Reason.UNSCHEDULABLE || !verdict.message().matches("(?i).*persistent ?volume.*")) {
            return verdict;
        }
        return observed.context()
                .flatMap(context -> Condition.find(context.status().conditions(), Condition.READY))
                .map(ready -> new Verdict(Reason.UNSCHEDULABLE, ready.message() + " " + verdict.message()))
                .orElse(verdict);
    }

    /** A pod that has run a browser is kept whatever ails it: its volume may hold the only copy of a login. */
    private static boolean useless(BrowserSession session, Pod pod, Verdict verdict, AgentReport report) {
        boolean served = session.status().browserVersion() != null
                || (report instanceof AgentReport.Answered state && state.browser() == BrowserState.ACTIVE);
        boolean stuck =
                PodDiagnosis.phase(pod).equals("Pending") || verdict.reason().outlook() == Reason.Outlook.STALLED;
        return stuck && !served;
    }

    private static Optional<Verdict> obstacle(BrowserSession session, Observed observed, Instant now) {
        ContextRef wanted = session.spec().context();
        if (wanted == null || (!wanted.holds() && observed.pod().isPresent())) {
            return observed.pod().map(Verdict::nameTaken);
        }
        String context = "BrowserContext " + wanted.name();
        Optional<ContextStatus> status =
                observed.context().filter(it -> !it.isMarkedForDeletion()).map(BrowserContext::status);
        if (status.isEmpty()) {
            String cause = observed.context().isPresent()
                    ? " is being deleted."
                    : " does not exist in this namespace. Create it, or start again with the right name.";
            return Optional.of(new Verdict(Reason.CONTEXT_NOT_FOUND, context + cause));
        }
        if (observed.pod().isPresent()) {
            Pod pod = observed.pod().get();
            String holder = SessionChildren.namedFor(session, pod)
                    ? "an earlier session of this name"
                    : "session " + Labels.annotation(pod, Labels.SESSION).orElse("unknown");
            return Optional.of(
                    new Verdict(
                            Reason.CONTEXT_HELD,
                            "%s is held by %s, in pod %s.%s"
                                    .formatted(
                                            context,
                                            holder,
                                            pod.getMetadata().getName(),
                                            LostNodes.overdue(pod, now)
                                                    ? " " + LostNodes.awaited(pod)
                                                    : " This session waits for that pod to end. One in mode Fork would not have to.")));
        }
        if (status.get().claimName() == null) {
            String cause = Condition.find(status.get().conditions(), Condition.READY)
                    .map(Condition::message)
                    .orElse("");
            return Optional.of(new Verdict(Reason.CONTEXT_NOT_READY, context + " is not ready. " + cause));
        }
        if (!wanted.holds()
                && observed.context().orElseThrow().getSpec().signIn() != null
                && status.get().signedInAt() == null) {
            String cause = Condition.find(status.get().conditions(), Condition.SIGNED_IN)
                    .map(it -> it.reason() + ": " + it.message())
                    .orElse("");
            return Optional.of(new Verdict(Reason.CONTEXT_NOT_SIGNED_IN, context + " has yet to sign in. " + cause));
        }
        return observed.queue()
                .ahead()
                .map(first -> new Verdict(Reason.CONTEXT_HELD, context + " goes to session " + first + " first."));
    }
}
