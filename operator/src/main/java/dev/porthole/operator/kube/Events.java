package dev.porthole.operator.kube;

import dev.porthole.operator.api.Condition;
import dev.porthole.operator.api.Reason;
import io.fabric8.kubernetes.api.model.EventBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells people what is new about a resource, in an Event and in the log. An Event that is refused fails no pass. */
public record Events(ApiWriter writer, Clock clock) {
    private static final Logger LOG = LoggerFactory.getLogger(Events.class);

    /** Records an Event when the reason is a new one. */
    public void announce(HasMetadata resource, @Nullable List<Condition> previous, Verdict verdict) {
        String reason = verdict.reason().text();
        if (Condition.find(previous, Condition.READY)
                .filter(it -> it.reason().equals(reason))
                .isPresent()) {
            return;
        }
        boolean trouble = Set.of(Reason.Outlook.WAITING, Reason.Outlook.STALLED)
                .contains(verdict.reason().outlook());
        record(resource, trouble ? "Warning" : "Normal", reason, verdict.message());
    }

    /** Records an Event when login state has stopped being saved. */
    public void announceFailedSave(
            HasMetadata resource, @Nullable List<Condition> before, @Nullable List<Condition> after) {
        if (Condition.failedSave(before).isEmpty()) {
            Condition.failedSave(after).ifPresent(it -> record(resource, "Warning", it.reason(), it.message()));
        }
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
