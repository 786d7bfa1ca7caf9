package dev.porthole.agent.logins;

import static org.assertj.core.api.Assertions.assertThat;

import dev.porthole.agent.logins.StorageState.Item;
import dev.porthole.agent.logins.StorageState.Origin;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OriginLedgerTest {
    private final OriginLedger ledger = new OriginLedger(10);

    private void read(String origin, String content, int bytes) {
        ledger.remember(new OriginLedger.Measured(new Origin(origin, List.of(new Item("key", content)), null), bytes));
    }

    private List<String> kept() {
        return ledger.snapshot().origins().stream().map(Origin::origin).toList();
    }

    @BeforeEach
    void aIsLeftOut() {
        Stream.of("a", "b", "c").forEach(origin -> read(origin, "first", 4));
    }

    @Test
    void readingAnOriginAgainIsNoUseOfItButAChangeOrAVisitIs() {
        read("a", "first", 4);
        assertThat(kept()).containsExactly("c", "b");

        read("a", "other", 4);
        assertThat(kept()).containsExactly("a", "c");

        assertThat(ledger.used("b")).isTrue();
        read("b", "first", 4);
        assertThat(kept()).containsExactly("b", "a");
        assertThat(ledger.leftOut()).containsExactly("c");
    }

    @Test
    void anOriginComesBackWhenThereIsRoom() {
        assertThat(ledger.fitting()).isEmpty();
        ledger.forget("c");
        assertThat(ledger.fitting()).containsExactly("a");

        read("a", "first", 4);
        assertThat(ledger.leftOut()).isEmpty();
    }

    @Test
    void oneThatIsTooLargeByItselfPushesNoOtherOut() {
        read("huge", "first", 11);

        assertThat(kept()).containsExactly("c", "b");
        assertThat(ledger.used("huge")).isFalse();
    }
}
