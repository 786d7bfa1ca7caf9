package dev.porthole.operator.context;

import static java.util.Objects.requireNonNull;

import dev.porthole.operator.api.BrowserContext;
import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.api.Condition;
import dev.porthole.operator.api.ContextRef;
import dev.porthole.operator.api.GoDuration;
import dev.porthole.operator.api.Reason;
import dev.porthole.operator.api.SessionSpec;
import dev.porthole.operator.api.SignInSpec;
import dev.porthole.operator.kube.Change;
import dev.porthole.operator.kube.CheckedLogin;
import dev.porthole.operator.kube.Conditions;
import dev.porthole.operator.kube.CredentialSecret;
import dev.porthole.operator.kube.Labels;
import dev.porthole.operator.kube.Names;
import dev.porthole.operator.kube.Verdict;
import dev.porthole.protocol.SignInCheck;
import io.fabric8.kubernetes.api.model.Secret;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Whether a context's login is to be checked now, and by whom. It keeps no timer: what is due follows from the last check.
 *
 * @param credential the Secret that the spec names, if it is labelled
 * @param own the session that the operator has made for a check
 * @param holder the session whose pod has the volume
 */
record SignInPlan(
        BrowserContext context,
        Optional<Secret> credential,
        Optional<CheckedLogin> last,
        Optional<BrowserSession> own,
        Optional<String> holder,
        Instant now) {
    /** After a check that failed, as when the site was down. */
    private static final Duration SOON = Duration.ofMinutes(1);

    private static final String CHECKING = "Checking";
    private static final String SIGNED_IN = "SignedIn";

    /** The id of the check that is due. It stays the same until that has ended. */
    Optional<String> due() {
        SignInSpec spec = context.getSpec().signIn();
        if (spec == null || problem().isPresent()) {
            return Optional.empty();
        }
        if (current()
                .filter(it -> it.report().outcome() == SignInCheck.Outcome.AWAITS_PERSON)
                .isPresent()) {
            return Optional.of(last.orElseThrow().report().id());
        }
        return untilNext().isPresent()
                ? Optional.empty()
                : Optional.of(CheckedLogin.basis(spec, credential)
                        + last.map(it -> it.at().toEpochMilli()).orElse(0L));
    }

    Optional<Duration> untilNext() {
        return current()
                .map(it -> {
                    Duration every = GoDuration.parse(
                            requireNonNull(context.getSpec().signIn()).every());
                    boolean hurried = it.report().outcome() == SignInCheck.Outcome.FAILED && SOON.compareTo(every) < 0;
                    return Duration.between(now, it.at().plus(hurried ? SOON : every));
                })
                .filter(Duration::isPositive);
    }

    List<Change> changes() {
        if (own.isEmpty()) {
            return due().isPresent() && holder.isEmpty() ? List.of(Change.create(session())) : List.of();
        }
        BrowserSession session = own.get();
        boolean another =
                holder.filter(it -> !it.equals(session.getMetadata().getName())).isPresent();
        boolean over = due().isEmpty()
                || another
                || session.status().because(Reason.EXPIRED)
                || !session.hasOwnerReferenceFor(context.getMetadata().getUid());
        return over && !session.isMarkedForDeletion() ? List.of(Change.delete(session)) : List.of();
    }

    /** @param refusal of this plan's changes */
    Optional<Condition> condition(Conditions conditions, Optional<Verdict> refusal) {
        if (context.getSpec().signIn() == null) {
            return Optional.empty();
        }
        Optional<Verdict> obstacle = problem()
                .or(() -> refusal.or(this::stuck)
                        .map(it -> new Verdict(it.reason(), "The check cannot start. " + it.message())));
        if (obstacle.isPresent()) {
            return Optional.of(conditions.one(
                    Condition.SIGNED_IN,
                    false,
                    problem().map(it -> it.reason().text()).orElse("CheckFailed"),
                    obstacle.get().message()));
        }
        return current()
                .or(() -> last.filter(it -> it.report().outcome() == SignInCheck.Outcome.SIGNED_IN))
                .map(it -> conditionOf(it.report(), conditions))
                .or(() -> Optional.of(conditions.one(
                        Condition.SIGNED_IN, false, CHECKING, "Session " + checker() + " is signing in.")));
    }

    /** Worth an Event. */
    static boolean isTrouble(Condition condition) {
        return !condition.holds() && !condition.reason().equals(CHECKING);
    }

    private Condition conditionOf(SignInCheck.Report report, Conditions conditions) {
        String reason = switch (report.outcome()) {
            case SIGNED_IN -> SIGNED_IN;
            case REJECTED -> "Rejected";
            case NO_FORM -> "NoForm";
            case NEEDS_PERSON, AWAITS_PERSON -> "NeedsPerson";
            case FAILED -> "CheckFailed";
        };
        String more = report.outcome() == SignInCheck.Outcome.AWAITS_PERSON
                ? " Session %s waits for a person, in lane %s.".formatted(checker(), SignInCheck.LANE)
                : "";
        return conditions.one(Condition.SIGNED_IN, reason.equals(SIGNED_IN), reason, report.detail() + more);
    }

    private Optional<Verdict> stuck() {
        return own.filter(_ -> due().isPresent())
                .flatMap(session -> session.status()
                        .reason()
                        .filter(Reason::isTrouble)
                        .map(reason -> new Verdict(
                                reason,
                                "Session %1$s has reason %2$s. For the cause, run: kubectl describe browsersession %1$s"
                                        .formatted(session.getMetadata().getName(), reason.text()))));
    }

    private String checker() {
        return holder.orElse(Names.signInSession(context.getMetadata().getName()));
    }

    private Optional<Verdict> problem() {
        return Optional.ofNullable(context.getSpec().signIn())
                .flatMap(it -> CredentialSecret.of(it.credential(), credential).problem());
    }

    /** The last check, unless the spec or the credential has changed since. */
    private Optional<CheckedLogin> current() {
        return Optional.ofNullable(context.getSpec().signIn())
                .flatMap(spec -> last.filter(it -> it.report().id().startsWith(CheckedLogin.basis(spec, credential))));
    }

    private BrowserSession session() {
        String name = context.getMetadata().getName();
        BrowserSession session = new BrowserSession();
        session.setMetadata(ContextChildren.metadata(context, Names.signInSession(name))
                .addToLabels(Labels.SIGNS_IN, "true")
                .withOwnerReferences(Labels.owner(context))
                .build());
        // The chart's idleTimeout could end it in the middle of a check.
        session.setSpec(new SessionSpec(
                null,
                new ContextRef(name, ContextRef.Mode.READ_WRITE),
                null,
                null,
                null,
                null,
                null,
                null,
                "1h",
                null,
                null,
                null,
                null));
        return session;
    }
}
