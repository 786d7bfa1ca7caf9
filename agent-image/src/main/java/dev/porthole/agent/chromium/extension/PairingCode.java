package dev.porthole.agent.chromium.extension;

import java.security.SecureRandom;
import java.util.stream.Collectors;

/** The code that the person types into the extension. Each pairs one profile, and is then replaced. */
final class PairingCode {
    /** Without those that look like another. */
    private static final String LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789";

    private final SecureRandom random = new SecureRandom();
    private String secret = fresh();

    synchronized String secret() {
        return secret;
    }

    /** False when another profile has used it first. */
    synchronized boolean spend(String used) {
        boolean current = used.equals(secret);
        secret = current ? fresh() : secret;
        return current;
    }

    /** With the port, so that the person need type nothing else. */
    String shown(int port) {
        return port + secret().replaceAll("....", "-$0");
    }

    private String fresh() {
        return random.ints(12, 0, LETTERS.length())
                .mapToObj(i -> LETTERS.substring(i, i + 1))
                .collect(Collectors.joining());
    }
}
