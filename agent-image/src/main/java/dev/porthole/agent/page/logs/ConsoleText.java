package dev.porthole.agent.page.logs;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The arguments of a console call as one text, made without asking the page anything. */
final class ConsoleText {
    private static final Pattern PLACEHOLDER = Pattern.compile("%[sdifoOc%]");

    private ConsoleText() {}

    static String of(JsonNode arguments) {
        Deque<JsonNode> rest = arguments.valueStream().collect(Collectors.toCollection(ArrayDeque::new));
        List<String> parts = new ArrayList<>();
        if (rest.size() > 1 && rest.getFirst().path("type").asText().equals("string")) {
            parts.add(PLACEHOLDER
                    .matcher(describe(rest.removeFirst()))
                    .replaceAll(found -> Matcher.quoteReplacement(fill(found.group(), rest))));
        }
        rest.forEach(argument -> parts.add(describe(argument)));
        return String.join(" ", parts);
    }

    static String describe(JsonNode value) {
        if (value.has("value")) {
            return value.path("value").asText();
        }
        String description = value.path("description").asText(value.path("type").asText());
        String subtype = value.path("subtype").asText();
        JsonNode preview = value.path("preview");
        boolean list = subtype.equals("array");
        if (preview.isMissingNode() || !(list || subtype.isEmpty())) {
            return description;
        }
        String members = preview.path("properties")
                        .valueStream()
                        .map(member -> (list ? "" : member.path("name").asText() + ": ") + member(member))
                        .collect(Collectors.joining(", "))
                + (preview.path("overflow").asBoolean() ? ", …" : "");
        return list
                ? "[" + members + "]"
                : (description.equals("Object") ? "" : description + " ") + "{" + members + "}";
    }

    private static String member(JsonNode member) {
        String type = member.path("type").asText();
        String text = member.path("value").asText();
        return type.equals("string") ? member.path("value").toString() : text.isEmpty() ? type : text;
    }

    private static String fill(String placeholder, Deque<JsonNode> rest) {
        if (placeholder.equals("%%")) {
            return "%";
        }
        JsonNode argument = rest.pollFirst();
        return argument == null ? placeholder : placeholder.equals("%c") ? "" : describe(argument);
    }
}
