package dev.porthole.agent.logins;

import static java.util.Objects.requireNonNull;

import dev.porthole.protocol.LoginChoice;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one agent knows of one context's logins, as a state machine without side effects.
 *
 * <pre>
 * UNASSIGNED --assigned, and the copy wins--> RESTORING --restored--> SAVING
 * UNASSIGNED --assigned otherwise-----------------------------------> SAVING
 * UNASSIGNED --assigned a later release's copy----------------------> SAVING_ALONE
 * </pre>
 *
 * @param latest what a browser that starts is given. It outlasts the browser, and a disk that is full.
 * @param trouble what is wrong with the operator's copy
 * @param failure why the last try to restore failed
 */
record LoginLife(
        Phase phase,
        LoginOwner owner,
        @Nullable SavedLogins latest,
        @Nullable String trouble,
        @Nullable String failure) {
    enum Phase {
        /** Nothing is saved, or a file that nobody has used would look newer than the operator's copy. */
        UNASSIGNED,
        /** The browser does not have the copy yet, so what it has must not be saved. */
        RESTORING,
        SAVING,
        /** Nothing is offered to the operator, whose copy this agent cannot read and must not replace. */
        SAVING_ALONE
    }

    static final LoginLife UNASSIGNED = new LoginLife(Phase.UNASSIGNED, LoginOwner.NOBODY, null, null, null);

    /** A browser is starting on a state folder that has this. */
    LoginLife opened(@Nullable SavedLogins file) {
        boolean stays = file == null || (latest != null && LoginChoice.copyWins(latest.stamp(), file.stamp(), null));
        return stays ? this : new LoginLife(phase, owner, file, trouble, failure);
    }

    LoginLife assigned(LoginOwner whose, @Nullable SavedLogins copy) {
        return copy != null && LoginChoice.copyWins(copy.stamp(), latest == null ? null : latest.stamp(), whose.pod())
                ? new LoginLife(Phase.RESTORING, whose, copy, null, null)
                : new LoginLife(Phase.SAVING, whose, latest, null, null);
    }

    LoginLife assignedUnreadable(LoginOwner whose, StoredFormat.Unreadable why) {
        return new LoginLife(
                why.newer() ? Phase.SAVING_ALONE : Phase.SAVING,
                whose,
                latest,
                "The operator's copy " + why.getMessage() + ", and was not restored.",
                null);
    }

    /** The copy's large items never reached a Secret, or that has been deleted. */
    LoginLife lacksBulk() {
        return phase == Phase.RESTORING
                ? new LoginLife(
                        phase,
                        owner,
                        latest,
                        "The operator's copy lacks some of the sites' largest items. The rest was restored.",
                        failure)
                : this;
    }

    LoginLife restoreFailed(String cause) {
        return new LoginLife(
                phase, owner, latest, trouble, "The logins are not restored yet, and are being tried again. " + cause);
    }

    LoginLife restored() {
        return new LoginLife(phase == Phase.RESTORING ? Phase.SAVING : phase, owner, latest, trouble, null);
    }

    Stream<String> troubles() {
        return Stream.concat(Stream.ofNullable(failure), Stream.ofNullable(trouble));
    }

    /** The browser was seen to have this. It is dated after the last state, which another machine's clock may have dated. */
    LoginLife seen(SavedLogins now) {
        if (!saves() || (latest != null && latest.equals(now.at(latest.savedAt())))) {
            return this;
        }
        boolean later = latest == null || now.savedAt().isAfter(latest.savedAt());
        return new LoginLife(
                phase,
                owner,
                later ? now : now.at(requireNonNull(latest).savedAt().plusMillis(1)),
                trouble,
                failure);
    }

    boolean saves() {
        return phase == Phase.SAVING || phase == Phase.SAVING_ALONE;
    }

    /** What the operator may copy: only what this pod has seen in its browser. */
    Optional<SavedLogins> offered() {
        return Optional.ofNullable(latest)
                .filter(it -> phase == Phase.SAVING && it.owner().equals(owner));
    }
}
