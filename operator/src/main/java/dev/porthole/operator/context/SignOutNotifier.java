package dev.porthole.operator.context;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.porthole.operator.api.BrowserContext;
import dev.porthole.operator.api.Condition;
import dev.porthole.operator.kube.Conditions;
import dev.porthole.operator.notify.Notification;
import dev.porthole.operator.notify.Webhooks;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** Tells the webhooks of a context that can no longer sign in. Its condition Notified remembers that over a restart. */
final class SignOutNotifier {
    private static final Duration WHILE_POSTING = Duration.ofMillis(500);
    private static final Duration BETWEEN_TRIES = Duration.ofSeconds(15);
    private static final String POSTED = "Posted";

    /** @param lookAgain while the notification is on its way */
    record Progress(Optional<Condition> condition, Optional<Duration> lookAgain) {
        static final Progress NONE = new Progress(Optional.empty(), Optional.empty());
    }

    private record Try(CompletableFuture<Optional<String>> failure, Set<String> marks, Instant at) {}

    private final Webhooks webhooks;
    private final Cache<String, Try> tries =
            Caffeine.newBuilder().expireAfterAccess(Duration.ofDays(1)).build();

    SignOutNotifier(Webhooks webhooks) {
        this.webhooks = webhooks;
    }

    /** It goes by the stored status, whose time of change is final. It never waits. */
    Progress follow(BrowserContext context, Conditions conditions, Instant now) {
        Optional<Condition> trouble = Condition.find(context.status().conditions(), Condition.SIGNED_IN)
                .filter(SignInPlan::isTrouble);
        if (trouble.isEmpty()) {
            return Progress.NONE;
        }
        Notification notification = Notification.of(context, trouble.get());
        String posted = "The webhooks know that it cannot sign in: %s, since %s."
                .formatted(trouble.get().reason(), trouble.get().lastTransitionTime());
        Optional<Condition> before = Condition.find(context.status().conditions(), Condition.NOTIFIED);
        if (before.filter(it -> it.message().equals(posted)).isPresent()) {
            return new Progress(
                    Optional.of(conditions.one(Condition.NOTIFIED, true, POSTED, posted)), Optional.empty());
        }
        Try last = tries.asMap()
                .compute(
                        notification.id(),
                        (_, earlier) -> earlier != null && !isDueAgain(earlier, now)
                                ? earlier
                                : post(
                                        context,
                                        notification,
                                        earlier == null ? ConcurrentHashMap.newKeySet() : earlier.marks,
                                        now));
        if (!last.failure.isDone()) {
            return new Progress(before.filter(it -> !it.holds()), Optional.of(WHILE_POSTING));
        }
        return last.failure
                .join()
                .map(why -> new Progress(
                        Optional.of(conditions.one(
                                Condition.NOTIFIED,
                                false,
                                Condition.WEBHOOK_FAILED,
                                why + " The operator tries again.")),
                        Optional.of(BETWEEN_TRIES)))
                .orElseGet(() -> last.marks.isEmpty()
                        ? Progress.NONE
                        : new Progress(
                                Optional.of(conditions.one(Condition.NOTIFIED, true, POSTED, posted)),
                                Optional.empty()));
    }

    private static boolean isDueAgain(Try earlier, Instant now) {
        return earlier.failure.isDone()
                && earlier.failure.join().isPresent()
                && !now.isBefore(earlier.at.plus(BETWEEN_TRIES));
    }

    private Try post(BrowserContext context, Notification notification, Set<String> marks, Instant now) {
        return new Try(
                CompletableFuture.supplyAsync(
                        () -> {
                            Optional<String> failure = webhooks.post(
                                    context.getMetadata().getNamespace(),
                                    List.of(notification),
                                    marks,
                                    new HashSet<>());
                            failure.ifPresent(_ -> webhooks.failures().increment());
                            return failure;
                        },
                        Thread::startVirtualThread),
                marks,
                now);
    }
}
