package dev.porthole.agent.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.LaunchSettings;
import dev.porthole.protocol.PodContract;
import dev.porthole.protocol.Signatures;
import dev.porthole.protocol.Wire;
import java.io.IOException;
import java.security.PublicKey;
import org.jspecify.annotations.Nullable;

/** What the operator puts in a pod's environment. */
record PodEnvironment(PublicKey operatorKey, String uid, LaunchSettings launch) {
    static @Nullable PodEnvironment fromEnvironment() {
        String key = System.getenv(PodContract.ENV_OPERATOR_KEY);
        if (key == null) {
            return null;
        }
        try {
            String uid =
                    requireNonNull(System.getenv(PodContract.ENV_POD_UID), PodContract.ENV_POD_UID + " is not set");
            String launch = requireNonNullElse(System.getenv(PodContract.ENV_LAUNCH), "{}");
            return new PodEnvironment(
                    Signatures.publicKey(key), uid, Wire.read(launch.getBytes(UTF_8), LaunchSettings.class));
        } catch (IOException | RuntimeException e) {
            throw ProblemKind.START_FAILED.because(
                    "The pod's PORTHOLE_* variables are not as the operator sets them: " + e.getMessage());
        }
    }
}
