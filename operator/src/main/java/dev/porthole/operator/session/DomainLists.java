package dev.porthole.operator.session;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Lists of allowed domains, in which {@code example.com} is that host alone and {@code *.example.com} all below it. */
final class DomainLists {
    /** An empty list allows all. This one allows nothing, since the name is reserved never to exist. */
    private static final List<String> NOTHING = List.of("nothing.invalid");

    private DomainLists() {}

    /** The list that allows a host only if both of these do. */
    static List<String> allowedByBoth(List<String> one, List<String> other) {
        if (one.isEmpty() || other.isEmpty()) {
            return one.isEmpty() ? other : one;
        }
        List<String> both = Stream.concat(coveredBy(one, other), coveredBy(other, one))
                .distinct()
                .toList();
        return both.isEmpty() ? NOTHING : both;
    }

    private static Stream<String> coveredBy(List<String> wide, List<String> narrow) {
        List<String> covers =
                wide.stream().map(it -> it.toLowerCase(Locale.ROOT)).toList();
        return narrow.stream()
                .map(it -> it.toLowerCase(Locale.ROOT))
                .filter(entry -> covers.stream()
                        .anyMatch(it -> it.startsWith("*") ? entry.endsWith(it.substring(1)) : entry.equals(it)));
    }
}
