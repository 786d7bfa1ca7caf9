package dev.porthole.agent.security.mask;

import java.time.Instant;

/**
 * What a secret field holds now.
 *
 * @param settled whether the value may have been sent, and so must be kept even if more is typed after it
 */
public record TypedSecret(String site, String field, String value, boolean settled, Instant at) {
    @Override
    public String toString() {
        return "TypedSecret[" + field + "]";
    }
}
