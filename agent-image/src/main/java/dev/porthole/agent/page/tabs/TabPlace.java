package dev.porthole.agent.page.tabs;

/** What it takes to open a tab again, and the id that it had. */
public record TabPlace(String lane, String url, boolean current, String id) {}
