package dev.porthole.agent.page.read;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.agent.page.dom.Bundle;
import dev.porthole.agent.page.dom.Dom;
import dev.porthole.agent.page.dom.Element;
import dev.porthole.agent.page.dom.HiddenStructure;
import dev.porthole.agent.page.dom.Locator;
import dev.porthole.agent.page.dom.World;
import dev.porthole.agent.support.schema.Doc;
import dev.porthole.agent.support.schema.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a page says, in the forms that a caller can ask for. */
public record Reader(Dom dom) {
    private static final Bundle READER = new Bundle("reader");

    public record BrowserLink(
            @Doc("An absolute URL.") String href,
            @Doc("What the link says, or else its label.") String text) {}

    public record BrowserTable(
            @Nullable String caption,

            @Doc("One for each column, or none. Headings in several rows are joined by a slash.")
            List<String> headers,

            List<List<String>> rows) {}

    public List<BrowserTable> tables(@Nullable Locator part) {
        return Json.MAPPER.convertValue(of(part, "tables"), new TypeReference<>() {});
    }

    public String markdown(@Nullable Locator part) {
        return of(part, "markdown").asText();
    }

    public String html(@Nullable Locator part) {
        return of(part, "html").asText();
    }

    public String text() {
        return of(null, "text").asText();
    }

    public List<BrowserLink> links() {
        return Json.MAPPER.convertValue(page("links", null), new TypeReference<>() {});
    }

    /** Where the page's links lead, each place once. */
    public List<String> addresses() {
        return page("addresses", null)
                .valueStream()
                .map(JsonNode::asText)
                .distinct()
                .toList();
    }

    /** For each name, the text of all that its selector matches. */
    public Map<String, List<String>> scrape(Map<String, String> selectors) {
        List<String> names = List.copyOf(selectors.keySet());
        Map<String, List<String>> data = new LinkedHashMap<>();
        names.forEach(name -> data.put(name, new ArrayList<>()));
        for (JsonNode match : page("matches", List.copyOf(selectors.values()))) {
            requireNonNull(data.get(names.get(match.path(0).asInt())))
                    .add(match.path(1).asText());
        }
        return data;
    }

    private JsonNode page(String form, @Nullable Object argument) {
        return dom.onCurrentPage(() -> read(dom.main(), form, argument));
    }

    private JsonNode of(@Nullable Locator part, String form) {
        return part == null
                ? page(form, null)
                : dom.on(part, (element, attempt) -> read(element.world(), form, element));
    }

    private JsonNode read(World world, String form, @Nullable Object argument) {
        new HiddenStructure(world).findClosedRoots();
        JsonNode answer = world.call(READER, form, null, argument);
        if (answer.has("frames")) {
            Object forFrames = argument instanceof Element ? null : argument;
            ObjectNode framed = Json.object();
            for (JsonNode id : answer.path("frames")) {
                dom.inFrame(world.element(id.asInt()), inner -> read(inner, form, forFrames))
                        .ifPresent(value -> framed.set(id.asText(), value));
            }
            answer = world.call(READER, form, framed, argument);
        }
        return answer.path("value");
    }
}
