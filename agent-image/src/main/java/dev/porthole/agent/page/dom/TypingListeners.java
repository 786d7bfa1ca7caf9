package dev.porthole.agent.page.dom;
import java.util.concurrent.CompletableFuture;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;

/** Whether a page could tell text that is typed key by key from text that arrives whole. */
public final class TypingListeners {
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

    private final World world;
    private final AtomicBoolean listens;
    private final List<CompletableFuture<JsonNode>> answers;

    private TypingListeners(World world, AtomicBoolean listens, List<String> roots) {
        this.world = world;
        this.listens = listens;
        this.answers = roots.stream()
                .map(root -> world.realm()
                        .session()
                        .send("DOMDebugger.getEventListeners", "objectId", root, "depth", -1, "pierce", true))
                .toList();
    }

    /** Does not wait for the answer. It errs towards true: a listener anywhere in the document counts, and frames are not asked. */
    public static TypingListeners ask(World world) {
        if (!world.isMain()) {
            return new TypingListeners(world, new AtomicBoolean(true), List.of());
        }
        Known known = world.realm().memory().get(Known.class) instanceof Known remembered ? remembered : learn(world);
        return new TypingListeners(world, known.listens, known.listens.get() ? List.of() : known.roots);
    }

    public boolean exist() {
        if (answers.stream()
                .flatMap(answer -> world.await(answer).path("listeners").valueStream())
                .anyMatch(listener -> TYPES.contains(listener.path("type").asText()))) {
            listens.set(true);
        }
        return listens.get();
    }

    /** These two names are the page's own objects, and no page can redefine them or see them read. */
    private static Known learn(World world) {
        List<String> roots = List.of(objectId(world, "window"), objectId(world, "document"));
        return world.realm().remembered(Known.class, () -> new Known(new AtomicBoolean(), roots));
    }

    private static String objectId(World world, String name) {
        JsonNode answer = world.cdp("Runtime.evaluate", "expression", name, "silent", true);
        return answer.at("/result/objectId").asText();
    }
}
