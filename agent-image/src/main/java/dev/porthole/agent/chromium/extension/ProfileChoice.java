package dev.porthole.agent.chromium.extension;

import static java.util.Objects.requireNonNull;

import dev.porthole.agent.support.schema.LongText;
import dev.porthole.common.ProblemKind;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Which paired profile a request means. It never guesses, since each is signed in as somebody. */
final class ProfileChoice {
    static final String NONE_PAIRED =
            "No Chrome profile is paired. Load the Porthole extension, and enter the code that serve --extension has printed.";

    private ProfileChoice() {}

    static Pairing among(List<Pairing> paired, @Nullable String asked) {
        if (paired.isEmpty()) {
            throw ProblemKind.NOT_ACTIVE.because(NONE_PAIRED);
        }
        List<Pairing> meant = asked == null ? paired : having(paired, Pairing::name, asked);
        if (meant.isEmpty()) {
            meant = having(paired, Pairing::email, requireNonNull(asked));
        }
        if (meant.isEmpty()) {
            throw ProblemKind.NOT_FOUND.because("There is no profile '" + LongText.shortened(requireNonNull(asked), 100)
                    + "'. The profiles are: " + listed(paired) + ".");
        }
        if (meant.size() > 1) {
            throw ProblemKind.INVALID_REQUEST.because(
                    (asked == null ? "Several profiles are paired" : "Several profiles have that address")
                            + ". Give one's name as 'profile': " + listed(meant) + ".");
        }
        return meant.getFirst();
    }

    private static List<Pairing> having(List<Pairing> paired, Function<Pairing, String> field, String asked) {
        return paired.stream()
                .filter(it -> !asked.isBlank() && field.apply(it).equalsIgnoreCase(asked.strip()))
                .toList();
    }

    private static String listed(List<Pairing> pairings) {
        return pairings.stream().map(Pairing::label).collect(Collectors.joining(", "));
    }
}
