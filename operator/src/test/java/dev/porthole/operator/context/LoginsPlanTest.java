package dev.porthole.operator.context;

import static dev.porthole.operator.context.ContextPlanTest.context;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.porthole.operator.Gzip;
import dev.porthole.operator.api.Reason;
import dev.porthole.operator.kube.Change;
import dev.porthole.operator.kube.Conditions;
import dev.porthole.operator.kube.Labels;
import dev.porthole.operator.kube.LoginSecret;
import dev.porthole.operator.kube.Verdict;
import dev.porthole.protocol.LoginsSection;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class LoginsPlanTest {
    private static final byte[] SAVED = Gzip.of("{\"bulk\": {}, \"version\": 1}");
    private static final Instant NOW = Instant.parse("2026-01-01T00:00:00Z");

    @Test
    void theConditionFollowsTheSecretAndAFailedSaveKeepsTheLastCopy() {
        Secret empty = made("Retain");
        Secret saved = with(empty, SAVED, null, NOW);
        Secret failed = with(saved, null, "too large", NOW.plusSeconds(10));

        assertThat(reason(empty)).isEqualTo("NothingSaved");
        assertThat(reason(saved)).isEqualTo("Saved");
        assertThat(reason(failed)).isEqualTo("SaveFailed");
        assertThat(plan("Retain", failed).savedAt()).contains(NOW.toString());
        assertThat(with(failed, SAVED, null, NOW.plusSeconds(20))).isEqualTo(saved);
    }

    @Test
    void aFileThatSomebodyPutThereIsNamedWhateverItsKeyAndPacking() {
        String state = "{\"cookies\": [], \"origins\": [{\"indexedDB\": [{\"version\": 1}]}]}";
        Secret beside = with(made("Retain"), SAVED, null, NOW);
        beside.getData().put("state.json", "e30=");

        assertThat(List.of(
                        with(made("Retain"), state.getBytes(UTF_8), null, NOW),
                        with(made("Retain"), Gzip.of(state), null, NOW),
                        with(made("Retain"), Gzip.of("[{\"version\": 1}]"), null, NOW),
                        beside))
                .map(LoginsPlanTest::reason)
                .containsOnly("NotLoginState");
        assertThat(LoginSecret.foreignContent(beside).orElseThrow()).contains("state.json", "acme-context");
    }

    @Test
    void aRetainedSecretIsAdoptedWithoutTouchingItsData() {
        assertThat(plan("Retain", made("Retain")).changes()).isEmpty();
        assertThat(plan("Delete", made("Retain")).changes())
                .map(Change::toString)
                .containsExactly("patch Secret acme-context");
    }

    @Test
    void neitherAStrangersSecretNorOneThatGoesWithItsContextIsAdopted() {
        Secret strangers = made("Retain");
        strangers.getMetadata().getLabels().remove(Labels.CONTEXT);

        assertThat(plan("Delete", strangers).changes()).isEmpty();
        assertThat(plan("Delete", strangers).obstacle().map(Verdict::reason)).contains(Reason.NAME_TAKEN);
        assertThat(plan("Retain", made("Delete")).obstacle().map(Verdict::reason))
                .contains(Reason.CLAIM_TERMINATING);
    }

    private static Secret made(String policy) {
        return (Secret) LoginsPlan.of(context("uid-1", "1Gi", policy), Optional.empty())
                .changes()
                .getFirst()
                .object();
    }

    private static LoginsPlan plan(String policy, Secret found) {
        return LoginsPlan.of(context("uid-2", "1Gi", policy), Optional.of(found));
    }

    private static String reason(Secret found) {
        return plan("Retain", found).condition(new Conditions(null, 1, NOW)).reason();
    }

    private static Secret with(Secret stored, byte[] gzip, String problem, Instant now) {
        Secret next = new SecretBuilder(stored).build();
        if (gzip != null) {
            LoginSecret.put(next, LoginsSection.LOGINS, gzip);
        }
        LoginSecret.finish(next, stored, problem, now);
        return next;
    }
}
