package dev.porthole.operator.kube;

import dev.porthole.protocol.Tokens;

/** What a pod says, made fit for a status, which more people can read than the session's Secret. */
public final class Excerpt {
    private Excerpt() {}

    /** One line of bounded length, with no token in it. */
    public static String of(String text, int maxChars) {
        String line = Tokens.masked(text)
                .replaceAll("[\\p{Cc}\\p{Cf}\\p{Cs}\\s]+", " ")
                .strip();
        return line.codePointCount(0, line.length()) <= maxChars
                ? line
                : line.substring(0, line.offsetByCodePoints(0, maxChars - 1)) + "…";
    }
}
