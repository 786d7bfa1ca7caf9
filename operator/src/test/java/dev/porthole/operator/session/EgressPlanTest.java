package dev.porthole.operator.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.porthole.operator.agent.AgentReport;
import dev.porthole.operator.api.ContextSpec;
import dev.porthole.operator.api.Reason;
import dev.porthole.operator.kube.Verdict;
import dev.porthole.operator.settings.Settings;
import dev.porthole.protocol.BrowserState;
import dev.porthole.protocol.Egress;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EgressPlanTest extends Scene {
    private static final String PROXIED = "{egress: {proxy: {url: 'http://proxy:3128', credentialsSecret: corp}}}";

    private static Secret login(String username, String password) {
        return new SecretBuilder()
                .withNewMetadata()
                .addToLabels("porthole.dev/proxy-credentials", "true")
                .endMetadata()
                .addToData("username", Base64.getEncoder().encodeToString(username.getBytes(UTF_8)))
                .addToData("password", Base64.getEncoder().encodeToString(password.getBytes(UTF_8)))
                .build();
    }

    private Egress.Proxy proxy() {
        return plan(now).egress().rules().proxy();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {}                                     | true  | false | false
            {}                                     | true  | true  | true
            {}                                     | false | true  | false
            {egress: {allowDomains: [a.example]}}  | true  | true  | true
            {egress: {allowPrivateNetworks: false}}| true  | true  | false
            {egress: {allowPrivateNetworks: true}} | true  | false | true
            {egress: {allowPrivateNetworks: true}} | false | false | false
            """)
    void privateNetworksNeedTheChartsLeave(String spec, boolean limit, boolean byDefault, boolean allowed) {
        Settings settings = Fixtures.YAML.unmarshal(
                "defaultPrivateNetworks: %s\nlimits: {allowPrivateNetworks: %s, egress: {denyDomains: []}}"
                        .formatted(byDefault, limit),
                Settings.class);

        assertThat(EgressPlan.of(Fixtures.session("demo", "uid-1", spec), Optional.empty(), Optional.empty(), settings)
                        .rules()
                        .allowPrivateNetworks())
                .isEqualTo(allowed);
    }

    @Test
    void aChangeOfRulesKeepsThePodUpToDate() {
        session = Fixtures.session("demo", "uid-1", "{egress: {denyDomains: [example.com]}}");

        assertThat(changes()).isEmpty();
        assertThat(plan(now).pod().fate()).isEqualTo(PodPlan.Fate.CURRENT);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            []                         | []                    | []
            [a.test]                   | []                    | [a.test]
            []                         | [a.test]              | [a.test]
            ['*.a.test', b.test]       | [X.A.test, c.test]    | [x.a.test]
            ['*.x.a.test', a.test]     | ['*.a.test']          | [*.x.a.test]
            [evila.test, a.test]       | ['*.a.test']          | [nothing.invalid]
            """)
    void aHostMustBeAllowedByTheSessionAndByItsContext(String own, String ofContext, String allowed) {
        running(Fixtures.session(
                "demo", "uid-1", "{context: {name: acme, mode: Fork}, egress: {allowDomains: %s}}".formatted(own)));
        context.setSpec(Fixtures.YAML.unmarshal("allowDomains: " + ofContext, ContextSpec.class));
        assertThat(plan(now).egress().rules().allowDomains()).hasToString(allowed);

        pass();
        context = null;
        pass();
        assertThat(plan(now).egress().rules().allowDomains()).hasToString(allowed);
    }

    @Test
    void theChartsDenialsAndProxyBindEverySession() {
        pods = Fixtures.pods("limits: {egress: {denyDomains: [paste.test], proxy: {url: 'http://corp:3128'}}}");
        running(Fixtures.session("demo", "uid-1", "{egress: {denyDomains: [a.test], proxy: {url: 'http://own:1'}}}"));

        assertThat(plan(now).egress().rules().denyDomains()).containsExactly("paste.test", "a.test");
        assertThat(proxy().url()).isEqualTo("http://corp:3128");
        assertThat(plan(now).objection().orElseThrow().message()).contains("limits.egress.proxy");
    }

    @Test
    void withoutItsCredentialsASessionKeepsItsProxyAndIsNotReady() {
        running(Fixtures.session("demo", "uid-1", PROXIED));
        proxySecret = login("me", " p@ss \n");
        assertThat(proxy()).isEqualTo(new Egress.Proxy("http://proxy:3128", "me", " p@ss "));
        assertThat(verdict().ready()).isTrue();

        proxySecret = login("me:too", "p@ss");
        assertThat(verdict().message()).contains("no colon").doesNotContain("me:too", "p@ss");

        proxySecret = null;
        assertThat(proxy()).isEqualTo(new Egress.Proxy("http://proxy:3128", null, null));
        assertThat(verdict().reason()).isEqualTo(Reason.PROXY_CREDENTIALS_MISSING);

        pod = null;
        report = null;
        assertThat(changes()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"team, true", "porthole.dev/proxy-credentials, false"})
    void aSecretWithoutTheLabelIsNeverSentAndReadsAsMissing(String label, String value) {
        running(Fixtures.session("demo", "uid-1", PROXIED));
        Verdict missing = verdict();
        proxySecret = login("me", "p@ss");
        proxySecret.getMetadata().setLabels(Map.of(label, value));

        assertThat(proxy()).isEqualTo(new Egress.Proxy("http://proxy:3128", null, null));
        assertThat(verdict()).isEqualTo(missing);
        assertThat(missing.reason()).isEqualTo(Reason.PROXY_CREDENTIALS_MISSING);
    }

    @Test
    void theStatusSaysWhatThePodSaysOfTheSandbox() {
        assertThat(pass().sandboxed()).isFalse();
        report = new AgentReport.Answered(
                "a1", BrowserState.ACTIVE, "Chrome/1", null, List.of(), true, false, false, List.of(), null);
        assertThat(pass().sandboxed()).isTrue();
    }
}
