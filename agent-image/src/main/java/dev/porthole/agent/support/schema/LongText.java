package dev.porthole.agent.support.schema;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/** The fields of a request whose answer may be long. */
public record LongText(
        @Doc(value = "The most characters to give; 0 for all. Default: 50000.", obvious = true)
        @Range(max = Integer.MAX_VALUE)
        @Nullable
        Integer maxChars,

        @Doc(value = "Where to go on from: the nextOffset of the last answer.", obvious = true)
        @Range(max = Integer.MAX_VALUE)
        @Nullable
        Integer offset) {

    private static final int DEFAULT_MAX_CHARS = 50_000;

    /** The fields of an answer that say whether there is more. */
    public record Rest(
            boolean truncated,

            @Doc("The offset that gives what follows.") @Nullable
            Integer nextOffset) {}

    public record Part(String text, Rest rest) {}

    /** Marks where it cuts, and never splits a character. */
    public static String shortened(String text, int max) {
        if (text.length() <= max) {
            return text;
        }
        return text.substring(0, Character.isHighSurrogate(text.charAt(max - 1)) ? max - 1 : max) + "…";
    }

    /** The part that was asked for, ending with a whole line unless one line is all that fits. */
    public Part cut(String text) {
        int start = Math.min(requireNonNullElse(offset, 0), text.length());
        int limit = requireNonNullElse(maxChars, DEFAULT_MAX_CHARS);
        if (limit == 0 || text.length() - start <= limit) {
            return new Part(text.substring(start), new Rest(false, null));
        }
        int end = text.lastIndexOf('\n', start + limit - 1) + 1;
        if (end <= start) {
            end = start + limit;
            if (Character.isHighSurrogate(text.charAt(end - 1))) {
                end += limit > 1 ? -1 : 1;
            }
        }
        return new Part(text.substring(start, end), new Rest(end < text.length(), end < text.length() ? end : null));
    }
}
