package dev.porthole.operator.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.porthole.operator.api.BrowserContext;
import io.fabric8.kubernetes.api.model.Secret;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SessionCredentialsTest extends Scene {
    private void secret(String labels, String origins, String totp) {
        siteSecret = Fixtures.YAML.unmarshal(
                "metadata: {name: robot, labels: %s, annotations: {porthole.dev/origins: '%s'}}\ndata: {password: aHVudGVyMg==, totp: '%s'}"
                        .formatted(labels, origins, totp),
                Secret.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {}                                    | a.test       | ''   | CredentialMissing   | porthole.dev/site-credentials=true
            {porthole.dev/site-credentials: true} | ''           | ''   | CredentialMalformed | annotation porthole.dev/origins is missing
            {porthole.dev/site-credentials: true} | a.test/login | ''   | CredentialMalformed | with no paths
            {porthole.dev/site-credentials: true} | a.test       | MTIz | CredentialMalformed | key totp must be
            """)
    void aSecretThatCannotBeUsedIsNamedWithItsKeyAndEndsNoPod(
            String labels, String origins, String totp, String reason, String cause) {
        running(Fixtures.session("demo", "uid-1", "{credentials: [robot]}"));
        secret(labels, origins, totp);

        assertThat(verdict().reason().text()).isEqualTo(reason);
        assertThat(verdict().message()).contains("Secret robot", cause).doesNotContain("hunter2");
        assertThat(changes()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"ReadWrite, 1", "Fork, 0"})
    void onlyAHolderGetsItsContextsCredential(String mode, int count) {
        running(Fixtures.session("demo", "uid-1", "{context: {name: acme, mode: %s}}".formatted(mode)));
        context = Fixtures.YAML.unmarshal(
                "metadata: {name: acme}\nspec: {signIn: {credential: robot}}", BrowserContext.class);
        secret("{porthole.dev/site-credentials: true}", "a.test", "");

        assertThat(plan(now).observed().credentials().usable()).hasSize(count);
    }
}
