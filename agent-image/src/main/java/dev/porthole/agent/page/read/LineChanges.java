package dev.porthole.agent.page.read;

import dev.porthole.agent.support.schema.LongText;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The lines that one snapshot has and another lacks. The time grows as n log n, however much has changed. */
final class LineChanges {
    private static final String CAME = "+ ";
    private static final String WENT = "- ";
    private static final Pattern BULLET = Pattern.compile("^ *- ");
    private static final Pattern BARE_ROLE = Pattern.compile("[a-z]+");

    private static final Pattern FIELD = Pattern.compile(
            "(textbox|searchbox|spinbutton|combobox) (\"(?:[^\"\\\\]|\\\\.)*+\" )?(\\[[^]]*] )*\\[ref=e\\d+]");

    private record Anchor(int before, int after, @Nullable Anchor previous) {}

    private LineChanges() {}

    /** In the page's order. A line that has changed or moved has gone and come, but a field's new value needs no old one. */
    static List<String> between(String earlier, String later) {
        List<String> before = linesOf(earlier);
        List<String> after = linesOf(later);
        List<String> changes = new ArrayList<>();
        int b = 0;
        int a = 0;
        for (Anchor anchor : anchors(before, after)) {
            compare(before.subList(b, anchor.before), after.subList(a, anchor.after), changes);
            b = anchor.before + 1;
            a = anchor.after + 1;
        }
        compare(before.subList(b, before.size()), after.subList(a, after.size()), changes);
        Set<String> fields = changes.stream()
                .filter(line -> line.startsWith(CAME))
                .flatMap(line -> fieldIn(line).stream())
                .collect(Collectors.toSet());
        changes.removeIf(line ->
                line.startsWith(WENT) && fieldIn(line).filter(fields::contains).isPresent());
        return changes;
    }

    /** A field's line without its mark and its value. */
    private static Optional<String> fieldIn(String change) {
        Matcher field = FIELD.matcher(change).region(CAME.length(), change.length());
        return field.lookingAt() ? Optional.of(field.group()) : Optional.empty();
    }

    /** What came can be acted on, so what went gives way first. */
    static String cut(List<String> lines, int maxChars) {
        if (lines.stream().mapToInt(line -> line.length() + 1).sum() <= maxChars + 1) {
            return String.join("\n", lines);
        }
        String notice =
                "[Cut at " + maxChars + " characters: %d more lines. Take a snapshot, with a query, for the rest.]";
        int room = maxChars - notice.length() - 10;
        List<String> shortened = lines.stream()
                .map(line -> LongText.shortened(line, maxChars / 8))
                .toList();
        boolean hasCome = lines.stream().anyMatch(line -> line.startsWith(CAME));
        BitSet kept = new BitSet();
        for (boolean came : List.of(true, false)) {
            for (int i = 0; i < lines.size(); i++) {
                if ((!hasCome || lines.get(i).startsWith(CAME)) == came) {
                    if (shortened.get(i).length() >= room) {
                        break;
                    }
                    room -= shortened.get(i).length() + 1;
                    kept.set(i);
                }
            }
        }
        return kept.stream().mapToObj(i -> shortened.get(i) + "\n").collect(Collectors.joining())
                + notice.replace("%d", String.valueOf(lines.size() - kept.cardinality()));
    }

    private static List<String> linesOf(String snapshot) {
        return snapshot.lines()
                .map(line -> BULLET.matcher(line).replaceFirst(""))
                .toList();
    }

    /** Of the lines that each side has once, the longest run that has kept its order. */
    private static List<Anchor> anchors(List<String> before, List<String> after) {
        Map<String, Integer> inBefore = placesOfUnique(before);
        Map<String, Integer> inAfter = placesOfUnique(after);
        TreeMap<Integer, Anchor> runs = new TreeMap<>();
        for (int a = 0; a < after.size(); a++) {
            int b = inBefore.getOrDefault(after.get(a), -1);
            if (b >= 0 && inAfter.getOrDefault(after.get(a), -1) == a) {
                Map.Entry<Integer, Anchor> shorter = runs.lowerEntry(b);
                Optional.ofNullable(runs.higherKey(b)).ifPresent(runs::remove);
                runs.put(b, new Anchor(b, a, shorter == null ? null : shorter.getValue()));
            }
        }
        List<Anchor> run = new ArrayList<>();
        for (Anchor at = runs.isEmpty() ? null : runs.lastEntry().getValue(); at != null; at = at.previous) {
            run.add(at);
        }
        return run.reversed();
    }

    private static Map<String, Integer> placesOfUnique(List<String> lines) {
        Map<String, Integer> places = new HashMap<>();
        for (int i = 0; i < lines.size(); i++) {
            places.merge(lines.get(i), i, (first, again) -> -1);
        }
        return places;
    }

    private static void compare(List<String> before, List<String> after, List<String> changes) {
        addSurplus(WENT, before, after, changes);
        addSurplus(CAME, after, before, changes);
    }

    private static void addSurplus(String mark, List<String> lines, List<String> others, List<String> changes) {
        Map<String, Integer> unmatched = new HashMap<>();
        others.forEach(line -> unmatched.merge(line, 1, Integer::sum));
        for (String line : lines) {
            // A row that comes shows where its cells begin. That one went says nothing.
            boolean telling = mark.equals(CAME) || !BARE_ROLE.matcher(line).matches();
            if (unmatched.merge(line, -1, Integer::sum) < 0 && telling) {
                changes.add(mark + line);
            }
        }
    }
}
