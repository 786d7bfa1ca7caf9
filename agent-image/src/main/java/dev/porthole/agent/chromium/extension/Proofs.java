package dev.porthole.agent.chromium.extension;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;

/**
 * How each side shows that it knows the pairing's code or key, without sending it. The extension has the same in proofs.ts.
 *
 * @param port is in each proof, so that a program on another port cannot pass the meeting on
 */
record Proofs(String secret, int port, String agentNonce, String extensionNonce) {

    boolean isExtensions(String proof) {
        return MessageDigest.isEqual(of("extension").getBytes(UTF_8), proof.getBytes(UTF_8));
    }

    String agents() {
        return of("agent");
    }

    /** The secret of all later handshakes, which both sides make from the code. */
    String key() {
        return of("key");
    }

    private String of(String role) {
        return new HmacUtils(HmacAlgorithms.HMAC_SHA_256, secret)
                .hmacHex(role + " " + port + " " + agentNonce + " " + extensionNonce);
    }
}
