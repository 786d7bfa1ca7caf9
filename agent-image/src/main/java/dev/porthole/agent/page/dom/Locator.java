package dev.porthole.agent.page.dom;

import dev.porthole.agent.support.schema.Doc;
import dev.porthole.agent.support.schema.Range;
import dev.porthole.common.ProblemKind;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a request names an element. */
public record Locator(
        @Doc(
                value =
                        "The element, by CSS selector, through shadow roots and frames. The first visible match is used.",
                obvious = true)
        @Range(min = 1, max = 10_000)
        @Nullable
        String selector,

        @Doc(value = "The element, by its ref in a snapshot, such as e12. This is the surest way.", obvious = true)
        @Nullable
        String ref,

        @Doc(value = "The element, by its whole accessible name or visible text.", obvious = true)
        @Range(min = 1, max = 10_000)
        @Nullable
        String name) {
    private static final Pattern REF = Pattern.compile("@?e[1-9]\\d{0,8}");

    public Locator {
        if (Stream.of(selector, ref, name).filter(Objects::nonNull).count() != 1) {
            throw ProblemKind.INVALID_REQUEST.because("Give exactly one of the fields 'selector', 'ref' and 'name'.");
        }
        if (ref != null && !REF.matcher(ref).matches()) {
            throw ProblemKind.INVALID_REQUEST.because(
                    "Field 'ref' must be a ref from a snapshot, such as e12 or @e12.");
        }
        if (name != null && name.isBlank()) {
            throw ProblemKind.INVALID_REQUEST.because("Field 'name' must not be blank.");
        }
    }
}
