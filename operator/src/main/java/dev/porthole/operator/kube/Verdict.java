package dev.porthole.operator.kube;

import dev.porthole.operator.api.Reason;
import io.fabric8.kubernetes.api.model.HasMetadata;

/** Whether something is ready, and why. */
public record Verdict(Reason reason, String message) {
    private static final int MAX_MESSAGE = 1024;

    /** Messages quote what pods say. */
    public Verdict {
        message = Excerpt.of(message, MAX_MESSAGE);
    }

    public static Verdict nameTaken(HasMetadata other) {
        return new Verdict(
                Reason.NAME_TAKEN,
                "%s %s exists and belongs to something else. Delete it, or choose another name."
                        .formatted(other.getKind(), other.getMetadata().getName()));
    }

    public boolean ready() {
        return reason.outlook() == Reason.Outlook.READY;
    }
}
