package dev.porthole.operator.context;

import static org.assertj.core.api.Assertions.assertThat;

import dev.porthole.operator.api.BrowserContext;
import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.kube.Change;
import dev.porthole.operator.kube.CheckedLogin;
import dev.porthole.operator.kube.Conditions;
import dev.porthole.protocol.SignInCheck;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.time.Instant;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SignInPlanTest {
    private static final KubernetesSerialization YAML = new KubernetesSerialization();
    private static final Instant START = Instant.parse("2027-01-01T00:00:00Z");

    private final BrowserContext context = YAML.unmarshal("""
            metadata: {name: shop, namespace: team, uid: uid-1}
            spec: {signIn: {credential: robot, url: "https://a.test", signedInText: Sign out, every: 1h}}
            """, BrowserContext.class);
    private final Secret credential = YAML.unmarshal("""
            metadata:
              name: robot
              resourceVersion: "1"
              labels: {porthole.dev/site-credentials: "true"}
              annotations: {porthole.dev/origins: a.test}
            data: {password: aHVudGVyMg==}
            """, Secret.class);
    private Optional<CheckedLogin> last = Optional.empty();
    private Optional<BrowserSession> own = Optional.empty();
    private Optional<String> holder = Optional.empty();

    private SignInPlan after(int minutes) {
        return new SignInPlan(context, Optional.of(credential), last, own, holder, START.plusSeconds(minutes * 60L));
    }

    private void ended(SignInCheck.Outcome outcome) {
        last = Optional.of(new CheckedLogin(
                new SignInCheck.Report(after(0).due().orElseThrow(), outcome, "So it went."), START, null));
    }

    private String reason() {
        return after(0).condition(new Conditions(null, 1, START), Optional.empty())
                .orElseThrow()
                .reason();
    }

    @ParameterizedTest
    @CsvSource({
        "SIGNED_IN, SignedIn, 60",
        "REJECTED, Rejected, 60",
        "NEEDS_PERSON, NeedsPerson, 60",
        "FAILED, CheckFailed, 1"
    })
    void theNextCheckFollowsFromTheLast(SignInCheck.Outcome outcome, String reason, int minutes) {
        String first = after(0).due().orElseThrow();
        ended(outcome);

        assertThat(reason()).isEqualTo(reason);
        assertThat(after(minutes - 1).due()).isEmpty();
        assertThat(after(minutes).due())
                .isPresent()
                .isNotEqualTo(Optional.of(first))
                .isEqualTo(after(999).due());
    }

    @ParameterizedTest
    @CsvSource({"SIGNED_IN, SignedIn", "REJECTED, Checking"})
    void aChangedSecretIsCheckedAtOnce(SignInCheck.Outcome outcome, String meanwhile) {
        ended(outcome);
        credential.getMetadata().setResourceVersion("2");

        assertThat(after(0).due()).isPresent();
        assertThat(reason()).isEqualTo(meanwhile);
    }

    @Test
    void theOperatorsOwnSessionLastsUntilAPersonHasAnswered() {
        own = Optional.of((BrowserSession) after(0).changes().getFirst().object());
        holder = Optional.of("shop-sign-in");
        ended(SignInCheck.Outcome.AWAITS_PERSON);
        assertThat(after(20).changes()).isEmpty();

        ended(SignInCheck.Outcome.SIGNED_IN);
        assertThat(after(20).changes()).containsExactly(Change.delete(own.get()));
    }

    @Test
    void aUsersHolderChecksInItsPlace() {
        BrowserSession made = (BrowserSession) after(0).changes().getFirst().object();
        holder = Optional.of("mine");
        assertThat(after(0).changes()).isEmpty();

        own = Optional.of(made);
        assertThat(after(0).changes()).containsExactly(Change.delete(made));
    }
}
