package dev.porthole.agent.security.mask;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The ways in which JSON, HTML, Markdown and URLs write a value, also one inside another, in any case. */
final class Spellings {
    /** A shorter value is masked only where it stands alone, or it would be found inside every long number. */
    private static final int STANDS_ALONE_BELOW = 6;

    private static final int SHORTEST_BEGINNING = 4;
    private static final int LONGEST_BEGINNING = 128;
    private static final Pattern CODE = Pattern.compile("\\d{4,32}|[A-Za-z\\d]{4,8}");
    private static final Pattern UNIT = Pattern.compile("(?sU)\\s+|\\\\+|.");

    /** From the end of one node's name in a snapshot to the beginning of the next one's. */
    private static final String NEXT_NODE = "\"(?: \\[[^\\]\\n]{1,80}+\\]){0,8}+\\s++- [a-z]{1,20}+ \"";

    /** What pages put between the characters of a code or a card's number, with a snapshot's lines and HTML's tags. */
    private static final String BETWEEN =
            "(?:[\\s\\u00a0+\\\\-]++|%20|&nbsp;|text: |<[^<>]{1,2000}+>|" + NEXT_NODE + "){0,12}+";

    private Spellings() {}

    static Pattern whole(String value) {
        String core = value.strip();
        String exact = String.join("", units(core.length() < SecretValue.SHORTEST ? value : core));
        String bare = bare(value);
        String any = CODE.matcher(bare).matches() ? exact + "|" + String.join(BETWEEN, units(bare)) : exact;
        if (value.length() >= STANDS_ALONE_BELOW) {
            return compile(any);
        }
        String alike = bare.matches("\\d+") ? "\\d" : "[a-z]";
        return compile("(?<!ref=e)(?:(?<!" + alike + ")|(?<=%[\\da-f]{2}|\\\\[nrt]))(?:" + any + ")(?!" + alike + ")");
    }

    /** What the field held while the value was being typed. */
    static Pattern beginning(String value) {
        List<String> units = units(value);
        int least = Math.min(SHORTEST_BEGINNING, units.size());
        List<String> rest = units.subList(least, Math.min(LONGEST_BEGINNING, units.size()));
        return compile(String.join("", units.subList(0, least))
                + rest.stream().map(unit -> "(?:" + unit).collect(Collectors.joining())
                + ")?".repeat(rest.size()));
    }

    /** Without what a page adds as it formats a number. */
    static String bare(String value) {
        return value.replaceAll("(?U)[\\s-]", "");
    }

    private static Pattern compile(String regex) {
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
    }

    /** A run of blanks or backslashes is one unit, since its length changes and could be matched in many ways. */
    private static List<String> units(String value) {
        List<String> units = new ArrayList<>();
        boolean afterBackslash = false;
        for (Matcher found = UNIT.matcher(value); found.find(); ) {
            String text = found.group();
            int point = text.codePointAt(0);
            if (point == '\\') {
                units.add("(?:" + escapes(point) + "|\\\\){1," + (4 * text.length() + 3) + "}");
            } else if (text.matches("(?U)\\s+")) {
                units.add("(?:" + escapes(point) + "|\\\\[nrt]|%0d|%2b|[\\s\\u00a0+]){1," + 2 * text.length() + "}");
            } else if (point < 128 && Character.isLetterOrDigit(point)) {
                units.add(text);
            } else {
                String literal = (afterBackslash ? "" : "\\\\{0,7}") + Pattern.quote(text);
                units.add("(?:" + escapes(point) + "|(?:%5c)?" + percent(text) + "|" + literal + ")");
            }
            afterBackslash = point == '\\';
        }
        return units;
    }

    private static String escapes(int point) {
        String text = Character.toString(point);
        List<String> ways = new ArrayList<>(List.of(
                "\\\\?&(?:amp;)?(?:#0{0,4}%d|#x0{0,4}%x|[a-z]{2,10});".formatted(point, point),
                text.chars().mapToObj("\\\\{1,4}u%04x"::formatted).collect(Collectors.joining())));
        if (point == '\\' || text.matches("(?U)\\s")) {
            ways.add(percent(text));
        }
        if (point >= 128) {
            // UTF-8 that is read byte by byte, as files are.
            ways.add(Pattern.quote(new String(text.getBytes(UTF_8), StandardCharsets.ISO_8859_1)));
        }
        if (point >= 128 && point < 256) {
            ways.add("%%%02x".formatted(point));
        }
        return String.join("|", ways);
    }

    private static String percent(String text) {
        return HexFormat.of().withPrefix("%(?:25){0,2}").formatHex(text.getBytes(UTF_8));
    }
}
