package dev.porthole.operator.kube;

import dev.porthole.operator.api.BrowserPool;
import dev.porthole.operator.api.BrowserSession;
import java.util.Locale;
import java.util.UUID;
import org.apache.commons.codec.digest.DigestUtils;

/** Every name that is derived from another. */
public final class Names {
    private static final int MAX_LENGTH = 63;

    private Names() {}

    /** The session's Service, Secret and route. */
    public static String published(BrowserSession session) {
        return derive(session.getMetadata().getName(), "-browser");
    }

    /**
     * The pod that is made for a session always has the same name, so a late watch event cannot lead to a second one. All holders of one
     * context share a name, which makes the API server the lock: the next cannot start until the last pod is gone.
     */
    public static String pod(BrowserSession session) {
        return session.spec().heldContext().map(Names::holderPod).orElseGet(() -> unique(session, ""));
    }

    /** The Secret with the session's own login state, which a later session of its name must not find. */
    public static String logins(BrowserSession session) {
        return unique(session, "-logins");
    }

    /** A pod keeps its name when it is taken, so a pool needs a new one each time. */
    public static String spare(BrowserPool pool) {
        return derive(
                pool.getMetadata().getName(), "-" + Digest.of(UUID.randomUUID()).substring(0, 10));
    }

    public static String contextLogins(String context) {
        return derive(context, "-context");
    }

    public static String signInSession(String context) {
        return derive(context, "-sign-in");
    }

    /** The Secret that counts a credential's rejections. */
    public static String signInRecord(String credential) {
        return derive(credential, "-sign-ins");
    }

    public static String holderPod(String context) {
        return derive(context, "-holder");
    }

    public static String claim(String context) {
        return derive(context, "-context");
    }

    /** A context's name as a label's value. */
    public static String contextLabel(String context) {
        return derive(context, "");
    }

    private static String unique(BrowserSession session, String suffix) {
        return derive(
                session.getMetadata().getName(),
                "-" + Digest.of(session.getMetadata().getUid()).substring(0, 8) + suffix);
    }

    /** Gives a name that is valid even for a Service, the strictest kind. */
    private static String derive(String name, String suffix) {
        if (name.length() + suffix.length() <= MAX_LENGTH && name.matches("[a-z][-a-z0-9]*")) {
            return name + suffix;
        }
        String tail = "-" + Digest.of(name).substring(0, 8) + suffix;
        String head = (Character.isDigit(name.charAt(0)) ? "x" : "") + name.replace('.', '-');
        return head.substring(0, Math.min(head.length(), MAX_LENGTH - tail.length())) + tail;
    }

    /** The session of a caller's MCP browser. Every replica of the gateway works out the same, so two calls make one. */
    public static String onDemand(String caller, String browser) {
        String readable = browser.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "-");
        return "mcp-" + readable.substring(0, Math.min(readable.length(), 16)) + "-"
                + DigestUtils.sha256Hex(browser + "\n" + caller).substring(0, 16);
    }
}
