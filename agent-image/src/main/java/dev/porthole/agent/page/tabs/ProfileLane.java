package dev.porthole.agent.page.tabs;

/** A lane of one browser. Profiles of a person's own Chrome can have lanes of the same name. */
public record ProfileLane(String profileId, String lane) {}
