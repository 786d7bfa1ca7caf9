package dev.porthole.agent.chromium.extension;

/**
 * A profile that the person has paired with this agent.
 *
 * @param id which the extension has chosen for itself
 * @param email empty while the profile is not signed in to Chrome
 */
public record Pairing(String id, String name, String email, String key) {

    /** How messages name it. */
    String label() {
        return "'" + name + "'" + (email.isEmpty() || email.equalsIgnoreCase(name) ? "" : " (" + email + ")");
    }

    @Override
    public String toString() {
        return "Pairing[" + name + "]";
    }
}
