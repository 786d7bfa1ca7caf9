package dev.porthole.agent.security.mask;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The values of the latest fields. A page can make input of its own, so at the limit the site with the most fields loses
 * its oldest, and no site pushes out another's.
 */
final class RecentSecrets {
    static final int MAX_FIELDS = 100;
    private static final int MAX_PER_FIELD = 10;

    private final Map<String, LinkedHashMap<String, SecretValues>> bySite = new HashMap<>();

    synchronized void typed(TypedSecret typed) {
        LinkedHashMap<String, SecretValues> fields =
                bySite.computeIfAbsent(typed.site(), site -> new LinkedHashMap<>());
        SecretValues values = fields.getOrDefault(typed.field(), new SecretValues(MAX_PER_FIELD));
        fields.putLast(typed.field(), values);
        values.typed(typed.field(), typed.field(), typed.value(), typed.settled(), typed.at());
        if (bySite.values().stream().mapToInt(Map::size).sum() > MAX_FIELDS) {
            Comparator<LinkedHashMap<String, SecretValues>> fullest = Comparator.comparingInt(Map::size);
            bySite.values().stream()
                    .max(fullest.thenComparing(site -> !site.containsKey(typed.field())))
                    .orElseThrow()
                    .pollFirstEntry();
            bySite.values().removeIf(Map::isEmpty);
        }
    }

    /** Whether this only repeats what the field is known to hold. */
    synchronized boolean knows(TypedSecret typed) {
        SecretValues values =
                bySite.getOrDefault(typed.site(), new LinkedHashMap<>()).get(typed.field());
        return values != null && values.holds(typed.field(), typed.value());
    }

    synchronized List<SecretValue> all() {
        return bySite.values().stream()
                .flatMap(fields -> fields.values().stream())
                .flatMap(values -> values.all().stream())
                .toList();
    }
}
