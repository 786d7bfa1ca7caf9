package dev.porthole.agent.page.dom;

import java.util.List;

/**
 * The element that takes text, as it was when it was found.
 *
 * @param whole false for a part of an editor, such as a paragraph
 * @param boxes the field and those after it, where one value may be spread over a row of small ones
 */
public record Field(Element element, Kind kind, boolean whole, boolean slider, List<CodeBox> boxes) {
    /** As {@code fields.ts} describes them. */
    public enum Kind {
        LINE,
        AREA,
        RICH,
        DRAWN,
        PICKED,
        UNKNOWN
    }

    /** As {@code code-boxes.ts} describes it. */
    public record CodeBox(Element element, int room, boolean ofCode) {}

    public record Content(String held, boolean concealed, boolean secret) {}

    /** An editor that keeps its own model of the text and the selection follows only keys. */
    public boolean isEditor() {
        return whole && (kind == Kind.RICH || kind == Kind.DRAWN);
    }
}
