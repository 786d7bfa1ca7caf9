package dev.porthole.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The tutorial and the README's manifest, as they stand. */
class TutorialIT {
    /**
     * The reader's checkout and machine. {@code hack/dev test} has run {@code hack/dev up} and {@code npm ci} already, and a
     * second run of either would pull the floor from under the other tests.
     */
    private static final String READER = """
            cp -R "$root"/{package.json,tsconfig.json,LICENSE,sdk} . && rm -rf sdk/*/dist && ln -s "$root/node_modules" .
            hack/dev() { [[ $* == up ]] || "$root/hack/dev" "$@"; }
            npm() { [[ $1 == ci ]] || command npm "$@"; }
            export npm_config_prefix=$PWD/global npm_config_offline=true PATH=$PWD/global/bin:$PATH
            export BROWSER=$root/operator/src/test/js/tutorial-person.mjs
            tenant=$KUBECONFIG && unset KUBECONFIG
            """;

    /** The setup has found the cluster. The rest happens in the test's own namespace. */
    private static final String AFTER_SETUP = """
            kubectl get deployment sample-site
            export KUBECONFIG=$tenant
            """;

    @BeforeAll
    static void start() {
        Cluster.install();
    }

    @Test
    void theTutorialLeadsToAnAiAgentThatIsSignedIn() throws IOException {
        List<String> commands = blocks("docs/getting-started.md", "sh");
        try (Tenant tenant = Tenant.create()) {
            String printed = tenant.shell("root='%s'\n".formatted(Cluster.REPOSITORY)
                    + READER
                    + commands.getFirst()
                    + AFTER_SETUP
                    + String.join("", commands.subList(1, commands.size())));

            assertThat(printed)
                    .containsSubsequence(
                            blocks("docs/getting-started.md", "").getFirst(),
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
        return Pattern.compile("(?s)```(\\w*)\n(.*?)```")
                .matcher(Files.readString(Cluster.REPOSITORY.resolve(page)))
                .results()
                .filter(it -> it.group(1).equals(language))
                .map(it -> it.group(2))
                .toList();
    }
}
