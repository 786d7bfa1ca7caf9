package dev.porthole.agent.logins;

import dev.porthole.common.ProblemKind;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Whose storage it is. A frame of another site has storage of its own under each site that shows it.
 *
 * @param topLevelSite null for a page's own storage
 */
record StorageKey(String origin, @Nullable String topLevelSite) {
    private static final String UNDER = "/^0";
    private static final Pattern FORM = Pattern.compile("(https?://[^/^]+)(?:/|/\\^0(https?://[^/^]+))?");

    /** Reads a name, or the browser's form. Empty for storage that ends with its page, or that no web page has. */
    static Optional<StorageKey> parse(String text) {
        Matcher parts = FORM.matcher(text);
        return parts.matches() ? Optional.of(new StorageKey(parts.group(1), parts.group(2))) : Optional.empty();
    }

    static StorageKey named(String name) {
        return parse(name).orElseThrow(() -> ProblemKind.INVALID_REQUEST.because("it is not a web origin"));
    }

    static String originOf(String url) {
        int path = url.indexOf('/', "https://".length());
        return path < 0 ? url : url.substring(0, path);
    }

    static boolean isOfFrame(String name) {
        return name.contains(UNDER);
    }

    /** For people. */
    static String describe(String name) {
        return name.replace(UNDER, " in ");
    }

    /** What a login state knows it by: for a page's own storage, the origin. */
    String name() {
        return topLevelSite == null ? origin : origin + UNDER + topLevelSite;
    }

    String inBrowser() {
        return topLevelSite == null ? origin + "/" : name();
    }
}
