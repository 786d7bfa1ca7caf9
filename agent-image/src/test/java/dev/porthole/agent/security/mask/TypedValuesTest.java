package dev.porthole.agent.security.mask;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class TypedValuesTest {
    private final TypedValues values = new TypedValues();

    private static TypedSecret typed(String site, String value) {
        return new TypedSecret(site, "field of " + value, value, true, Instant.EPOCH);
    }

    private static void flood(String site, Consumer<TypedSecret> typist) {
        for (int i = 0; i < 3_000; i++) {
            typist.accept(typed(site, "noise-" + i));
        }
    }

    @Test
    void aModelsFloodTakesNobodyElsesRoom() {
        values.inHandoff("h", typed("bank", "of-a-person"));
        values.byAnyone(typed("bank", "of-a-script"));

        flood("bank", values::byModel);

        assertThat(values.mask().apply("of-a-person of-a-script noise-2999").replace(Mask.TEXT, "#"))
                .isEqualTo("# # #");
        assertThat(values.hasRoomForHandoff()).isTrue();
    }

    @Test
    void aSitesFloodPushesOutOnlyItsOwn() {
        values.byAnyone(typed("bank", "of-a-script"));

        flood("other", values::byAnyone);

        assertThat(values.mask().apply("of-a-script")).isEqualTo(Mask.TEXT);
    }

    @Test
    void whatAModelTypedStaysItsOwnWhenTheFieldTellsOfItAgain() {
        values.byModel(typed("bank", "handoff"));
        values.byAnyone(typed("bank", "handoff"));

        assertThat(values.mask().apply("handoff")).isEqualTo(Mask.TEXT);
        assertThat(values.mask().hidesFromModels()).isFalse();
        assertThat(values.maskOfHandoffs().apply("handoff")).isEqualTo("handoff");
    }
}
