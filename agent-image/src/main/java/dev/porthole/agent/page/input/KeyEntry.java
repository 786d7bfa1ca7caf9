package dev.porthole.agent.page.input;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.page.dom.World;
import dev.porthole.agent.support.Deadline;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Puts text into a field that has the focus, and makes sure that it was taken. */
record KeyEntry(Action action, Field field, Typing.Text text) {
    /** Longer text goes in a line at a time, as a person would paste it. */
    private static final int MAX_KEYED_CHARS = 400;

    private static final Pattern CHARACTER = Pattern.compile("\\X");
    private static final Pattern LINE = Pattern.compile("[^\\n]+|\\n");
    /** What a code editor answers with characters of its own. */
    private static final Pattern COMPLETED = Pattern.compile("[\\n\\t(){}\\[\\]<>\"'`]");

    void enter() {
        String plain = text.text().replace("\r\n", "\n").replace('\r', '\n');
        JsonNode before = field.element().call("beforeKeys", plain, text.clear());
        String drawn = before.path("drawn").asText();
        boolean completed = !plain.isBlank() && COMPLETED.matcher(plain).find();
        boolean taken = false;
        if (completed && before.path("code").asBoolean() && text.delayMillis() == 0) {
            paste(plain);
        } else {
            taken = press(plain, drawn);
        }
        if (!taken && !before.path("undetectable").asBoolean() && !waitForChange(drawn, plain)) {
            throw field.element().cannot("refused the text, and holds what it did before");
        }
        if (completed && field.kind().equals("area") && drawn.isEmpty()) {
            undoCompletions(plain);
        }
    }

    /** True when the field was seen to change on the way. */
    private boolean press(String plain, String drawnBefore) {
        boolean keyed = plain.length() <= MAX_KEYED_CHARS || text.delayMillis() > 0;
        List<String> pieces = (keyed ? CHARACTER : LINE)
                .matcher(plain)
                .results()
                .map(MatchResult::group)
                .toList();
        World world = field.element().world();
        // What Enter does may be seen anywhere, or nowhere.
        boolean taken = pieces.stream().allMatch("\n"::equals);
        for (int i = 0; i < pieces.size(); i++) {
            if (i > 0 && text.delayMillis() > 0) {
                action.dom().deadline().pause(text.delayMillis());
            }
            String piece = pieces.get(i);
            boolean last = i == pieces.size() - 1;
            boolean lost;
            do {
                announce(last);
                send(piece, keyed);
                // Input goes ahead of timers and frames, and a mask that moves its caret in one would never get its
                // turn.
                lost = (last
                                || !world.afterFrames(0, "tookPlainly", field.element(), piece)
                                        .asBoolean())
                        && wasLost(piece, i + 1, last);
            } while (lost);
            taken = taken || (!last && !field.drawn().equals(drawnBefore));
        }
        return taken;
    }

    private void send(String piece, boolean asKey) {
        if (piece.equals("\n")) {
            action.maySubmit();
            action.keyboard().press("Enter");
        } else if (asKey) {
            action.keyboard().type(piece);
        } else {
            action.keyboard().insert(piece);
        }
    }

    private boolean wasLost(String piece, int typed, boolean last) {
        return field.element()
                .world()
                .afterFrames(1, "keepCaret", field.element(), piece, typed, last)
                .asBoolean();
    }

    private void paste(String plain) {
        announce(true);
        if (!field.element().call("paste", plain).asBoolean()) {
            action.keyboard().insert(plain);
        }
        field.element().world().awaitFrames(2);
    }

    private void announce(boolean last) {
        if (last && !text.submit()) {
            action.finishing(field.element().world());
        } else {
            action.begin(field.element().world());
        }
    }

    /** A textarea shows only afterwards that it is a code editor: it holds all of the text, and more. */
    private void undoCompletions(String plain) {
        String held = field.held();
        if (held.equals(plain) || !isWithin(plain.replaceAll("\\s", ""), held)) {
            return;
        }
        field.element().call("selectContent");
        paste(plain);
        if (!field.held().equals(plain) && plain.contains("\n")) {
            throw field.element()
                    .cannot("changes the text, whether it is typed or pasted. A snapshot shows what it holds");
        }
    }

    private static boolean isWithin(String fewer, String more) {
        int found = 0;
        for (int i = 0; i < more.length() && found < fewer.length(); i++) {
            if (more.charAt(i) == fewer.charAt(found)) {
                found++;
            }
        }
        return found == fewer.length();
    }

    /** A terminal or a shared editor shows a key only when its server has echoed it, and not always in the field. */
    private boolean waitForChange(String before, String plain) {
        Deadline echo = action.dom().deadline().atMost(field.kind().equals("line") ? 100 : 1_000);
        while (field.drawn().equals(before)
                && !field.element().call("echoed", plain).asBoolean()) {
            if (echo.passed()) {
                return false;
            }
            field.element().world().awaitFrames(1);
        }
        return true;
    }
}
