package dev.porthole.agent.page.tabs;

import java.util.UUID;
import java.util.regex.Pattern;

/** The names of lanes that the agent makes for one MCP session, and that nobody can ask for once that has ended. */
public final class SessionLanes {
    private static final Pattern NAME = Pattern.compile("mcp-[0-9a-f]{8}");

    private SessionLanes() {}

    public static String newName() {
        return "mcp-" + UUID.randomUUID().toString().substring(0, 8);
    }

    public static boolean isOne(String lane) {
        return NAME.matcher(lane).matches();
    }
}
