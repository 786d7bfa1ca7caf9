package dev.porthole.agent.logins;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.logins.StorageState.Item;
import dev.porthole.agent.logins.StorageState.Origin;
import dev.porthole.agent.schema.Json;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SplitTest {
    private static List<Item> items(Random random) {
        return IntStream.range(0, random.nextInt(10))
                .mapToObj(n -> new Item("key" + n, "x".repeat(1 << random.nextInt(19))))
                .toList();
    }

    private static Saved saved(List<Origin> origins, List<Saved.TabStorage> tabs) {
        return new Saved(Instant.EPOCH, Owner.NOBODY, List.of(), new Saved.Sites(origins, List.of(), Map.of()), tabs);
    }

    private static Saved stored(Saved saved) throws Exception {
        return saved == null ? null : Saved.read(Stored.gunzip(Stored.gzip(saved.toJson())));
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10})
    void theTwoHalvesGiveTheWholeAndTheFirstIsSmall(long seed) throws Exception {
        Random random = new Random(seed);
        JsonNode database = Json.parse("{\"name\": \"db\", \"version\": 1, \"stores\": [{\"name\": \"%s\"}]}"
                .formatted("x".repeat(1 << random.nextInt(20)))
                .getBytes(UTF_8));
        Saved whole = saved(
                List.of(
                        new Origin("https://b.test", items(random), List.of(database)),
                        new Origin("https://a.test", items(random), null),
                        new Origin("https://a.test/^0https://b.test", items(random), null)),
                List.of(
                        new Saved.TabStorage("2", "https://a.test", "https://a.test", true, items(random)),
                        new Saved.TabStorage("1", "https://a.test", "https://a.test", false, items(random))));

        Split split = Split.of(whole);

        assertThat(new Split(stored(split.small()), stored(split.bulk())).joined())
                .isEqualTo(whole);
        assertThat(Json.write(split.small().toJson()).length).isLessThan(Split.SMALL_CHARS + 2_000);
    }

    @Test
    void anEarlierBulkUndoesNoLogoutAndNoNewerItem() {
        Item large = new Item("token", "x".repeat(Split.SMALL_CHARS));
        Saved before = saved(
                List.of(
                        new Origin("https://a.test", List.of(large), null),
                        new Origin("https://b.test", List.of(large), null)),
                List.of());
        Saved after = saved(List.of(new Origin("https://a.test", List.of(new Item("token", "new")), null)), List.of());

        assertThat(new Split(after, Split.of(before).bulk()).joined()).isEqualTo(after);
    }
}
