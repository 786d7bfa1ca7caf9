package dev.porthole.operator.kube;

import dev.porthole.operator.api.BrowserSession;
import dev.porthole.protocol.SessionId;
import dev.porthole.protocol.Tokens;
import java.time.Duration;
import java.util.Optional;

/** A session, and what makes and checks its tokens. Only the operator has it. */
public record SessionKeys(BrowserSession session, Tokens tokens) {
    public interface Source {
        /** Empty when no session with that UID has a token within the limit. */
        Optional<SessionKeys> await(SessionId session, Duration limit) throws InterruptedException;
    }
}
