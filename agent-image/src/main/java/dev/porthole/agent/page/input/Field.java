package dev.porthole.agent.page.input;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.page.dom.Element;
import dev.porthole.agent.security.mask.Mask;
import java.util.List;

/**
 * The element that takes text, as it was when it was found.
 *
 * @param kind as {@code fields.ts} names them
 * @param whole false for a part of an editor, such as a paragraph
 * @param boxes the field and those after it, where one value may be spread over a row of small ones
 */
record Field(Element element, String kind, boolean whole, boolean slider, List<Box> boxes) {
    /** As {@code code-boxes.ts} describes it. */
    record Box(Element element, int room, boolean ofCode) {}

    record Content(String held, boolean concealed, boolean secret) {
        Typing.Typed shown() {
            return new Typing.Typed(secret ? null : concealed ? Mask.TEXT : held);
        }
    }

    static Field of(Element named) {
        JsonNode field = named.call("fieldOf");
        return new Field(
                named.world().element(field.path("id").asInt()),
                field.path("kind").asText(),
                field.path("whole").asBoolean(),
                field.path("slider").asBoolean(),
                field.path("boxes")
                        .valueStream()
                        .map(box -> new Box(
                                named.world().element(box.path("id").asInt()),
                                box.path("room").asInt(),
                                box.path("ofCode").asBoolean()))
                        .toList());
    }

    Content content() {
        JsonNode content = element.call("contentOf");
        return new Content(
                content.path("held").asText(),
                content.path("concealed").asBoolean(),
                content.path("secret").asBoolean());
    }

    String held() {
        return content().held;
    }

    /** What a person would see change. The hidden field of an editor takes text that the editor refuses. */
    String drawn() {
        return element.call("drawnText").asText();
    }

    /** An editor that keeps its own model of the text and the selection follows only keys. */
    boolean isEditor() {
        return whole && (kind.equals("rich") || kind.equals("drawn"));
    }
}
