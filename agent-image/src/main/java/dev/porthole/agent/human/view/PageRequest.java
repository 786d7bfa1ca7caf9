package dev.porthole.agent.human.view;

import dev.porthole.agent.page.tabs.Frames;
import dev.porthole.agent.page.tabs.Realm;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a page wants of its browser that only the person's own browser can give. */
sealed interface PageRequest {
    /** It has put something on the clipboard. */
    record Copy() implements PageRequest {}

    record Files(Frames.FileChooser chooser) implements PageRequest {}

    /** @param field null when its list has closed */
    record Pick(Realm realm, @Nullable Field field) implements PageRequest {}

    /** @param type an input's, or {@code list} for suggestions */
    record Field(String type, String value, String min, String max, String step, List<Suggestion> suggestions) {}

    record Suggestion(String value, String label) {}
}
