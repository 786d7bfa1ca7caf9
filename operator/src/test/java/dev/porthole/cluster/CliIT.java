package dev.porthole.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The packed command line, in the hands of people who have only the shipped roles or Kubernetes' own. */
@Execution(ExecutionMode.CONCURRENT)
class CliIT {
    private static final String SMALL = "--spec '{\"browser\": {\"headless\": true, \"width\": 640, \"height\": 480}}'";
    private static String bin;

    @TempDir
    Path folder;

    @BeforeAll
    static void start(@TempDir Path prefix) {
        Cluster.install();
        bin = Session.script("install-cli.mjs", Map.of("PREFIX", prefix.toString()))
                .getLast();
    }

    @Test
    void aSessionIsMadeDrivenWokenAndDeleted() throws Exception {
        try (Tenant tenant = Tenant.create()) {
            Shell member = shell(tenant, "member", "porthole-editor", "porthole-connect");
            Shell viewer = shell(tenant, "viewer", "porthole-viewer").with("PORTHOLE_GATEWAY_URL", Cluster.API);
            Shell editor = shell(tenant, "editor", "edit");
            Session session = new Session(tenant, "demo");

            assertThat(member.ok("kubectl porthole sessions create demo -q --url " + App.URL + " " + SMALL))
                    .isEqualTo("demo\n");
            assertThat(viewer.ok("kubectl porthole sessions list")).containsPattern("(?m)^demo +Ready +BrowserReady");
            assertThat(member.fails(4, "porthole snapshot -s demo")).contains("PORTHOLE_GATEWAY_URL");
            assertThat(viewer.fails(4, "porthole snapshot -s demo")).contains("porthole-connect");
            assertThat(member.fails(2, "porthole sessions create --ttl soon")).contains("spec.ttl");
            assertThat(member.with("PORTHOLE_GATEWAY_URL", Cluster.API).ok("""
                            export PORTHOLE_SESSION=demo
                            ref=$(porthole navigate http://sample-site.default.svc/login | sed -n 's/.*"User".*ref=\\(e[0-9]*\\).*/\\1/p')
                            porthole type "$ref" ada""")).contains("value: ada");

            session.patch("{idleTimeout: 1s}");
            session.awaitReason("Idle");
            session.patch("{idleTimeout: 1h}");
            assertThat(editor.ok("""
                            mv "$KUBECONFIG" moved
                            porthole --kubeconfig moved --context editor -s demo --port-forward snapshot
                            mv moved "$KUBECONFIG"
                            """)).contains("Waking session demo.", "textbox \"User\"");

            Shell unrouted = withoutRoute(editor);
            assertThat(unrouted.ok("""
                            porthole mcp -s demo <<'JSON'
                            {"jsonrpc": "2.0", "id": 0, "method": "initialize", "params": {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "host", "version": "1"}}}
                            {"jsonrpc": "2.0", "method": "notifications/initialized"}
                            {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "browser_navigate", "arguments": {"url": "http://sample-site.default.svc/login"}}}
                            JSON
                            """)).contains("\\\"title\\\":\\\"Sign in\\\"");
            CompletableFuture<String> viewing = unrouted.inBackground("echo $$ >pid; exec porthole sessions view demo");
            URI link = openedLink(viewing);
            assertThat(link.getPath()).isEqualTo("/view");
            assertThat(call(link, "GET", "/status")).contains("\"active\"");
            editor.ok("kill -INT $(cat pid)");
            assertThat(viewing.join()).startsWith("130 " + link);

            assertThat(member.fails(1, "porthole sessions delete demo absent")).contains("no session 'absent'");
            assertThat(member.ok("porthole sessions delete demo && porthole sessions list --json"))
                    .isEqualTo("Deleted demo.\n{\"sessions\":[]}\n");
        }
    }

    @Test
    void aLoginIsSavedAndThenSeedsAContextOfAnotherNameAndNamespace() throws Exception {
        try (Tenant from = Tenant.create();
                Tenant to = Tenant.create()) {
            Shell member = shell(from, "member", "porthole-editor", "porthole-connect")
                    .with("PORTHOLE_GATEWAY_URL", Cluster.API);

            CompletableFuture<String> login = member.inBackground("porthole login shop " + App.URL);
            URI link = openedLink(login);
            Session holder = new Session(from, from.kubectl("get", "bs", "-o", "jsonpath={.items[0].metadata.name}"));
            App.signIn(holder, "ada");
            String id = call(link, "GET", "/handoffs").replaceFirst("(?s).*?\"id\":\"([^\"]+)\".*", "$1");
            call(link, "POST", "/handoffs/" + id + "/finish");
            assertThat(login.join()).startsWith("0 ").contains("Made the context shop.", "The login is saved");
            assertThat(App.copyIn(from, "shop-context")).contains("\"session\"", "indexedDB", "ada");

            member.ok("umask 022; porthole logins export shop >shop.json");
            assertThat(Files.getPosixFilePermissions(folder.resolve("shop.json")))
                    .isEqualTo(PosixFilePermissions.fromString("rw-------"));
            to.context("copy", "{}");
            Shell editor = shell(to, "editor", "edit");
            assertThat(editor.fails(1, "porthole logins export copy shop.json")).contains("has no logins");
            editor.ok("porthole logins import copy shop.json --port-forward -n " + to.namespace());
            assertThat(editor.fails(2, "sed 's/\"Lax\"/\"Loose\"/' shop.json | porthole logins import copy -"))
                    .contains("Nothing was changed", "sameSite");
            assertThat(from.kubectl("get", "bs", "-o", "name") + to.kubectl("get", "bs", "-o", "name"))
                    .isEmpty();

            editor.ok("porthole sessions create fork --fork copy --url " + App.URL + " " + SMALL);
            App.assertSignedIn(new Session(to, "fork"), "ada");
        }
    }

