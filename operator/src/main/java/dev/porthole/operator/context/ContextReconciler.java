package dev.porthole.operator.context;

import static java.util.Objects.requireNonNull;

import dev.porthole.operator.api.BrowserContext;
import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.api.Condition;
import dev.porthole.operator.api.ContextStatus;
import dev.porthole.operator.api.Reason;
import dev.porthole.operator.kube.ApiWriter;
import dev.porthole.operator.kube.Change;
import dev.porthole.operator.kube.CheckedLogin;
import dev.porthole.operator.kube.Conditions;
import dev.porthole.operator.kube.CredentialSecret;
import dev.porthole.operator.kube.Events;
import dev.porthole.operator.kube.Labels;
import dev.porthole.operator.kube.LoginSecret;
import dev.porthole.operator.kube.Names;
import dev.porthole.operator.kube.Verdict;
import dev.porthole.operator.kube.Watch;
import dev.porthole.operator.notify.Webhooks;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ErrorStatusUpdateControl;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

public final class ContextReconciler implements Reconciler<BrowserContext> {
    private final ApiWriter writer;
    private final Events events;
    private final Clock clock;
    private @Nullable Watch<PersistentVolumeClaim, BrowserContext> claims;
    private @Nullable Watch<Pod, BrowserContext> holders;
    private @Nullable Watch<Secret, BrowserContext> credentials;
    private @Nullable Watch<BrowserSession, BrowserContext> checkers;
    private List<Watch<Secret, BrowserContext>> secrets = List.of();

    private final SignOutNotifier notifier;

    public ContextReconciler(ApiWriter writer, Webhooks webhooks, Clock clock) {
        this.notifier = new SignOutNotifier(webhooks);
        this.writer = writer;
        this.events = new Events(writer, clock);
        this.clock = clock;
    }

    @Override
    public List<EventSource<?, BrowserContext>> prepareEventSources(EventSourceContext<BrowserContext> sdk) {
        claims = Watch.of(
                PersistentVolumeClaim.class,
                BrowserContext.class,
                sdk,
                Watch.MANAGED,
                claim -> Watch.namedBy(claim, Labels.CONTEXT));
        holders = Watch.of(
                Pod.class,
                BrowserContext.class,
                sdk,
                Watch.MANAGED + "," + Labels.CONTEXT,
                pod -> Watch.namedBy(pod, Labels.CONTEXT));
        secrets = Watch.ofSecretsWithoutData(
                BrowserContext.class,
                sdk,
                Labels.MANAGED_BY + "=" + LoginSecret.MANAGER + "," + Labels.CONTEXT,
                secret -> Watch.namedBy(secret, Labels.CONTEXT));
        credentials = Watch.of(
                Secret.class,
                BrowserContext.class,
                sdk,
                CredentialSecret.SELECTOR,
                secret -> sdk.getPrimaryCache()
                        .list(
                                secret.getMetadata().getNamespace(),
                                it -> it.getSpec().signIn() != null)
                        .map(ResourceID::fromResource)
                        .collect(Collectors.toSet()));
        checkers = Watch.of(
                BrowserSession.class,
                BrowserContext.class,
                sdk,
                Labels.SIGNS_IN,
                session -> Watch.namedBy(session, Labels.CONTEXT));
        return Stream.concat(Stream.of(claims, holders, credentials, checkers), secrets.stream())
                .<EventSource<?, BrowserContext>>map(Watch::source)
                .toList();
    }

    @Override
    public ErrorStatusUpdateControl<BrowserContext> updateErrorStatus(
            BrowserContext resource, Context<BrowserContext> sdk, Exception failure) {
        return events.reportFailedPass(
                resource, resource.status(), resource.status().conditions(), failure);
    }

