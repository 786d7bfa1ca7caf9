package dev.porthole.agent.pod;

import dev.porthole.agent.chromium.Supervisor;
import dev.porthole.agent.logins.WarmUpCopy;
import dev.porthole.agent.support.ChangeSignal;
import dev.porthole.agent.support.Deadline;
import dev.porthole.protocol.Assignment;
import dev.porthole.protocol.BrowserState;
import dev.porthole.protocol.SessionId;
import dev.porthole.protocol.Signatures;
import dev.porthole.protocol.Wire;
import java.io.IOException;
import java.security.KeyPair;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Goes through the costly steps of an assignment while no session waits. The AOT cache holds classes but no compiled
 * code and none of Jackson's readers, so the first signature and the first copy of logins cost many times the second.
 */
public record AssignmentWarmUp(Supervisor supervisor, Assignments assignments, ChangeSignal changes)
        implements Runnable {
    private static final Logger LOG = LoggerFactory.getLogger(AssignmentWarmUp.class);
    private static final int ROUNDS = 8;

    @Override
    public void run() {
        // After the browser, so that a cold start, which has its assignment by then, pays nothing.
        changes.await(
                Deadline.inMillis(Integer.MAX_VALUE),
                () -> assignments.assigned() || supervisor.status().state() == BrowserState.ACTIVE);
        if (assignments.assigned()) {
            return;
        }
        KeyPair key = Signatures.newKeyPair();
        byte[] body = Wire.write(new Assignment(
                "",
                0,
                "",
                new SessionId("", "", ""),
                "",
                null,
                null,
                null,
                new Assignment.Logins(new byte[1], null),
                null,
                null,
                null,
                null,
                null));
        String signature = Signatures.sign(key.getPrivate(), body);
        try {
            for (int round = 0; round < ROUNDS && !assignments.assigned(); round++) {
                if (Signatures.verify(key.getPublic(), body, signature)) {
                    Wire.read(body, Assignment.class);
                }
                WarmUpCopy.gzip();
            }
        } catch (IOException e) {
            LOG.warn("The warm-up for an assignment failed: {}", e.toString());
        }
    }
}
