package dev.porthole.operator.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.porthole.operator.api.BrowserContext;
import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.kube.Labels;
import dev.porthole.operator.kube.LoginSecret;
import dev.porthole.operator.kube.Names;
import dev.porthole.protocol.Ending;
import dev.porthole.protocol.LoginsSection;
import io.fabric8.kubernetes.api.model.Secret;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The files are what the first release stores. Every later release must open them: add files, and edit none. */
class StoredFormatsTest {
    @Test
    void resourcesAreReadWithNothingDropped() {
        assertThat(Fixtures.YAML.unmarshal(Fixtures.YAML.asJson(open("session", BrowserSession.class)), Map.class))
                .isEqualTo(open("session", Map.class));
        assertThat(Fixtures.YAML.unmarshal(Fixtures.YAML.asJson(open("context", BrowserContext.class)), Map.class))
                .isEqualTo(open("context", Map.class));
    }

    @Test
    void aSuspendedSessionIsStillSuspendedAndFindsItsLogins() {
        BrowserSession session = open("session", BrowserSession.class);

        assertThat(Lifecycle.recorded(session)).contains(Ending.Reason.SUSPENDED);
        assertThat(Names.logins(session))
                .isEqualTo(open("session-logins", Secret.class).getMetadata().getName());
    }

    @Test
    void aContextFindsItsLogins() {
        String context = open("context", BrowserContext.class).getMetadata().getName();
        Secret secret = open("context-logins", Secret.class);

        assertThat(secret.getMetadata().getName()).isEqualTo(Names.contextLogins(context));
        assertThat(Labels.labelledFor(context, secret)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"session-logins", "context-logins"})
    void aSecretGivesItsCopyUnlessItsFormatIsALaterOne(String name) throws IOException {
        Secret secret = open(name, Secret.class);
        var copy = new GZIPInputStream(new ByteArrayInputStream(
                LoginSecret.inline(secret, LoginsSection.LOGINS).orElseThrow()));

        assertThat(new String(copy.readAllBytes(), UTF_8)).contains("\"cookies\"", "\"localStorage\"", "\"indexedDB\"");
        assertThat(LoginSecret.savedAt(secret)).isPresent();
        assertThat(LoginSecret.understood(secret)).isTrue();

        secret.getMetadata().getAnnotations().put("porthole.dev/format", "3");
        assertThat(LoginSecret.understood(secret)).isFalse();
    }

    private static <T> T open(String name, Class<T> type) {
        return Fixtures.YAML.unmarshal(
                StoredFormatsTest.class.getResourceAsStream("/stored/v1/" + name + ".yaml"), type);
    }
}
