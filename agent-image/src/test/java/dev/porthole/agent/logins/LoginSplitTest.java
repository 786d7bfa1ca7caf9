package dev.porthole.agent.logins;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.logins.StorageState.Item;
import dev.porthole.agent.logins.StorageState.Origin;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.protocol.Assignment;
import dev.porthole.protocol.LoginsPart;
import dev.porthole.protocol.LoginsSection;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoginSplitTest {
    private static List<Item> items(Random random) {
        return IntStream.range(0, random.nextInt(10))
                .mapToObj(n -> new Item("key" + n, "x".repeat(1 << random.nextInt(19))))
                .toList();
    }

    private static SavedLogins saved(List<Origin> origins, List<SavedLogins.TabStorage> tabs) {
        return new SavedLogins(
                Instant.EPOCH,
                LoginOwner.NOBODY,
                List.of(),
                new SavedLogins.Sites(origins, List.of(), Map.of()),
                tabs,
                List.of());
    }

    private static SavedLogins stored(SavedLogins saved) throws Exception {
        return saved == null ? null : SavedLogins.read(StoredFormat.gunzip(StoredFormat.gzip(saved.toJson())));
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10})
    void theTwoHalvesGiveTheWholeAndTheFirstIsSmall(long seed) throws Exception {
        Random random = new Random(seed);
        JsonNode database = Json.parse("{\"name\": \"db\", \"version\": 1, \"stores\": [{\"name\": \"%s\"}]}"
                .formatted("x".repeat(1 << random.nextInt(20)))
                .getBytes(UTF_8));
        SavedLogins whole = saved(
                List.of(
                        new Origin("https://b.test", items(random), List.of(database)),
                        new Origin("https://a.test", items(random), null),
                        new Origin("https://a.test/^0https://b.test", items(random), null)),
                List.of(
                        new SavedLogins.TabStorage("2", "https://a.test", "https://a.test", true, items(random)),
                        new SavedLogins.TabStorage("1", "https://a.test", "https://a.test", false, items(random))));

        LoginSplit split = LoginSplit.of(whole);

        assertThat(new LoginSplit(stored(split.small()), stored(split.bulk())).joined(_ -> true))
                .isEqualTo(whole);
        assertThat(Json.write(split.small().toJson()).length).isLessThan(LoginSplit.SMALL_CHARS + 2_000);
    }

    @Test
    void anEarlierBulkGivesOnlyTheOriginsThatHaveNotChangedSince() throws Exception {
        Item token = new Item("token", "x".repeat(LoginSplit.SMALL_CHARS));
        Item cache = new Item("cache", "y".repeat(LoginSplit.SMALL_CHARS));
        Item name = new Item("name", "ada");
        Origin unchanged = new Origin("https://b.test", List.of(cache), null);
        SavedTabs noTabs = new SavedTabs(null, List.of());
        OperatorCopies copies = new OperatorCopies();

        copies.make(
                saved(List.of(new Origin("https://a.test", List.of(cache, name, token), null), unchanged), List.of()),
                noTabs);
        copies.receive(new LoginsPart(
                "pod",
                LoginsSection.BULK,
                0,
                copies.part(LoginsSection.BULK, 0).orElseThrow().bytes()));
        copies.make(
                saved(List.of(new Origin("https://a.test", List.of(cache, name), null), unchanged), List.of()), noTabs);
        byte[] signedOut = copies.part(LoginsSection.LOGINS, 0).orElseThrow().bytes();

        assertThat(copies.takeLogins(new Assignment.Logins(signedOut, Map.of(LoginsSection.BULK, 1))))
                .contains(new OperatorCopies.Received(
                        saved(List.of(new Origin("https://a.test", List.of(name), null), unchanged), List.of()), true));
    }
}
