package dev.porthole.agent.page.read;

import static java.util.Objects.requireNonNull;

import dev.porthole.agent.page.dom.Bundle;
import dev.porthole.agent.page.dom.Dom;
import dev.porthole.agent.page.dom.Element;
import dev.porthole.agent.page.dom.HiddenStructure;
import dev.porthole.agent.page.dom.Locator;
import dev.porthole.agent.page.dom.World;
import dev.porthole.agent.support.schema.Doc;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a page says, in the forms that a caller can ask for. */
public record Reader(Dom dom) {
    private static final Bundle<ReaderScript> READER = new Bundle<>("reader", ReaderScript.class);

    /** Each function takes what the same reading gave in the document's frames, by their ids, once that is known. */
    interface ReaderScript {
        Reading<String> markdown(@Nullable Map<Integer, String> framed, @Nullable Element root);

        Reading<String> html(@Nullable Map<Integer, String> framed, @Nullable Element root);

        Reading<String> text(@Nullable Map<Integer, String> framed, @Nullable Element root);

        Reading<List<BrowserTable>> tables(@Nullable Map<Integer, List<BrowserTable>> framed, @Nullable Element root);

        Reading<List<BrowserLink>> links(@Nullable Map<Integer, List<BrowserLink>> framed);

        Reading<List<String>> addresses(@Nullable Map<Integer, List<String>> framed);

        Reading<List<Match>> matches(@Nullable Map<Integer, List<Match>> framed, List<String> selectors);
    }

    /** @param value null until the frames have been read */
    record Reading<T>(@Nullable T value, List<Element> frames) {}

    record Match(int selector, String text) {}

    private interface Form<T> {
        Reading<T> read(ReaderScript script, @Nullable Map<Integer, T> framed, @Nullable Element root);
    }

    public record BrowserLink(
            @Doc("An absolute URL.") String href,
            @Doc("What the link says, or else its label.") String text) {}

    public record BrowserTable(
            @Nullable String caption,

            @Doc("One for each column, or none. Headings in several rows are joined by a slash.")
            List<String> headers,

            List<List<String>> rows) {}

    public List<BrowserTable> tables(@Nullable Locator part) {
        return of(part, ReaderScript::tables);
    }

    public String markdown(@Nullable Locator part) {
        return of(part, ReaderScript::markdown);
    }

    public String html(@Nullable Locator part) {
        return of(part, ReaderScript::html);
    }

    public String text() {
        return of(null, ReaderScript::text);
    }

    public List<BrowserLink> links() {
        return of(null, (script, framed, _) -> script.links(framed));
    }

    /** Where the page's links lead, each place once. */
    public List<String> addresses() {
        List<String> all = of(null, (script, framed, _) -> script.addresses(framed));
        return all.stream().distinct().toList();
    }

    /** For each name, the text of all that its selector matches. */
    public Map<String, List<String>> scrape(Map<String, String> selectors) {
        List<String> names = List.copyOf(selectors.keySet());
        Map<String, List<String>> data = new LinkedHashMap<>();
        names.forEach(name -> data.put(name, new ArrayList<>()));
        List<Match> matches = of(null, (script, framed, _) -> script.matches(framed, List.copyOf(selectors.values())));
        matches.forEach(
                match -> requireNonNull(data.get(names.get(match.selector))).add(match.text));
        return data;
    }

    private <T> T of(@Nullable Locator part, Form<T> form) {
        return part == null
                ? dom.onCurrentPage(() -> read(dom.main(), form, null))
                : dom.on(part, (element, attempt) -> read(element.world(), form, element));
    }

    private <T> T read(World world, Form<T> form, @Nullable Element root) {
        new HiddenStructure(world).findClosedRoots();
        Reading<T> first = form.read(world.inPage(READER), null, root);
        if (first.value != null) {
            return first.value;
        }
        Map<Integer, T> framed = new HashMap<>();
        first.frames.forEach(frame ->
                dom.inFrame(frame, inner -> read(inner, form, null)).ifPresent(value -> framed.put(frame.id(), value)));
        return requireNonNull(form.read(world.inPage(READER), framed, root).value);
    }
}
