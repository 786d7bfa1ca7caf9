package dev.porthole.agent.page.dom;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An element of one document. As an argument of {@link World#call}, it arrives as the element itself. */
public record Element(World world, int id) {
    @JsonValue
    Map<String, Integer> asArgument() {
        return Map.of("$element", id);
    }

    /** Calls a function of the core bundle with this element first. */
    public JsonNode call(String function, @Nullable Object... more) {
        @Nullable Object[] arguments = new Object[more.length + 1];
        arguments[0] = this;
        System.arraycopy(more, 0, arguments, 1, more.length);
        return world.core(function, arguments);
    }

    /** The element that such a function gives the id of. */
    public Optional<Element> related(String function, @Nullable Object... more) {
        JsonNode related = call(function, more);
        return related.isInt() ? Optional.of(world.element(related.asInt())) : Optional.empty();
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
        call("reveal", true);
        // A frame in another process asks its parent to scroll, which takes a moment.
        world.owner().ifPresent(frame -> frame.world.awaitFrames(2));
        return box();
    }

    public Rect box() {
        return world.inTab(List.of(Rect.of(call("reveal", false)))).getFirst();
    }

    public Problem cannot(String why) {
        return ProblemKind.NOT_ACTIONABLE.because(call("describe").asText() + " " + why + ".");
    }

    private JsonNode describeNode() {
        return world.withObjects(
                group -> world.cdp("DOM.describeNode", "objectId", world.objectOf(group, "byId(" + id + ")"))
                        .path("node"));
    }
}
