package dev.porthole.operator.kube;

import static java.util.Objects.requireNonNullElse;

import dev.porthole.operator.api.Condition;
import io.fabric8.kubernetes.api.model.EventBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.javaoperatorsdk.operator.api.reconciler.ErrorStatusUpdateControl;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells people what is new about a resource, in an Event, the log or a condition. An Event that is refused fails no pass. */
public record Events(ApiWriter writer, Clock clock) {
    private static final Logger LOG = LoggerFactory.getLogger(Events.class);
    private static final Set<String> TROUBLES = Set.of(
            Condition.SAVE_FAILED,
            Condition.NOT_LOGIN_STATE,
            Condition.FIRST_PAGE_FAILED,
            Condition.ARCHIVE_FAILED,
            Condition.WEBHOOK_FAILED);

    /** Whether the stored condition of that type is missing, or has another reason. */
    public static boolean isNews(@Nullable List<Condition> before, String type, String reason) {
        return Condition.find(before, type)
                .filter(old -> old.reason().equals(reason))
                .isEmpty();
    }

    /** Records an Event when the reason is a new one. */
    public void announce(HasMetadata resource, @Nullable List<Condition> previous, Verdict verdict) {
        String reason = verdict.reason().text();
        if (!isNews(previous, Condition.READY, reason)) {
            return;
        }
        record(resource, verdict.reason().isTrouble() ? "Warning" : "Normal", reason, verdict.message());
    }

    /** Records an Event for each trouble that is new, among those that do not keep a resource from being Ready. */
    public void announceTroubles(
            HasMetadata resource, @Nullable List<Condition> before, @Nullable List<Condition> after) {
        requireNonNullElse(after, List.<Condition>of()).stream()
                .filter(it -> TROUBLES.contains(it.reason()))
                .filter(it -> isNews(before, it.type(), it.reason()))
                .forEach(it -> record(resource, "Warning", it.reason(), it.message()));
    }

    /**
     * Says in the status why a pass has failed, until one succeeds. Ready stays as it is: it records a suspension. The
     * write is our own, since the SDK's patch would not notice that the resource has changed meanwhile.
     */
    public <S, P extends CustomResource<?, S>> ErrorStatusUpdateControl<P> reportFailedPass(
            P resource, S status, @Nullable List<Condition> before, Exception failure) {
        // Once for each spec: each write brings another pass, with no back-off.
        if (Condition.find(before, Condition.RECONCILING)
                .filter(it -> it.reason().equals(Condition.RETRYING)
                        && it.observedGeneration() == resource.getMetadata().getGeneration())
                .isEmpty()) {
            String cause = Stream.<Throwable>iterate(failure, Objects::nonNull, Throwable::getCause)
                    .flatMap(it -> it instanceof KubernetesClientException refused
                            ? Stream.of(ApiWriter.causeOf(refused))
                            : Stream.empty())
                    .findFirst()
                    .orElse("The operator's log has the cause.");
            Condition retrying = new Conditions(before, resource.getMetadata().getGeneration(), clock.instant())
                    .one(
                            Condition.RECONCILING,
                            true,
                            Condition.RETRYING,
                            Excerpt.of("The operator failed, and tries again. " + cause, 1024));
            Stream<Condition> others = requireNonNullElse(before, List.<Condition>of()).stream()
                    .filter(it -> !it.type().equals(Condition.RECONCILING));
            boolean news;
            try {
                news = writer.writeConditions(
                        resource,
                        status,
                        Stream.concat(others, Stream.of(retrying)).toList());
            } catch (KubernetesClientException e) {
                // The status is what cannot be written, so only an Event can tell.
                news = true;
            }
            if (news) {
                record(resource, "Warning", retrying.reason(), retrying.message());
            }
        }
        return ErrorStatusUpdateControl.defaultErrorProcessing();
    }

    public void record(HasMetadata resource, String type, String reason, String message) {
        ObjectMeta meta = resource.getMetadata();
        LOG.atInfo()
                .addKeyValue("kind", resource.getKind())
                .addKeyValue("namespace", meta.getNamespace())
                .addKeyValue("name", meta.getName())
                .addKeyValue("reason", reason)
                .log("{}", message);
        String now = clock.instant().truncatedTo(ChronoUnit.SECONDS).toString();
        // spotless:off
        var event = new EventBuilder()
                .withNewMetadata().withNamespace(meta.getNamespace()).withName("porthole-" + UUID.randomUUID()).endMetadata()
                .withNewInvolvedObject()
                    .withApiVersion(resource.getApiVersion()).withKind(resource.getKind())
                    .withNamespace(meta.getNamespace()).withName(meta.getName()).withUid(meta.getUid())
                .endInvolvedObject()
                .withType(type).withReason(reason).withMessage(message)
                .withNewSource().withComponent("porthole-operator").endSource()
                .withFirstTimestamp(now).withLastTimestamp(now).withCount(1)
                .build();
        // spotless:on
        try {
            writer.create(event);
        } catch (KubernetesClientException e) {
            if (!ApiWriter.causeOf(e).contains("being terminated")) {
                LOG.warn("Cannot record an Event in {}: {}", meta.getNamespace(), ApiWriter.causeOf(e));
            }
        }
    }
}
