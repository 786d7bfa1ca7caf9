package dev.porthole.agent.page.input;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.page.dom.Element;
import dev.porthole.agent.page.dom.Locator;
import dev.porthole.common.ProblemKind;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Options of a native select, or of a list that the page draws itself. */
public record Selecting(Action action) {
    private record Chosen(Element control, @Nullable List<Integer> indexes) {}

    /** Gives the values that are selected afterwards, or null where the page does not say. */
    public @Nullable List<String> select(Locator locator, List<String> values) {
        Chosen chosen = action.dom()
                .on(
                        locator,
                        (element, attempt) -> element.related("selectOf")
                                .map(select -> {
                                    if (select.related("listOf").isPresent()) {
                                        select.call("requireEnabled");
                                        return new Chosen(select, null);
                                    }
                                    List<Integer> indexes = select.call("indexesOf", values)
                                            .valueStream()
                                            .map(JsonNode::asInt)
                                            .toList();
                                    chooseIndexes(select, indexes, attempt);
                                    return new Chosen(select, indexes);
                                })
                                .orElseGet(() -> new Chosen(element, null)));
        if (chosen.indexes == null) {
            if (values.isEmpty()) {
                throw ProblemKind.INVALID_REQUEST.because(
                        "Field 'value' is empty, and this list can only be added to. Click a choice to remove it.");
            }
            return chosen.control
                            .related("selectOf")
                            .filter(chosen.control::equals)
                            .isPresent()
                    ? chooseThroughStandIn(chosen.control, values)
                    : chooseFromList(chosen.control, values);
        }
        chosen.control.world().awaitFrames(1);
        JsonNode now = chosen.control.call("chosen");
        Set<Integer> indexes =
                now.valueStream().map(option -> option.path("index").asInt()).collect(Collectors.toSet());
        // A menu of commands, whose first option is its title, goes back to that option by design.
        if (!indexes.equals(Set.copyOf(chosen.indexes))
                && !now.path(0).path("value").asText("?").isEmpty()) {
            throw chosen.control.cannot("was set, and the page changed it back");
        }
        return now.valueStream().map(option -> option.path("value").asText()).toList();
    }

    void chooseIndexes(Element select, List<Integer> indexes, int attempt) {
        Aim.at(select, attempt, true);
        action.finishing(select.world());
        select.call("choose", indexes);
    }

    private @Nullable List<String> chooseFromList(Element named, List<String> values) {
        DrawnList list = DrawnList.of(action, named);
        values.forEach(value -> DrawnList.of(action, named).choose(value));
        JsonNode selected = list.list().call("selectedIn", values);
        return selected.isNull()
                ? null
                : selected.valueStream().map(JsonNode::asText).toList();
    }

    private List<String> chooseThroughStandIn(Element select, List<String> values) {
        DrawnList list = DrawnList.of(action, select);
        action.finishing(select.world());
        for (String value : values) {
            if (!select.call("hasChosen", value).asBoolean()) {
                action.begin(select.world());
                list.choose(select.call("labelFor", value).asText());
                action.dom().patiently(attempt -> {
                    if (!select.call("hasChosen", value).asBoolean()) {
                        throw select.cannot("did not take the option that was clicked in its list");
                    }
                    return select;
                });
            }
        }
        return select.call("chosen")
                .valueStream()
                .map(option -> option.path("value").asText())
                .toList();
    }
}
