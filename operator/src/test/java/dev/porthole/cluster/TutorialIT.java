package dev.porthole.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The tutorial and the README's manifest, as they stand. */
class TutorialIT {
    @BeforeAll
    static void start() {
        Cluster.install();
    }

    /** Its first block is the setup. {@code hack/dev test} has brought the cluster up, and this installs the command line. */
    @Test
    void theTutorialLeadsToAnAiAgentThatIsSignedIn(@TempDir Path prefix) throws IOException {
        List<String> blocks = blocks("docs/getting-started.md", "sh");
        assertThat(blocks.getFirst()).startsWith("hack/dev up\n");
        String bin = Session.script("install-cli.mjs", Map.of("PREFIX", prefix.toString()))
                .getLast();
        Path person = Cluster.REPOSITORY
                .resolve("operator/src/test/js/tutorial-person.mjs")
                .toAbsolutePath();
        try (Tenant tenant = Tenant.create()) {
            String printed = tenant.shell("export PATH=%s:$PATH BROWSER=%s\n".formatted(bin, person)
                    + String.join("", blocks.subList(1, blocks.size())));

            assertThat(printed)
                    .containsSubsequence(
                            "textbox \"User\"",
                            "The login is saved in the context shop.",
                            "ada",
                            "jsonrpc",
                            "Signed in as ada",
                            "Deleted first, worker.")
                    .doesNotContain("open-sesame-42");
        }
    }

    @Test
    void theReadmesForkStartsSignedIn() throws Exception {
        try (Tenant tenant = Tenant.create()) {
            blocks("README.md", "yaml").forEach(tenant::apply);

            assertThat(new Session(tenant, "shopper")
                            .awaitReady()
                            .execute("document.body.innerText")
                            .asText())
                    .contains("Signed in as grace");
        }
    }

    private static List<String> blocks(String page, String language) throws IOException {
        return Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(Files.readString(Cluster.REPOSITORY.resolve(page)))
                .results()
                .map(it -> it.group(1))
                .toList();
    }
}
