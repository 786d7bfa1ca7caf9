package dev.porthole.agent.page.input;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.porthole.agent.page.dom.Locator;
import dev.porthole.agent.page.dom.Point;
import dev.porthole.agent.support.schema.Doc;
import dev.porthole.agent.support.schema.Range;
import dev.porthole.agent.support.schema.SchemaName;
import dev.porthole.common.ProblemKind;
import org.jspecify.annotations.Nullable;

/** An element, or a point of the viewport. */
@SchemaName("BrowserSpot")
public record PointerTarget(
        @JsonUnwrapped @Nullable Locator element,

        @Doc("CSS pixels from the viewport's left edge, in place of an element.") @Range(max = 100_000) @Nullable
        Double x,

        @Doc(value = "CSS pixels from the viewport's top edge.", obvious = true) @Range(max = 100_000) @Nullable
        Double y) {
    public PointerTarget {
        if (element == null ? x == null || y == null : x != null || y != null) {
            throw ProblemKind.INVALID_REQUEST.because(
                    "Give one of the fields 'selector', 'ref' and 'name', or else both 'x' and 'y'.");
        }
    }

    Point point() {
        return new Point(requireNonNull(x), requireNonNull(y));
    }
}
