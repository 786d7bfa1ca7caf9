package dev.porthole.agent.page.dom;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An element of one document. In the page, it is the element itself. */
public record Element(World world, int id) implements Findable {
    @JsonValue
    Map<String, Integer> asArgument() {
        return Map.of("$element", id);
    }

    @Override
    public ElementScript inPage() {
        return world.script(ElementScript.class, Bundle.CORE, this, null);
    }

    /** As {@link World#afterFrames}. */
    public ElementScript afterFrames(int frames) {
        return world.script(ElementScript.class, Bundle.CORE, this, frames);
    }

    /** The world of the document inside this iframe; empty when it has none. */
    public Optional<World> contentFrame() {
        JsonNode node = describeNode();
        return node.has("frameId") ? world.of(node.path("frameId").asText()) : Optional.empty();
    }

    /** Names the element to any CDP domain of its session. */
    public int backendNodeId() {
        return describeNode().path("backendNodeId").asInt();
    }

    /** Scrolls it into view, and gives its box in the tab's viewport. */
    public Rect reveal() {
        inPage().reveal(true);
        // A frame in another process asks its parent to scroll, which takes a moment.
        world.owner().ifPresent(frame -> frame.world.awaitFrames(2));
        return box();
    }

    public Rect box() {
        return world.inTab(List.of(inPage().reveal(false))).getFirst();
    }

    public Problem cannot(String why) {
        return ProblemKind.NOT_ACTIONABLE.because(inPage().describe() + " " + why + ".");
    }

    private JsonNode describeNode() {
        return world.withObjects(group -> world.cdp(
                        "DOM.describeNode", "objectId", world.objectOf(group, it -> it.byId(id)))
                .path("node"));
    }
}