    @Override
    public UpdateControl<BrowserContext> reconcile(BrowserContext context, Context<BrowserContext> sdk) {
        UpdateControl<BrowserContext> done = UpdateControl.noUpdate();
        if (sdk.isPrimaryResourceDeleted()) {
            return done;
        }
        Instant now = clock.instant();
        String name = context.getMetadata().getName();
        HolderPlan holding = new HolderPlan(context, requireNonNull(holders).find(context, Names.holderPod(name)));
        LoginsPlan logins = LoginsPlan.of(
                context,
                secrets.stream()
                        .flatMap(it -> it.find(context, Names.contextLogins(name)).stream())
                        .findFirst());
        SignInPlan signIn = new SignInPlan(
                context,
                Optional.ofNullable(context.getSpec().signIn())
                        .flatMap(it -> requireNonNull(credentials).find(context, it.credential())),
                logins.secret().flatMap(CheckedLogin::in),
                requireNonNull(checkers).find(context, Names.signInSession(name)),
                holding.holder(),
                now);
        Optional<Verdict> unguarded = writer.apply(holding.changes());
        if (context.isMarkedForDeletion()) {
            if (holding.inUse()) {
                report(context, holding.deletion(now), holding, logins, signIn, Optional.empty());
            }
            // The garbage collector waits for the finalizer, and that for the session.
            writer.apply(signIn.own().map(Change::delete).stream().toList());
            return unguarded.isEmpty() && !holding.inUse()
                    ? done
                    : done.rescheduleAfter(Watch.recheckDelay(context, now));
        }
        Optional<PersistentVolumeClaim> found = requireNonNull(claims).find(context, Names.claim(name));
        ContextPlan plan = ContextPlan.of(context, found);
        Optional<Verdict> refusal = writer.apply(plan.changes()).or(() -> unguarded);
        Verdict claim = refusal.map(plan::after).orElse(plan.verdict());
        Optional<Verdict> obstacle = writer.apply(logins.changes()).or(logins::obstacle);
        Verdict verdict = claim.ready() ? obstacle.orElse(claim) : claim;
        boolean unbound = verdict.reason() == Reason.CLAIM_UNBOUND;
        Optional<String> warning = found.filter(_ -> unbound).flatMap(writer::lastWarning);
        Optional<Verdict> unchecked = verdict.ready() ? writer.apply(signIn.changes()) : Optional.empty();
        Optional<Duration> posting =
                report(context, ContextPlan.withWarning(verdict, warning), holding, logins, signIn, unchecked);
        // A claim that waits for its first session, and has had its time to fail, has no more news until that comes.
        boolean watchful = unbound
                && (warning.isPresent()
                        || holding.pod().isPresent()
                        || found.filter(it -> isYoung(it, now)).isPresent());
        boolean settled = verdict.ready() && refusal.isEmpty() && unchecked.isEmpty() && !watchful;
        return Stream.of(
                        signIn.untilNext(),
                        posting,
                        Optional.of(Watch.recheckDelay(context, now)).filter(_ -> !settled))
                .flatMap(Optional::stream)
                .min(Duration::compareTo)
                .map(done::rescheduleAfter)
                .orElse(done);
    }

    private static boolean isYoung(PersistentVolumeClaim claim, Instant now) {
        return Instant.parse(claim.getMetadata().getCreationTimestamp())
                .plus(Duration.ofMinutes(2))
                .isAfter(now);
    }

    /** Gives when to look again for a notification that is on its way. */
    private Optional<Duration> report(
            BrowserContext context,
            Verdict verdict,
            HolderPlan holding,
            LoginsPlan logins,
            SignInPlan signIn,
            Optional<Verdict> unchecked) {
        List<Condition> before = context.status().conditions();
        long generation = context.getMetadata().getGeneration();
        Conditions conditions = new Conditions(before, generation, signIn.now());
        Optional<Condition> signedIn = signIn.condition(conditions, unchecked);
        SignOutNotifier.Progress notified = notifier.follow(context, conditions, signIn.now());
        ContextStatus status = new ContextStatus(
                generation,
                Stream.of(
                                conditions.of(verdict).stream(),
                                Stream.of(logins.condition(conditions)),
                                signedIn.stream(),
                                notified.condition().stream())
                        .flatMap(Function.identity())
                        .toList(),
                // A session may still try: some classes make their next attempt only for a pod.
                verdict.ready() || verdict.reason() == Reason.CLAIM_FAILED
                        ? Names.claim(context.getMetadata().getName())
                        : null,
                holding.holder().orElse(null),
                logins.savedAt().orElse(null),
                signIn.last()
                        .map(CheckedLogin::signedInAt)
                        .map(it -> it.truncatedTo(ChronoUnit.SECONDS).toString())
                        .orElse(null),
                signIn.due().orElse(null));
        if (writer.writeStatus(context, status)) {
            events.announce(context, before, verdict);
            events.announceTroubles(context, before, status.conditions());
            signedIn.filter(it -> Events.isNews(before, it.type(), it.reason()))
                    .ifPresent(it -> events.record(
                            context, SignInPlan.isTrouble(it) ? "Warning" : "Normal", it.reason(), it.message()));
        }
        return notified.lookAgain();
    }
}
