package dev.porthole.agent.page.tabs;

import static java.util.Objects.requireNonNullElse;

import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.Scope;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Which addresses a caller may send a tab to. */
public final class NavigableUrls {
    private static final Pattern SCHEME = Pattern.compile("^([a-zA-Z][a-zA-Z0-9+.-]*):(?!\\d+(?:[/?#]|$))");

    private static final Pattern BROWSERS_OWN = Pattern.compile(
            "(?i)(https?|about|blob|data|javascript|file|filesystem|view-source|devtools|chrome[a-z-]*):");

    private NavigableUrls() {}

    public static boolean isWeb(String url) {
        return url.regionMatches(true, 0, "http://", 0, 7) || url.regionMatches(true, 0, "https://", 0, 8);
    }

    /** Such as a mailto: link. The browser has no page for it. */
    public static boolean isForAnotherProgram(String url) {
        return url.indexOf(':') > 0 && !BROWSERS_OWN.matcher(url).lookingAt();
    }

    /** Whether the pattern is somewhere in the URL. A {@code *} in it stands for any text, and null matches all. */
    public static boolean matches(String url, @Nullable String pattern) {
        int from = 0;
        for (String part : requireNonNullElse(pattern, "").split("\\*", -1)) {
            int at = url.indexOf(part, from);
            if (at < 0) {
                return false;
            }
            from = at + part.length();
        }
        return true;
    }

    /** The URL to open, or the reason why not. Below scope {@code full} only the web and a blank page are allowed. */
    public static String check(String given, Scope scope) {
        String url = given.strip();
        Matcher scheme = SCHEME.matcher(url);
        if (!scheme.find()) {
            throw ProblemKind.INVALID_REQUEST.because(
                    "Field 'url' must be an absolute URL, such as https://example.com/.");
        }
        if (scheme.group(1).equalsIgnoreCase("javascript")) {
            throw ProblemKind.INVALID_REQUEST.because(
                    "Field 'url' cannot be a javascript: URL. Scripts run through POST /execute.");
        }
        if (scope != Scope.FULL && !isWeb(url) && !url.equals("about:blank")) {
            throw ProblemKind.FORBIDDEN.because("This token may open only http, https and about:blank URLs.");
        }
        return url;
    }
}