    @Test
    void aLoginThatIsPushedFromAPersonsChromeSignsAForkInAndNoOtherSitesTravels() throws Exception {
        try (Tenant tenant = Tenant.create()) {
            Shell editor = shell(tenant, "editor", "edit");
            editor.ok("""
                    echo '[{"name": "earlier", "value": "kept", "domain": "other.test"}]' | porthole logins import shop -
                    """);

            assertThat(Session.script(
                            "push-login.mjs", editor.with("CONTEXT", "shop").variables()))
                    .anyMatch(line -> line.contains("(cookies: 1, origins: 1)"));

            assertThat(App.copyIn(tenant, "shop-context"))
                    .contains("other.test")
                    .doesNotContain("bank.test");
            editor.ok("porthole sessions create fork --fork shop --url " + App.URL + " " + SMALL);
            App.assertSignedIn(new Session(tenant, "fork"), "ada");
        }
    }

    private record Shell(Path folder, Map<String, String> variables) {
        Shell with(String name, String value) {
            Map<String, String> more = new HashMap<>(variables);
            more.put(name, value);
            return new Shell(folder, more);
        }

        Command run(String script) {
            return Command.run(variables, "", List.of("bash", "-ec", "cd \"$0\"\n" + script, folder.toString()));
        }

        String ok(String script) {
            return run(script).succeeded();
        }

        String fails(int exitCode, String script) {
            Command command = run(script);
            assertThat(command.exitCode()).as(command.output()).isEqualTo(exitCode);
            return command.output();
        }

        /** Gives the exit code, and then the output. */
        CompletableFuture<String> inBackground(String script) {
            return CompletableFuture.supplyAsync(() -> run(script), Thread::startVirtualThread)
                    .thenApply(it -> it.exitCode() + " " + it.output());
        }
    }

    /** Its kubeconfig gets the token from a credential plugin, as a cloud's does. */
    private Shell shell(Tenant tenant, String name, String... roles) throws IOException {
        Path plugin = program(name + "-plugin", """
                echo '{"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential", "status": {"token": "%s"}}'
                """.formatted(
                        Account.with(tenant, name, roles).token()));
        String cluster =
                tenant.kubectl("config", "view", "--minify", "--flatten", "-o=jsonpath={.clusters[0].cluster}");
        Path kubeconfig = Files.writeString(
                folder.resolve(name + ".yaml"), """
                apiVersion: v1
                kind: Config
                current-context: %1$s
                clusters: [{name: test, cluster: %2$s}]
                contexts: [{name: %1$s, context: {cluster: test, user: %1$s, namespace: %3$s}}]
                users: [{name: %1$s, user: {exec: {apiVersion: client.authentication.k8s.io/v1, command: %4$s, interactiveMode: Never}}}]
                """.formatted(name, cluster, tenant.namespace(), plugin));
        Path browser = program("browser", """
                curl -sS --noproxy '*' -w '%{redirect_url}' "$(grep -o 'http://[^"]*' "$1")" >link.partial && mv link.partial link
                """);
        String path = bin + ":" + System.getenv("PATH");
        return new Shell(
                folder, Map.of("KUBECONFIG", kubeconfig.toString(), "PATH", path, "BROWSER", browser.toString()));
    }

    /** Shows a session as a chart with no public URL has it. Such a chart would break the classes beside this one. */
    private Shell withoutRoute(Shell shell) throws IOException {
        program("kubectl", """
                PATH=${PATH#*:}
                [ "$1" = get ] || exec kubectl "$@"
                kubectl "$@" | sed -E 's#"(api|service)": "http[^"]*"#"\\1": "http://demo-browser.invalid"#'
                """);
        return shell.with("PATH", folder + ":" + shell.variables().get("PATH"));
    }

    private Path program(String name, String script) throws IOException {
        Path file = Files.writeString(folder.resolve(name), "#!/bin/sh\n" + script);
        return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }

    /** Where the person's browser was led by the file that it was given. */
    private URI openedLink(CompletableFuture<String> command) throws IOException {
        Cluster.eventually()
                .failFast(() -> assertThat(command.getNow("")).isEmpty())
                .until(() -> Files.exists(folder.resolve("link")));
        return URI.create(Files.readString(folder.resolve("link")));
    }

    /** Calls the API as the live view does, with the token of its link. */
    private static String call(URI link, String method, String route) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(
                        URI.create(link.toString().replaceFirst("/view#.*", "/v1/browser" + route)))
                .header("Authorization", "Bearer " + link.getFragment().replaceFirst("token=([^&]+).*", "$1"))
                .method(method, HttpRequest.BodyPublishers.noBody())
                .timeout(Cluster.PATIENCE)
                .build();
        HttpResponse<String> answer = Session.HTTP.send(request, HttpResponse.BodyHandlers.ofString());
        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(200);
        return answer.body();
    }
}
