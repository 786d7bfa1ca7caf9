package dev.porthole.operator.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

public record Condition(
        @JsonPropertyDescription("What the condition is about.") @Required
        String type,

        @JsonPropertyDescription("True or False.") @Required String status,

        @JsonPropertyDescription("The cause in one word, for programs.") @Required
        String reason,

        @JsonPropertyDescription("The cause, for people.") @Required
        String message,

        @JsonPropertyDescription("When the status last changed.") @Required
        String lastTransitionTime,

        @JsonPropertyDescription("The generation that this condition describes.") @Required
        long observedGeneration) {

    public static final String READY = "Ready";
    public static final String RECONCILING = "Reconciling";

    /** The reason of {@link #RECONCILING} after a pass has failed. */
    public static final String RETRYING = "Retrying";

    public static final String STALLED = "Stalled";
    public static final String UP_TO_DATE = "UpToDate";

    public static final String LOGIN_STATE_SAVED = "LoginStateSaved";

    /** The reason of a false {@link #LOGIN_STATE_SAVED}, on a context and on a session. */
    public static final String SAVE_FAILED = "SaveFailed";

    /** The reason of a context's false {@link #LOGIN_STATE_SAVED} when somebody has put something else into its Secret. */
    public static final String NOT_LOGIN_STATE = "NotLoginState";

    public static final String SIGNED_IN = "SignedIn";
    public static final String FIRST_PAGE_LOADED = "FirstPageLoaded";
    public static final String FIRST_PAGE_FAILED = "FirstPageFailed";
    public static final String ARCHIVED = "Archived";
    public static final String ARCHIVE_FAILED = "ArchiveFailed";
    public static final String NOTIFIED = "Notified";
    public static final String WEBHOOK_FAILED = "WebhookFailed";
    public static final String SANDBOXED = "Sandboxed";
    public static final String HUMAN_NEEDED = "HumanNeeded";
    static final String HUMAN_NEEDED_PATH = ".status.conditions[?(@.type==\"HumanNeeded\")]";
    static final String READY_PATH = ".status.conditions[?(@.type==\"Ready\")]";

    public static Optional<Condition> find(@Nullable List<Condition> conditions, String type) {
        return requireNonNullElse(conditions, List.<Condition>of()).stream()
                .filter(it -> it.type.equals(type))
                .findFirst();
    }

    public static Optional<Condition> failedSave(@Nullable List<Condition> conditions) {
        return find(conditions, LOGIN_STATE_SAVED).filter(it -> it.reason.equals(SAVE_FAILED));
    }

    public boolean holds() {
        return status.equals("True");
    }
}
