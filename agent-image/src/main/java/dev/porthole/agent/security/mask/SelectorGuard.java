package dev.porthole.agent.security.mask;

import dev.porthole.common.ProblemKind;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Refuses the CSS selectors whose matching would spell out an attribute's value, a character at a time. */
public final class SelectorGuard {
    /** What follows each opening bracket. Whatever has an equals sign and is not plainly harmless is refused. */
    private static final Pattern TEST = Pattern.compile("\\[(?=([^\\]=]*+)=([^\\]]*+))");

    private static final Pattern NAME = Pattern.compile("\\s*([\\w-]+)\\s*([~|^$*]?)");
    private static final Pattern DISGUISE = Pattern.compile("/\\*|\\\\]");
    private static final Pattern LONG_VALUE = Pattern.compile("\\s*[\"']?[^\"'\\\\\\s]{3}[^\\\\]*");
    private static final Set<String> NEVER_TYPED =
            Set.of("class", "id", "name", "type", "role", "for", "placeholder", "data-testid");

    private SelectorGuard() {}

    public static void check(String selector) {
        boolean disguised = selector.contains("=") && DISGUISE.matcher(selector).find();
        if (disguised || TEST.matcher(selector).results().anyMatch(test -> probes(test.group(1), test.group(2)))) {
            throw ProblemKind.FORBIDDEN.because("A secret has been typed in this browser, so this token's selectors"
                    + " cannot test a part of an attribute (except "
                    + String.join(", ", NEVER_TYPED.stream().sorted().toList())
                    + "), or a 'value' of under 3 characters. Use a ref, a name, or the attribute's whole value.");
        }
    }

    private static boolean probes(String left, String right) {
        Matcher name = NAME.matcher(left);
        if (!name.matches()) {
            return true;
        }
        String attribute = name.group(1).toLowerCase(Locale.ROOT);
        return name.group(2).isEmpty()
                ? attribute.equals("value") && !LONG_VALUE.matcher(right).matches()
                : !NEVER_TYPED.contains(attribute);
    }
}
