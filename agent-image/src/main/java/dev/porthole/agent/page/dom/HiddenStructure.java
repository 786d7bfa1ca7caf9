package dev.porthole.agent.page.dom;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.chromium.cdp.CdpException;
import dev.porthole.agent.page.dom.DocumentScript.Listening;
import dev.porthole.agent.page.dom.DocumentScript.Nodes;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Tells a world what no script can find out: where closed shadow roots are, and which elements have listeners. */
public record HiddenStructure(World world) {
    private record Kind(Listening name, Set<String> events) {}

    /** An element is of the first kind that it listens for. */
    private static final List<Kind> KINDS = List.of(
            new Kind(Listening.DRAG, Set.of("dragstart")),
            new Kind(
                    Listening.CLICK,
                    Set.of("click", "dblclick", "mousedown", "mouseup", "pointerdown", "pointerup", "contextmenu")),
            new Kind(Listening.DROP, Set.of("drop")),
            new Kind(Listening.HOVER, Set.of("mouseenter", "mouseover")));

    /** An element that listens for more kinds of event than this is a framework's root, and no target. */
    private static final int MAX_EVENT_TYPES = 24;

    private static final int MAX_NEW_LISTENERS = 5_000;
    private static final int MAX_ROOT_DEPTH = 8;

    private record Told(Set<Integer> nodes) {}

    /** The document as its own page has it. */
    private record Document(String objectId) {}

    public void findAll() {
        findClosedRoots();
        findListeners();
    }

    /** True when it has found any. */
    public boolean findClosedRoots() {
        int rounds = 0;
        while (rounds < MAX_ROOT_DEPTH && world.withObjects(this::findOneLevel)) {
            rounds++;
        }
        return rounds > 0;
    }

    public void findListeners() {
        Map<Integer, Set<String>> types = world.isMain()
                ? listenersBelow(world.ofDocument(Document.class, () -> new Document(document())).objectId)
                : listenersOnce(document());

        Set<Integer> told = world.realm().remembered(Told.class, () -> new Told(ConcurrentHashMap.newKeySet())).nodes;
        told.retainAll(types.keySet());
        Map<Integer, Listening> kinds = new LinkedHashMap<>();
        types.forEach((node, heard) -> {
            if (!told.contains(node) && kinds.size() < MAX_NEW_LISTENERS) {
                kindOf(heard).ifPresent(kind -> kinds.put(node, kind));
            }
        });
        if (kinds.isEmpty()) {
            return;
        }
        List<Integer> met = List.copyOf(kinds.keySet());
        // Frames of one origin share their objects. One that this world made would be no Element in its own frame.
        for (String frameId : world.tab().frames().localChildrenOf(world.realm())) {
            kinds.keySet().removeAll(listenedInFrame(frameId));
        }
        if (!kinds.isEmpty()) {
            world.inPage().learnListeners(List.copyOf(kinds.values()), new Nodes(List.copyOf(kinds.keySet())));
        }
        told.addAll(met);
    }

    private String document() {
        return world.withObjects(group -> {
            JsonNode ours = world.cdp(
                            "Runtime.evaluate",
                            "expression",
                            "document",
                            "uniqueContextId",
                            world.realm().uniqueId(),
                            "objectGroup",
                            group)
                    .at("/result/objectId");
            return pagesOwn(world.cdp("DOM.describeNode", "objectId", ours).at("/node/backendNodeId"));
        });
    }

    /**
     * Asked through an isolated world's object, Chromium crashes some time after it has met a page's handler. The page's
     * own object has no group, so that the browser makes no remote object for each handler.
     */
    private String pagesOwn(JsonNode backendNodeId) {
        return world.cdp("DOM.resolveNode", "backendNodeId", backendNodeId)
                .at("/object/objectId")
                .asText();
    }

    private static Optional<Listening> kindOf(Set<String> heard) {
        if (heard.size() > MAX_EVENT_TYPES) {
            return Optional.empty();
        }
        return KINDS.stream()
                .filter(kind -> !Collections.disjoint(heard, kind.events))
                .map(Kind::name)
                .findFirst();
    }

    /** The kinds of event that each node listens for, through shadow roots and the frames of this process. */
    private Map<Integer, Set<String>> listenersBelow(String root) {
        Map<Integer, Set<String>> types = new LinkedHashMap<>();
        for (JsonNode listener : world.cdp(
                        "DOMDebugger.getEventListeners", "objectId", root, "depth", -1, "pierce", true)
                .path("listeners")) {
            types.computeIfAbsent(listener.path("backendNodeId").asInt(), node -> new HashSet<>())
                    .add(listener.path("type").asText());
        }

        return types;
    }

    private Map<Integer, Set<String>> listenersOnce(String root) {
        Map<Integer, Set<String>> types = listenersBelow(root);
        world.realm().session().tell("Runtime.releaseObject", "objectId", root);
        return types;
    }

    private Set<Integer> listenedInFrame(String frameId) {
        try {
            JsonNode owner = world.cdp("DOM.getFrameOwner", "frameId", frameId).path("backendNodeId");
            JsonNode document = world.cdp("DOM.describeNode", "backendNodeId", owner, "depth", 0)
                    .at("/node/contentDocument/backendNodeId");
            return document.isMissingNode()
                    ? Set.of()
                    : listenersOnce(pagesOwn(document)).keySet();
        } catch (PageChanged | CdpException frameHasGone) {
            return Set.of();
        }
    }

    private boolean findOneLevel(String group) {
        String suspects = world.objectOf(group, DocumentScript::suspectedHosts);
        if (suspects.isEmpty()) {
            return false;
        }
        List<Integer> roots = world
                .cdp("Runtime.getProperties", "objectId", suspects, "ownProperties", true)
                .path("result")
                .valueStream()
                .map(property -> property.path("value"))
                .filter(value -> value.path("subtype").asText().equals("node"))
                .map(node ->
                        world.realm().session().send("DOM.describeNode", "objectId", node.path("objectId"), "depth", 0))
                .toList()
                .stream()
                .flatMap(described ->
                        world.await(described).path("node").path("shadowRoots").valueStream())
                .filter(root -> root.path("shadowRootType").asText().equals("closed"))
                .map(root -> root.path("backendNodeId").asInt())
                .toList();
        if (!roots.isEmpty()) {
            world.inPage().learnClosedRoots(new Nodes(roots));
        }
        return !roots.isEmpty();
    }
}
