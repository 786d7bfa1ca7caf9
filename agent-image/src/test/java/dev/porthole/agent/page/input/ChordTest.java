package dev.porthole.agent.page.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.Size;

class ChordTest {
    @Provide
    Arbitrary<String> names() {
        return Arbitraries.of("Enter", "Tab", "Escape", "ArrowDown", "F12", "Backspace", "PageUp");
    }

    @Provide
    Arbitrary<String> jumbles() {
        return Arbitraries.of("+", "Control", "shift", "a", "Enter", " ", "", "\n", "\uD83D", "😀", "İ", "F25")
                .list()
                .ofMaxSize(5)
                .map(parts -> String.join("", parts));
    }

    private static String spelled(List<Modifier> modifiers, String key) {
        return modifiers.stream().map(it -> it.key().value() + "+").collect(Collectors.joining()) + key;
    }

    @Property(seed = "1", tries = 200)
    void aNamedKeyIsReadInAnyCaseAfterAnyModifiers(
            @ForAll @Size(max = 5) List<Modifier> modifiers, @ForAll("names") String name) {
        Chord chord = Chord.parse(spelled(modifiers, name));
        assertThat(chord.key().value()).isEqualTo(name);
        assertThat(chord.modifiers()).doesNotHaveDuplicates().hasSameElementsAs(modifiers);
        assertThat(Chord.parse(spelled(modifiers, name).toUpperCase(Locale.ROOT)))
                .isEqualTo(chord);
    }

    @Property(seed = "2", tries = 300)
    void aCharacterTypesItselfAndKeepsItsKeyUnderModifiers(
            @ForAll @Size(max = 3) List<Modifier> modifiers, @ForAll @CharRange(from = ' ', to = '~') char character) {
        Key alone = Chord.parse(String.valueOf(character)).key();
        assertThat(alone.text()).isEqualTo(String.valueOf(character));
        assertThat(Chord.parse(spelled(modifiers, alone.text())).key().code()).isEqualTo(alone.code());
    }

    @Property(seed = "3", tries = 1_000)
    void anyTextIsAKeyOrAnInvalidRequest(@ForAll("jumbles") String text) {
        try {
            assertThat(Chord.parse(text).key().value()).isNotEmpty();
        } catch (Problem problem) {
            assertThat(problem.kind()).isEqualTo(ProblemKind.INVALID_REQUEST);
            assertThat(problem.detail()).startsWith("Field 'key'");
        }
    }
}
