package dev.porthole.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EgressIT {
    private static final String SITE = "http://sample-site.default.svc/";
    private static final String PASSWORD = "p@ss:w/rd";

    private static String navigate(Session session, String url) throws Exception {
        HttpResponse<String> answer =
                session.post("/navigate", Map.of("url", url), session.secret().get("PORTHOLE_TOKEN"));
        return answer.statusCode() + " " + answer.body();
    }

    private static void awaitAnswer(Session session, String url, String... parts) {
        Cluster.eventually()
                .untilAsserted(() -> assertThat(navigate(session, url)).contains(parts));
    }

    @Test
    void theRunningPodFollowsItsRules() throws Exception {
        Cluster.installAny();
        try (Tenant tenant = Tenant.create()) {
            Session session = tenant.session("fenced", "{egress: {allowPrivateNetworks: false}}")
                    .awaitReady();
            String pod = session.pod().getMetadata().getUid();
            assertThat(session.resource().status().sandboxed())
                    .as("under the chart's defaults")
                    .isTrue();
            assertThat(navigate(session, SITE)).startsWith("403").contains("rule allowPrivateNetworks");

            tenant.session("fenced", "{egress: {allowPrivateNetworks: true, denyDomains: [sample-site.default]}}");
            awaitAnswer(session, SITE, "\"loaded\"");
            assertThat(navigate(session, "http://sample-site.default/")).contains("rule denyDomains");
            String agent = "http://" + session.pod().getStatus().getPodIP() + ":2468/metrics";
            assertThat(navigate(session, agent)).contains("rule local");
            assertThat(Command.run(
                                    Map.of("PORTHOLE_CDP_URL", session.secret().get("PORTHOLE_CDP_URL")),
                                    "",
                                    List.of("node", "src/test/js/open-file.mjs"))
                            .succeeded())
                    .contains("ERR_BLOCKED_BY_ADMINISTRATOR");

            // The sample site stands in for the proxy: it answers for whatever host it is asked about.
            tenant.kubectl(
                    "create",
                    "secret",
                    "generic",
                    "corp",
                    "--from-literal=username=me",
                    "--from-literal=password=" + PASSWORD);
            tenant.session("fenced", "{egress: {proxy: {url: '%s', credentialsSecret: corp}}}".formatted(SITE));
            assertThat(session.awaitReason("ProxyCredentialsMissing").message())
                    .contains("porthole.dev/proxy-credentials=true");
            tenant.kubectl("label", "secret", "corp", "porthole.dev/proxy-credentials=true");
            assertThat(navigate(session.awaitReady(), "http://outside.test/")).contains("\"loaded\"");

            assertThat(session.pod().getMetadata().getUid()).isEqualTo(pod);
            assertThat(tenant.kubectl("logs", session.pod().getMetadata().getName()))
                    .contains("\"logger\":\"audit\",\"message\":\"connect\"")
                    .doesNotContain(PASSWORD);
            assertThat(tenant.kubectl("get", "bs,pods,events", "-o", "yaml")).doesNotContain(PASSWORD);
        }
    }

    @Test
    void aContextsDomainsBindItsForkEvenAfterTheContextHasGone() throws Exception {
        Cluster.installAny();
        try (Tenant tenant = Tenant.create()) {
            tenant.context("bank", "{allowDomains: ['*.default.svc'], reclaimPolicy: Delete}");
            Session fork = tenant.session("fork", "{context: {name: bank, mode: Fork}, browser: {headless: true}}")
                    .awaitReady();
            assertThat(navigate(fork, SITE)).contains("\"loaded\"");
            assertThat(navigate(fork, "http://sample-site.default/")).contains("rule allowDomains");

            tenant.kubectl("delete", "bctx", "bank");
            fork.patch("{egress: {allowDomains: [sample-site.default]}}");
            awaitAnswer(fork, SITE, "rule allowDomains");
            assertThat(navigate(fork, "http://sample-site.default/")).contains("rule allowDomains");
        }
    }
}
