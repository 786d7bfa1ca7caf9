package dev.porthole.agent.page.input;

import dev.porthole.agent.page.dom.Element;
import dev.porthole.agent.page.dom.ElementScript.ChoicePlan;
import dev.porthole.agent.page.dom.ElementScript.Option;
import dev.porthole.agent.page.dom.Locator;
import dev.porthole.common.ProblemKind;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Options of a native select, or of a list that the page draws itself. */
public record Selecting(Action action) {

    /** Gives the values that are selected afterwards, or null where the page does not say. */
    public @Nullable List<String> select(Locator locator, List<String> values) {
        Map.Entry<Element, ChoicePlan> found = action.dom().on(locator, (element, attempt) -> {
            ChoicePlan plan = element.inPage().prepareChoice(values);
            if (plan instanceof ChoicePlan.Native(Element select, List<Integer> indexes)) {
                chooseIndexes(select, indexes, attempt);
            }
            return Map.entry(element, plan);
        });
        return switch (found.getValue()) {
            case ChoicePlan.Native(Element select, List<Integer> indexes) -> confirmed(select, indexes);
            case ChoicePlan.Drawn _
            when values.isEmpty() ->
                throw ProblemKind.INVALID_REQUEST.because(
                        "Field 'value' is empty, and this list can only be added to. Click a choice to remove it.");
            case ChoicePlan.Drawn(Element hidden) ->
                hidden == null ? chooseFromList(found.getKey(), values) : chooseThroughStandIn(hidden, values);
        };
    }

    private static List<String> confirmed(Element select, List<Integer> indexes) {
        List<Option> now = select.afterFrames(1).chosen();
        // A menu of commands, whose first option is its title, goes back to that option by design.
        boolean backAtTitle = !now.isEmpty() && now.getFirst().value().isEmpty();
        if (!backAtTitle
                && !now.stream().map(Option::index).collect(Collectors.toSet()).equals(Set.copyOf(indexes))) {
            throw select.cannot("was set, and the page changed it back");
        }
        return now.stream().map(Option::value).toList();
    }

    void chooseIndexes(Element select, List<Integer> indexes, int attempt) {
        Aim.at(select, attempt, true);
        action.finishing(select.world());
        select.inPage().choose(indexes);
    }

    private @Nullable List<String> chooseFromList(Element named, List<String> values) {
        DrawnList list = DrawnList.of(action, named);
        values.forEach(value -> DrawnList.of(action, named).choose(value));
        return list.list().inPage().selectedIn(values);
    }

    private List<String> chooseThroughStandIn(Element select, List<String> values) {
        DrawnList list = DrawnList.of(action, select);
        action.finishing(select.world());
        for (String value : values) {
            if (!select.inPage().hasChosen(value)) {
                action.begin(select.world());
                list.choose(select.inPage().labelFor(value));
                action.dom().patiently(attempt -> {
                    if (!select.inPage().hasChosen(value)) {
                        throw select.cannot("did not take the option that was clicked in its list");
                    }
                    return select;
                });
            }
        }
        return select.inPage().chosen().stream().map(Option::value).toList();
    }
}
