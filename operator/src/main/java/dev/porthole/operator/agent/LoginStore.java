package dev.porthole.operator.agent;

import dev.porthole.protocol.Assignment;
import dev.porthole.protocol.LoginsSection;
import dev.porthole.protocol.SignInCheck;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where one session's login state comes from, and where its copies go. Only a part or two is in memory at a time. */
public interface LoginStore {
    /** @param revision differs whenever the section's bytes do */
    record Section(int parts, String revision) {}

    /** What an agent offers. */
    interface Copy {
        Map<LoginsSection, Section> sections();

        byte[] part(LoginsSection section, int index) throws IOException, InterruptedException;
    }

    /** An agent that is about to be assigned. */
    interface Recipient {
        void send(LoginsSection section, int index, byte[] part) throws IOException, InterruptedException;
    }

    /** True until the first load for a session that has no status yet: no agent has served it, or saved anything for it. */
    default boolean untouched() {
        return false;
    }

    /** False for a session that ends with its one client's socket, and is then deleted. */
    default boolean worthCopying() {
        return true;
    }

    /** Whether a volume also has the logins, and outlasts the pod. */
    default boolean hasVolume() {
        return false;
    }

    /** Sends ahead the parts of what a new pod starts from, and gives what its assignment is to say. */
    Optional<Assignment.Logins> load(Recipient agent) throws Failure, IOException, InterruptedException;

    /**
     * @param copy null keeps the last one
     * @param problem why the copy is missing or incomplete
     */
    void save(@Nullable Copy copy, @Nullable String problem) throws Failure, IOException, InterruptedException;

    /** Says on a holder's context how a check went. */
    default void note(SignInCheck.Report check) throws Failure {}

    /** Its message is for the session's status. */
    final class Failure extends Exception {
        private static final long serialVersionUID = 1;

        public Failure(String message) {
            super(message);
        }
    }
}
