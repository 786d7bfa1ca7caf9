package dev.porthole.agent.page.input;

import dev.porthole.agent.page.dom.Element;
import dev.porthole.agent.support.Deadline;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.util.Optional;

/** A combobox or listbox that the page draws itself, used as a person would. */
record DrawnList(Action action, Element list) {
    /** How long a list gets to show an option before another way to it is tried. */
    private static final long SHOW_MILLIS = 400;

    /** A choice may ask a server. */
    private static final long SERVER_MILLIS = 3_000;

    static DrawnList of(Action action, Element named) {
        return new DrawnList(
                action,
                Optional.ofNullable(named.inPage().listOf())
                        .orElseThrow(() -> named.cannot("is no select, combobox or listbox. Use /click")));
    }

    void choose(String label) {
        boolean tagged = list.inPage().showsTag(label);
        click(label);
        if (tagged && !list.inPage().showsTag(label)) {
            // It was chosen already, with nothing but its tag to say so, and the click took it out.
            click(label);
        }
        Deadline settled = action.dom().deadline().atMost(SERVER_MILLIS);
        while (list.inPage().awaitsChoice(label)) {
            if (settled.passed()) {
                throw list.cannot("did not select the option when it was clicked");
            }
            settled.pause(20);
        }
    }

    private void click(String label) {
        if (!list.inPage().noteOtherOptions()) {
            new Clicking(action).click(list);
            list.world().awaitFrames(1);
        }
        action.begin(list.world());
        if (!shows(label, SHOW_MILLIS)) {
            seek(label);
        }
        action.dom().patiently(attempt -> {
            Element option = list.inPage().optionOf(label);
            if (isSelected(option, attempt)) {
                action.finishing(list.world());
            } else {
                new Clicking(action).attempt(option, attempt);
            }
            return option;
        });
        list.world().awaitFrames(1);
    }

    /** A list may open only on a key, or hold more than it draws. */
    private void seek(String label) {
        Element search = list.inPage().searchOf();
        if (search != null && !list.inPage().isOpenList()) {
            action.keyboard().press("ArrowDown");
            if (shows(label, SHOW_MILLIS)) {
                return;
            }
        }
        if (search != null) {
            search(search, label);
            return;
        }
        for (boolean first = true; list.inPage().turnPage(first); first = false) {
            list.world().awaitFrames(2);
            if (shows(label, 0)) {
                return;
            }
        }
    }

    private void search(Element field, String label) {
        String before = field.inPage().heldText();
        Optional<Problem> unfiltered = missing(label);
        new Typing(action).replace(field, label);
        // Half of the time is kept for putting the text back.
        if (!shows(label, action.dom().deadline().remainingMillis() / 2)) {
            new Typing(action).replace(field, before);
            throw unfiltered.orElseGet(() -> field.cannot("lost the option when it was searched for"));
        }
    }

    /** Some lists call the option under the pointer selected. That mark moves on with the pointer. */
    private boolean isSelected(Element option, int attempt) {
        if (!option.inPage().isSelected()) {
            return false;
        }
        Optional.ofNullable(option.inPage().neighbourOf())
                .ifPresent(other -> Aim.hover(other, attempt, false, new Mouse(action.dom())));
        return option.afterFrames(1).isSelected();
    }

    private boolean shows(String label, long withinMillis) {
        Deadline until = action.dom().patience().atMost(withinMillis);
        while (missing(label).isPresent()) {
            if (until.passed()) {
                return false;
            }
            until.pause(20);
        }
        return true;
    }

    private Optional<Problem> missing(String label) {
        try {
            list.inPage().optionOf(label);
            return Optional.empty();
        } catch (Problem e) {
            if (e.kind() != ProblemKind.NOT_FOUND) {
                throw e;
            }
            return Optional.of(e);
        }
    }
}
