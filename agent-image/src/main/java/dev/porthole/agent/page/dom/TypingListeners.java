package dev.porthole.agent.page.dom;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;

/** Whether a page could tell text that is typed key by key from text that arrives whole. */
public record TypingListeners(World world) {
    private static final Set<String> TYPES = Set.of(
            "keydown",
            "keypress",
            "keyup",
            "beforeinput",
            "textInput",
            "input",
            "change",
            "select",
            "selectionchange",
            "focus",
            "focusin",
            "blur",
            "focusout");

    /** A page that has listened once is taken to go on, so it is asked only once. */
    private record Known(AtomicBoolean listens, List<String> roots) {}

    /** It errs towards true: a listener anywhere in the document counts, and frames are not asked. */
    public boolean exist() {
        if (!world.isMain()) {
            return true;
        }
        Known known = world.ofDocument(Known.class, this::learn);
        if (!known.listens.get()) {
            known.listens.set(known.roots.stream()
                    .map(root -> world.realm()
                            .session()
                            .send("DOMDebugger.getEventListeners", "objectId", root, "depth", -1, "pierce", true))
                    .toList()
                    .stream()
                    .flatMap(answer -> world.await(answer).path("listeners").valueStream())
                    .anyMatch(listener -> TYPES.contains(listener.path("type").asText())));
        }
        return known.listens.get();
    }

    /** These two names are the page's own objects, and no page can redefine them or see them read. */
    private Known learn() {
        return new Known(new AtomicBoolean(), List.of(objectId("window"), objectId("document")));
    }

    private String objectId(String name) {
        JsonNode answer = world.cdp("Runtime.evaluate", "expression", name, "silent", true);
        return answer.at("/result/objectId").asText();
    }
}
