package dev.porthole.agent.page.computer;

import dev.porthole.agent.page.input.ActionEffects;
import java.util.ArrayList;
import java.util.List;

/** What an action brought about that a picture of the page does not show. */
final class EffectWords {
    private EffectWords() {}

    static List<String> of(ActionEffects effects) {
        List<String> said = new ArrayList<>();
        if (effects.navigated() != null && effects.navigated().error() != null) {
            said.add("The page could not be opened: " + effects.navigated().error());
        }
        if (effects.openedTab() != null) {
            said.add("A new tab opened at " + effects.openedTab().url());
        }
        if (effects.closedTab() != null) {
            said.add("The tab closed itself.");
        }
        if (effects.download() != null) {
            said.add("A download began: " + effects.download().name());
        }
        if (effects.fileChooser() != null) {
            said.add("The page asks for a file, which only POST /upload can give.");
        }
        if (effects.invalid() != null) {
            effects.invalid()
                    .forEach(field -> said.add("The form was not sent. " + field.name() + ": " + field.message()));
        }
        if (effects.note() != null) {
            said.add(effects.note());
        }
        return said;
    }
}
