package dev.porthole.agent.page.input;

import dev.porthole.agent.page.dom.Element;
import dev.porthole.agent.page.dom.ElementScript;
import dev.porthole.agent.page.dom.Field;
import dev.porthole.agent.support.Deadline;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Puts text into a field that has the focus, and makes sure that it was taken. */
record KeyEntry(Action action, Element element, Field.Kind kind, Typing.Text text) {
    /** Longer text goes in a line at a time, as a person would paste it. */
    private static final int MAX_KEYED_CHARS = 400;

    private static final Pattern CHARACTER = Pattern.compile("\\X");
    private static final Pattern LINE = Pattern.compile("[^\\n]+|\\n");
    /** Digits are not among them: it is numbers that masks rework, some only in a timer, which a run of keys would not wait for. */
    private static final Pattern OF_WORDS = Pattern.compile("[A-Za-z .'@_-]");

    private static final int MIN_RUSHED_KEYS = 3;
    private static final int MAX_RUSHED_KEYS = 40;

    /** What a code editor answers with characters of its own. */
    private static final Pattern COMPLETED = Pattern.compile("[\\n\\t(){}\\[\\]<>\"'`]");

    void enter() {
        String plain = text.text().replace("\r\n", "\n").replace('\r', '\n');
        ElementScript.KeyPlan before = element.inPage().beforeKeys(plain, text.clear());
        boolean completed = !plain.isBlank() && COMPLETED.matcher(plain).find();
        boolean taken = false;
        if (completed && before.code() && text.delayMillis() == 0) {
            paste(plain);
        } else {
            taken = press(plain);
        }
        if (!taken && !before.undetectable() && !waitForChange(plain)) {
            throw element.cannot("refused the text, and holds what it did before");
        }
        if (completed && kind == Field.Kind.AREA && before.empty()) {
            undoCompletions(plain);
        }
    }

    /** True when the field was seen to change on the way. */
    private boolean press(String plain) {
        boolean keyed = plain.length() <= MAX_KEYED_CHARS || text.delayMillis() > 0;
        List<String> pieces = (keyed ? CHARACTER : LINE)
                .matcher(plain)
                .results()
                .map(MatchResult::group)
                .toList();

        // What Enter does may be seen anywhere, or nowhere.
        boolean taken = pieces.stream().allMatch("\n"::equals);
        boolean plainly = false;
        int sent = 0;
        while (sent < pieces.size()) {
            if (sent > 0 && text.delayMillis() > 0) {
                action.dom().deadline().pause(text.delayMillis());
            }
            int rushed =
                    plainly && keyed && text.delayMillis() == 0 ? rush(pieces.subList(sent, pieces.size() - 1)) : 0;
            sent += Math.max(1, rushed);
            String piece = pieces.get(sent - 1);
            boolean last = sent == pieces.size();
            for (boolean arrived = rushed > 0; ; arrived = false) {
                if (!arrived) {
                    announce(last);
                    send(piece, keyed);
                }
                // Input goes ahead of timers and frames, so a mask that moves its caret in one must be let to.
                plainly = !last && element.afterFrames(0).tookPlainly(piece);
                if (plainly || !element.afterFrames(1).keepCaret(piece, sent, last)) {
                    break;
                }
            }
            taken = taken || plainly || (!last && element.inPage().tookText(null));
        }
        return taken;
    }

    /** Sends the words at the start in one go, and gives how many of their keys the page got. */
    private int rush(List<String> rest) {
        List<String> words = rest.stream()
                .takeWhile(OF_WORDS.asMatchPredicate())
                .limit(MAX_RUSHED_KEYS)
                .toList();
        if (words.size() < MIN_RUSHED_KEYS || !element.inPage().guardKeys(words)) {
            return 0;
        }
        announce(false);
        action.keyboard()
                .typeAll(words.stream().map(it -> Key.typing(it).orElseThrow()).toList());
        return element.inPage().endKeyGuard();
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

    private void paste(String plain) {
        announce(true);
        if (!element.inPage().paste(plain)) {
            action.keyboard().insert(plain);
        }
        element.world().awaitFrames(2);
    }

    private void announce(boolean last) {
        if (last && !text.submit()) {
            action.finishing(element.world());
        } else {
            action.begin(element.world());
        }
    }

    /** A textarea shows only afterwards that it is a code editor: it holds all of the text, and more. */
    private void undoCompletions(String plain) {
        String held = element.inPage().contentOf().held();
        if (held.equals(plain) || !isWithin(plain.replaceAll("\\s", ""), held)) {
            return;
        }
        element.inPage().selectContent();
        paste(plain);
        if (!element.inPage().contentOf().held().equals(plain) && plain.contains("\n")) {
            throw element.cannot("changes the text, whether it is typed or pasted. A snapshot shows what it holds");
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
    private boolean waitForChange(String plain) {
        Deadline echo = action.dom().deadline().atMost(kind == Field.Kind.LINE ? 100 : 1_000);
        while (!element.inPage().tookText(plain)) {
            if (echo.passed()) {
                return false;
            }
            element.world().awaitFrames(1);
        }
        return true;
    }
}
