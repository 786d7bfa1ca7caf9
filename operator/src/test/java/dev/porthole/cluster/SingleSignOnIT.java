package dev.porthole.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.LocalPortForward;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** People and an MCP host sign in at a real identity provider, which runs in a pod under an authority of its own. */
@Isolated("changes the chart's values")
class SingleSignOnIT {
    private static final int PORT = 18_450;

    @Test
    void aPersonWithOnlyTheHelpersRoleOpensAModelsLinkAndNobodyElseCan(@TempDir Path folder) throws Exception {
        Cluster.installAny();
        try (Tenant tenant = Tenant.create()) {
            String host = "tls." + tenant.namespace() + ".svc";
            String issuer = "https://" + host + ":" + PORT;
            TlsSite provider = TlsSite.issue(folder, host);
            Path bundle = folder.resolve("provider.cjs");
            Cluster.run(
                            "../node_modules/.bin/esbuild",
                            "src/test/js/identity-provider.mjs",
                            "--bundle",
                            "--minify",
                            "--keep-names",
                            "--platform=node",
                            "--outfile=" + bundle,
                            "--define:process.env.ISSUER=\"" + issuer + "\"",
                            "--define:process.env.GATEWAY=\"" + Cluster.API + "\"")
                    .succeeded();
            Cluster.run("gzip", bundle.toString()).succeeded();
            tenant.kubectl("create", "configmap", "tls", "--from-file=" + bundle + ".gz");
            provider.serveIn(
                    tenant, PORT, PORT, "eval(String(zlib.gunzipSync(fs.readFileSync('/files/provider.cjs.gz'))))");
            tenant.kubectl("create", "rolebinding", "olga", "--clusterrole=porthole-agent", "--user=oidc:olga");
            tenant.kubectl("create", "rolebinding", "support", "--clusterrole=porthole-helper", "--group=oidc:support");
            Cluster.kubectl(
                            "apiVersion: v1\nkind: Secret\nmetadata: {name: oidc}\nstringData: {clientSecret: \"the-secret\\n\"}",
                            List.of("-n", Cluster.SYSTEM, "apply", "-f", "-"))
                    .succeeded();
            Cluster.install(
                    "gateway.oidc.issuer=" + issuer,
                    "gateway.oidc.clientId=porthole",
                    "gateway.oidc.clientSecretName=oidc",
                    "extraCaBundle=" + Files.readString(provider.authority()));
            Cluster.eventually()
                    .until(() -> Cluster.pods("porthole-gateway").stream().noneMatch(Pod::isMarkedForDeletion));
            tenant.kubectl("wait", "--for=condition=Ready", "pod/tls", "--timeout=120s");

            try (LocalPortForward _ = Cluster.CLIENT
                    .pods()
                    .inNamespace(tenant.namespace())
                    .withName("tls")
                    .portForward(PORT, InetAddress.getLoopbackAddress(), PORT)) {
                assertThat(Session.script(
                                "single-sign-on.mjs",
                                Map.of(
                                        "ISSUER",
                                        issuer,
                                        "GATEWAY",
                                        Cluster.API,
                                        "NAMESPACE",
                                        tenant.namespace(),
                                        "NODE_EXTRA_CA_CERTS",
                                        provider.authority().toString(),
                                        "PICTURES",
                                        "target/pictures")))
                        .containsExactly(
                                "link: %s/takeover/%s/NAME?lane=default".formatted(Cluster.API, tenant.namespace()),
                                "the host's token elsewhere: 401 401",
                                "the helper gets: viewUrl",
                                "cookies: __Host-porthole true",
                                "hand-off: done",
                                "page: Signed in as **ada**.",
                                "the helper may close: 0");
            }
        }
    }
}
