package dev.porthole.agent.page.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class LineChangesTest {
    @Provide
    Arbitrary<List<String>> pages() {
        return Arbitraries.integers()
                .between(0, 25)
                .map(n -> "text: " + n)
                .list()
                .ofMaxSize(30);
    }

    private static String snapshot(List<String> lines) {
        return lines.stream().map(line -> "- " + line).collect(Collectors.joining("\n"));
    }

    @Property(seed = "1", tries = 500)
    void theChangesTurnTheEarlierLinesIntoTheLater(
            @ForAll("pages") List<String> before, @ForAll("pages") List<String> after) {
        List<String> lines = new ArrayList<>(before);
        List<String> changes = LineChanges.between(snapshot(before), snapshot(after));
        changes.stream()
                .filter(change -> change.startsWith("- "))
                .forEach(change -> assertThat(lines.remove(change.substring(2))).isTrue());
        changes.stream().filter(change -> change.startsWith("+ ")).forEach(change -> lines.add(change.substring(2)));
        assertThat(lines).containsExactlyInAnyOrderElementsOf(after);
    }

    @Property(seed = "2", tries = 200)
    void aPageThatIsOnlyIndentedAnewHasNotChanged(@ForAll("pages") List<String> lines) {
        assertThat(LineChanges.between(snapshot(lines), snapshot(lines).replace("- ", "  - ")))
                .isEmpty();
    }

    @Example
    void aLineThatMovedHasGoneAndCome() {
        assertThat(LineChanges.between("- text: A\n- text: B\n- text: C", "- text: B\n- text: C\n- text: A"))
                .containsExactly("- text: A", "+ text: A");
    }

    @Property(seed = "3", tries = 200)
    void aCutKeepsToItsLimitAndKeepsWhatCameFirst(
            @ForAll @IntRange(max = 300) int went, @ForAll @IntRange(min = 1, max = 3_000) int width) {
        List<String> lines = Stream.concat(
                        IntStream.range(0, went).mapToObj(n -> "- " + "word ".repeat(width)), Stream.of("+ button"))
                .toList();
        String cut = LineChanges.cut(lines, 4_000);
        assertThat(cut).hasSizeLessThanOrEqualTo(4_000).contains("+ button");
        assertThat(cut.contains("[Cut at 4000")).isEqualTo(!cut.equals(String.join("\n", lines)));
    }
}
