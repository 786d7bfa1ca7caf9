package dev.porthole.operator.kube;

import dev.porthole.operator.api.Reason;
import dev.porthole.protocol.Tokens;
import io.fabric8.kubernetes.api.model.HasMetadata;

/** Whether something is ready, and why. */
public record Verdict(Reason reason, String message) {
    private static final int MAX_MESSAGE = 1024;

    /** Messages quote what pods say, so each becomes one line of bounded length, with no token in it. */
    public Verdict {
        message = Tokens.masked(message)
                .replaceAll("[\\p{Cc}\\p{Cf}\\p{Cs}\\s]+", " ")
                .strip();
        if (message.codePointCount(0, message.length()) > MAX_MESSAGE) {
            message = message.substring(0, message.offsetByCodePoints(0, MAX_MESSAGE - 1)) + "…";
        }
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
