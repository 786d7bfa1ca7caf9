package dev.porthole.agent.logins;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.agent.page.tabs.TabPlace;
import dev.porthole.agent.support.schema.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The files in {@code formats/v1} are what the first release stored. They never change: a new format gets new ones. */
class StoredFormatsTest {
    private static final Path BASELINE = Path.of("src/test/resources/formats/v1");
    private static final Path FILE = BASELINE.resolve("browser-contexts/work/logins.json");

    private static SavedLogins read(Path file) throws Exception {
        return SavedLogins.read(StoredFormat.parse(Files.readAllBytes(file)));
    }

    @Test
    void theFileOpensWithItsTabsAndIsWrittenWithNothingLost() throws Exception {
        ObjectNode first = Json.parseObject(Files.readAllBytes(FILE));
        first.remove("tabs");
        ObjectNode written = Json.parseObject(Json.write(read(FILE).toJson()));

        assertThat(SavedTabs.in(FILE.getParent()).orElseThrow().places())
                .containsExactly(new TabPlace("default", "https://shop.test/cart", true, ""));
        assertThat(written.remove(List.of("frames", "sessionStorage", "leftOut")))
                .isEqualTo(first);
    }

    @Test
    void theOperatorsCopyOpens() throws Exception {
        JsonNode copy = StoredFormat.gunzip(Files.readAllBytes(BASELINE.resolve("logins.json.gz")));

        assertThat(SavedLogins.read(copy)).isEqualTo(read(FILE));
        assertThat(SavedTabs.in(FILE.getParent())).contains(SavedTabs.read(copy));
    }

    @Test
    void aFileOrCopyThatIsCutShortIsDamaged() throws Exception {
        byte[] file = Files.readAllBytes(FILE);
        byte[] copy = StoredFormat.gzip(read(FILE).toJson());

        for (int length = 0; length < file.length; length += 7) {
            byte[] cutFile = Arrays.copyOf(file, length);
            byte[] cutCopy = Arrays.copyOf(copy, length % copy.length);
            assertThatThrownBy(() -> StoredFormat.parse(cutFile)).hasMessage("is damaged");
            assertThatThrownBy(() -> StoredFormat.gunzip(cutCopy)).hasMessage("is damaged");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\"frames\": [null]",
                "\"frames\": [{\"origin\": \"https://a.test\"}]",
                "\"sessionStorage\": [{}]",
                "\"sessionStorage\": 1"
            })
    void addedFieldsOfAnotherShapeAreDamageToo(String field) throws Exception {
        byte[] file =
                Files.readString(FILE).replaceFirst("\\{", "{" + field + ",").getBytes(UTF_8);

        assertThatThrownBy(() -> SavedLogins.read(StoredFormat.parse(file))).hasMessage("is damaged");
    }

    @Test
    void aLaterReleasesFileIsReportedAndNeverOverwritten(@TempDir Path context) throws Exception {
        Path path = Files.writeString(context.resolve("logins.json"), "{\"version\":2}");
        LoginFile file = new LoginFile(context);

        file.save(read(FILE));

        assertThat(path).hasContent("{\"version\":2}");
        assertThat(file.troubles())
                .singleElement()
                .asString()
                .contains("has version 2, and this agent reads version 1");
    }

    @Test
    void aFailedWriteKeepsTheLastFileAndIsReportedUntilOneWorks(@TempDir Path context) throws Exception {
        Path path = Files.copy(FILE, context.resolve("logins.json"));
        LoginFile file = new LoginFile(context);
        SavedLogins signedOut = new SavedLogins(
                Instant.EPOCH, LoginOwner.NOBODY, List.of(), SavedLogins.Sites.NONE, List.of(), List.of());
        Path obstacle = Files.createDirectory(context.resolve("logins.json.tmp"));

        file.save(signedOut);
        assertThat(path).hasSameBinaryContentAs(FILE);
        assertThat(file.troubles()).singleElement().asString().contains("cannot write " + path);

        Files.delete(obstacle);
        file.save(signedOut);
        assertThat(file.troubles()).isEmpty();
        assertThat(read(path)).isEqualTo(signedOut);
    }
}
