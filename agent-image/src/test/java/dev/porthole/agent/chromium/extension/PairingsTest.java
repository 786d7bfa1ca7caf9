package dev.porthole.agent.chromium.extension;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PairingsTest {
    @TempDir
    Path folder;

    @Test
    void versionOneOpensAndANewPairingTakesItsName() throws IOException {
        Files.writeString(folder.resolve("pairings.json"), """
                {"version": 1, "profiles": [{"id": "1", "name": "Work", "email": "", "key": "k"}]}""");
        Pairings pairings = new Pairings(folder);
        assertThat(pairings.all()).containsExactly(new Pairing("1", "Work", "", "k"));

        pairings.put(new Pairing("2", "work", "", "l"));

        assertThat(new Pairings(folder).all()).containsExactly(new Pairing("2", "work", "", "l"));
    }

    @Test
    void aDamagedFileIsNamedAndNotQuoted() throws IOException {
        Files.writeString(folder.resolve("pairings.json"), "{\"version\": 1, \"profiles\": [{\"key\": secret");

        assertThatThrownBy(() -> new Pairings(folder))
                .hasMessageContaining("pairings.json cannot be read")
                .hasMessageNotContaining("secret");
    }
}
