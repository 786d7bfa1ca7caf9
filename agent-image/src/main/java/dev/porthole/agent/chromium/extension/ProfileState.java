package dev.porthole.agent.chromium.extension;

/** Whether the agent can work in a paired profile. */
public enum ProfileState {
    CONNECTED("is connected."),
    STOPPED("was stopped by the person. They can press Resume in Chrome's Porthole extension."),
    AWAY("is not connected. Open Chrome in that profile, and look at its Porthole extension.");

    private final String words;

    ProfileState(String words) {
        this.words = words;
    }

    String of(String label) {
        return "The profile " + label + " " + words;
    }
}
