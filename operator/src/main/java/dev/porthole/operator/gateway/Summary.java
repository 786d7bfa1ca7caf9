package dev.porthole.operator.gateway;

import static java.util.Objects.requireNonNullElse;

import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.api.Condition;
import dev.porthole.operator.api.SessionSpec;
import dev.porthole.operator.api.SessionStatus;
import dev.porthole.operator.kube.Variables;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A session as the gateway's routes show it. The token and the URLs are only for a caller who may connect. */
record Summary(
        String name,
        String namespace,
        String createdAt,
        @Nullable String expiresAt,
        SessionStatus.Phase phase,
        @Nullable String reason,
        @Nullable String message,
        boolean humanNeeded,
        @Nullable String instruction,
        SessionStatus.@Nullable Endpoints endpoints,
        SessionSpec spec,
        @Nullable String token,
        @Nullable String apiUrl,
        @Nullable String cdpUrl,
        @Nullable String viewUrl) {

    /** @param secret the variables of the session's Secret, or none */
    static Summary of(BrowserSession session, Map<String, String> secret) {
        SessionStatus status = session.status();
        Optional<Condition> ready = Condition.find(status.conditions(), Condition.READY);
        Optional<Condition> handoff =
                Condition.find(status.conditions(), Condition.HUMAN_NEEDED).filter(Condition::holds);
        return new Summary(
                session.getMetadata().getName(),
                session.getMetadata().getNamespace(),
                session.getMetadata().getCreationTimestamp(),
                status.expiresAt(),
                requireNonNullElse(status.phase(), SessionStatus.Phase.PENDING),
                ready.map(Condition::reason).orElse(null),
                ready.map(Condition::message).orElse(null),
                handoff.isPresent(),
                handoff.map(Condition::message).orElse(null),
                status.endpoints(),
                session.spec(),
                secret.get(Variables.TOKEN),
                secret.get(Variables.API_URL),
                secret.get(Variables.CDP_URL),
                secret.get(Variables.VIEW_URL));
    }
}
