package dev.porthole.agent.human.view;

import dev.porthole.agent.page.dom.Bundle;
import org.jspecify.annotations.Nullable;

/** What {@code web/bundles/person.ts} does in a frame that a person controls. */
interface PersonScript {
    Bundle<PersonScript> BUNDLE = new Bundle<>("person", PersonScript.class);

    record Viewport(int width, int height, double pixelRatio) {}

    void enter();

    void leave();

    /** The text without its spaces and dashes, if the focus is in a row of boxes that it fits. */
    @Nullable
    String codeIn(String text);

    /** Whether the page has left those boxes without that code. */
    Boolean lacksCode();

    /** Makes ready for the key with that place in the code. */
    void focusCodeAt(int index);

    /** Gives a value to the field that asked for a picker. */
    void pick(String value);

    /** Whether files have just been dragged over something in this frame that takes them. */
    Boolean takesDrop();

    Viewport measure();

    /** Scrolls to the field that has the focus, or else to the password's. */
    void revealField();
}
