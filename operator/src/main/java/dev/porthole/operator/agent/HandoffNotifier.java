package dev.porthole.operator.agent;

import dev.porthole.operator.notify.Notification;
import dev.porthole.operator.notify.Webhooks;
import dev.porthole.protocol.HandoffNotice;
import io.github.bucket4j.Bucket;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells the webhooks of each of one agent's hand-offs, when it starts and when it ends. */
final class HandoffNotifier {
    private static final int LAST_TRIES = 4;
    private static final int MAX_OPEN = 256;

    private final AgentClient client;
    private final AgentPoller poller;
    private final Webhooks webhooks;
    private final Trouble trouble;
    private final Semaphore nudges = new Semaphore(0);

    /** By hand-off, who has been told what. The agent's own list lags, and goes with its pod. */
    private final LinkedHashMap<String, Set<String>> told = new LinkedHashMap<>();

    /** Those whose start was seen, and whose end has not been settled. */
    private final LinkedHashMap<String, HandoffNotice> open = new LinkedHashMap<>();

    /** A model in a loop must not flood a team's chat. */
    private final Bucket pace = Bucket.builder()
            .addLimit(limit -> limit.capacity(60).refillGreedy(1, Duration.ofSeconds(1)))
            .build();

    private Set<String> tried = Set.of();
    private volatile boolean finishing;

    HandoffNotifier(AgentClient client, AgentPoller poller, Webhooks webhooks, Trouble trouble) {
        this.client = client;
        this.poller = poller;
        this.webhooks = webhooks;
        this.trouble = trouble;
    }

    void nudge() {
        nudges.release();
    }

    void finish() {
        finishing = true;
        nudge();
    }

    void run(Supplier<PodLife> pod) throws InterruptedException {
        Backoff backoff = new Backoff(System::nanoTime);
        while (!finishing) {
            List<HandoffNotice> due = due(false);
            if (backoff.isDue() || !stages(due).equals(tried)) {
                backoff.tried(tell(due));
            } else {
                backoff.await(nudges);
            }
        }
        for (int tries = 0; pod.get() != PodLife.RUNNING && tries < LAST_TRIES && !tell(due(true)); tries++) {
            Thread.sleep(Duration.ofSeconds(2L << tries));
        }
    }

    /** A hand-off goes with its agent's process, which then cannot tell of that. */
    private List<HandoffNotice> due(boolean podIsGone) {
        StateReader.Handoffs listed = poller.handoffs();
        boolean nonePending = podIsGone || listed.nonePending();
        Map<String, HandoffNotice> due = new LinkedHashMap<>();
        if (nonePending) {
            open.values().forEach(it -> due.put(it.id(), it));
        }
        listed.notices().reversed().forEach(it -> due.put(it.id(), it));
        return due.values().stream()
                .map(it -> nonePending && it.state().equals(HandoffNotice.PENDING)
                        ? new HandoffNotice(it.id(), it.lane(), it.instruction(), "cancelled", null, it.told())
                        : it)
                .toList();
    }

    private boolean tell(List<HandoffNotice> notices) throws InterruptedException {
        Optional<String> failure = Optional.empty();
        boolean noted = true;
        Set<String> failing = new HashSet<>();
        Set<String> old = tried;
        tried = stages(notices);
        // News goes first, since a webhook that hangs makes each round of the old ones slow.
        for (HandoffNotice notice : notices.stream()
                .sorted(Comparator.comparing(it -> old.contains(stage(it))))
                .toList()) {
            if (!old.contains(stage(notice))) {
                pace.asBlocking().consume(1);
            }
            Set<String> marks = told.computeIfAbsent(notice.id(), _ -> new HashSet<>());
            marks.addAll(notice.told());
            open.put(notice.id(), notice);
            Optional<String> own = webhooks.post(
                    poller.target().session().namespace(),
                    Notification.of(notice, poller.target().session(), linkTo(notice)),
                    marks,
                    failing);
            if (own.isEmpty() && !notice.state().equals(HandoffNotice.PENDING)) {
                open.remove(notice.id());
            }
            failure = failure.or(() -> own);
            noted &= client.told(
                    poller.target(),
                    new HandoffNotice.Told(
                            poller.target().podUid(),
                            notice.id(),
                            List.copyOf(marks),
                            own.isEmpty() ? notice.state() : null));
            Stream.of(told, open).filter(it -> it.size() > MAX_OPEN).forEach(LinkedHashMap::pollFirstEntry);
        }
        failure.ifPresentOrElse(trouble::began, trouble::ended);
        return failure.isEmpty() && (noted || finishing);
    }

    private Optional<String> linkTo(HandoffNotice notice) {
        return webhooks.pageOf(poller.target().session())
                .map(page -> page + "?")
                .or(() -> Optional.ofNullable(poller.target().publicUrl()).map(url -> url + "/view#"))
                .map(start -> start + "lane=" + notice.lane());
    }

    private static Set<String> stages(List<HandoffNotice> notices) {
        return notices.stream().map(HandoffNotifier::stage).collect(Collectors.toSet());
    }

    private static String stage(HandoffNotice notice) {
        return notice.id() + notice.state();
    }
}
