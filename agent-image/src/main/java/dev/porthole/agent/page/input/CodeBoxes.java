package dev.porthole.agent.page.input;

import dev.porthole.agent.page.dom.Element;
import dev.porthole.agent.page.dom.Field;
import dev.porthole.agent.support.Deadline;
import dev.porthole.common.Problem;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** One value that is spread over a row of small boxes, such as a one-time code. The page moves the focus when it likes. */
record CodeBoxes(Action action, List<Field.CodeBox> boxes) {
    /** How long a page gets to move the focus on from a full box. */
    private static final long MOVE_MILLIS = 400;

    private static final Pattern SEPARATORS = Pattern.compile("[\\s()./-]");
    private static final Pattern COVERED = Pattern.compile("[•●*]+");

    /** Empty where the text is for the first box alone. */
    static Optional<CodeBoxes> of(Action action, Field field, String text) {
        List<Field.CodeBox> boxes = field.boxes();
        int room = boxes.isEmpty() ? 0 : boxes.getFirst().room();
        boolean spreads = boxes.size() > 1 && (room == 0 ? text.length() == boxes.size() : text.length() > room);
        return spreads ? Optional.of(new CodeBoxes(action, boxes)) : Optional.empty();
    }

    Field.Content enter(String given, boolean clear) {
        String text = given.length() > room() ? SEPARATORS.matcher(given).replaceAll("") : given;
        String kept = clear ? "" : held();
        if (kept.length() + text.length() > room()) {
            throw cannot("have room for " + Math.max(0, room() - kept.length()) + " characters, not " + text.length()
                    + (kept.isEmpty() ? "" : ". Set clear to replace what they hold"));
        }
        boolean secret = first().inPage().contentOf().secret();
        if (clear) {
            clear();
        }
        String whole = kept + text;
        int done = 0;
        for (Field.CodeBox box : boxes) {
            int from = Math.max(done, kept.length());
            done = Math.min(whole.length(), done + Math.max(1, box.room()));
            if (done > from) {
                fill(box, whole.substring(from, done), done == whole.length());
            }
        }
        // A page that has sent a whole code may have emptied its boxes at once.
        String held = held();
        if (!held.isEmpty() && !shows(held, whole)) {
            throw cannot("did not take the text as it was typed");
        }
        return new Field.Content(held, false, secret);
    }

    /** All are emptied first: a page sends its code as soon as no box is empty. */
    private void clear() {
        if (held().isEmpty()) {
            return;
        }
        for (Field.CodeBox box : boxes.reversed()) {
            if (box.element().inPage().selectIfFilled()) {
                action.keyboard().press("Backspace");
                // A page may move the focus after this key too, and must have done so before the next.
                awaitFocusLeaving(box.element(), MOVE_MILLIS / 4);
            }
        }
        if (!held().isEmpty()) {
            throw cannot("kept their text when it was deleted");
        }
    }

    private void fill(Field.CodeBox box, String part, boolean last) {
        Element element = box.element();
        if (!element.inPage().isActiveElement()) {
            element.inPage().focus();
            element.afterFrames(1).requireFocus();
            element.inPage().caretToEnd();
        }
        for (int i = 0; i < part.length(); i++) {
            if (last && i == part.length() - 1) {
                action.finishing(element.world());
            }
            action.keyboard().type(part.substring(i, i + 1));
            element.world().awaitFrames(1);
        }
        if (last) {
            return;
        }
        boolean movedOn = awaitFocusLeaving(element, MOVE_MILLIS);
        String held = element.inPage().heldText();
        if (held.length() < part.length() || !shows(held.substring(held.length() - part.length()), part)) {
            throw cannot("did not take the text as it was typed");
        }
        if (!movedOn && !box.ofCode()) {
            throw element.cannot("is one of several small fields, and holds the first " + part.length()
                    + " of the characters. The page did not move on to the next field, so type into each by itself");
        }
    }

    private boolean awaitFocusLeaving(Element box, long millis) {
        Deadline soon = action.dom().deadline().atMost(millis);
        while (box.afterFrames(1).isActiveElement()) {
            if (soon.passed()) {
                return false;
            }
        }
        return true;
    }

    private static boolean shows(String held, String typed) {
        return held.equalsIgnoreCase(typed)
                || (held.length() == typed.length() && COVERED.matcher(held).matches());
    }

    private String held() {
        return first().world()
                .inPage()
                .heldTogether(boxes.stream().map(Field.CodeBox::element).toList());
    }

    private int room() {
        return boxes.stream().mapToInt(box -> Math.max(1, box.room())).sum();
    }

    private Element first() {
        return boxes.getFirst().element();
    }

    private Problem cannot(String why) {
        return first().cannot("is the first of " + boxes.size() + " boxes that " + why);
    }
}
