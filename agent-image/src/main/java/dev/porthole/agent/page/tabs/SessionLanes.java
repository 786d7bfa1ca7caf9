package dev.porthole.agent.page.tabs;

import dev.porthole.protocol.Grant;
import dev.porthole.protocol.Wire;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;

/** The names of the lanes that the agent makes for MCP clients. */
public final class SessionLanes {
    private static final Pattern OF_SESSION = Pattern.compile("mcp-[0-9a-f]{8}");
    private static final Pattern OF_TOKEN = Pattern.compile("mcp-fixed-[0-9a-f]{8}");

    private SessionLanes() {}

    /** For one MCP session. Nobody can ask for it once that has ended. */
    public static String newName() {
        return "mcp-" + UUID.randomUUID().toString().substring(0, 8);
    }

    public static boolean isOne(String lane) {
        return OF_SESSION.matcher(lane).matches();
    }

    /** The same for a token in every pod. It is made of what the token says, so it gives no secret away. */
    public static String fixedFor(Grant grant) {
        return "mcp-fixed-" + DigestUtils.sha256Hex(Wire.write(grant)).substring(0, 8);
    }

    public static boolean isFixed(String lane) {
        return OF_TOKEN.matcher(lane).matches();
    }
}
