package dev.porthole.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.porthole.operator.api.BrowserSpec;
import dev.porthole.operator.settings.Limits;
import dev.porthole.operator.settings.Settings;
import dev.porthole.protocol.Egress;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The objects and settings that the chart makes of its values, and the values that it refuses. */
class ChartTest {
    private static final String DIGEST = "sha256:" + "a".repeat(64);
    private static final String EVERYTHING = """
            image:
              registry: registry.example.com
              operator: {digest: "%1$s"}
              agent: {digest: "%1$s"}
              pullSecrets: [{name: regcred}]
            watchNamespaces: [shop, lab]
            routing: {publicUrl: "https://browsers.example.com"}
            gateway: {api: {publicUrl: "https://porthole.example.com"}}
            limits: {maxTtl: 1h30m, allowPrivateNetworks: true}
            sessionDefaults: {idleTimeout: 10m, browser: {sandbox: Required}, pod: {runtimeClassName: gvisor}}
            extraCaBundle: |
              # first
              -----BEGIN CERTIFICATE-----
              QUJD
              REVG
              -----END CERTIFICATE-----
              -----BEGIN CERTIFICATE-----
              R0hJ
              -----END CERTIFICATE-----
            sandbox: {installer: {enabled: true, namespace: kube-system}}
            networkPolicy:
              sessions:
                from: [{podSelector: {}}]
                deniedCidrs: [203.0.113.0/24, "2001:db8::/32"]
                extraEgress: [{ports: [{port: 3128}]}]
            metrics:
              serviceMonitor: {enabled: true}
              podMonitor: {enabled: true}
              prometheusRule: {enabled: true}
              dashboard: {enabled: true}
              labels: {release: prometheus}
            """.formatted(DIGEST);

    private static Rendered plain;
    private static Rendered full;

    @BeforeAll
    static void render() throws IOException {
        plain = Rendered.of("{}");
        full = Rendered.of(EVERYTHING);
    }

    @Test
    void twoRunsAreIdentical() {
        assertThat(Rendered.template(EVERYTHING).succeeded()).isEqualTo(full.text());
    }

    @Test
    void aReleaseAndANamespaceThatLookLikeNumbersStayText() throws IOException {
        List<JsonNode> objects =
                Rendered.of(Rendered.template("1", "2026", EVERYTHING)).objects();

        assertThat(objects).map(it -> it.at("/metadata/namespace")).noneMatch(JsonNode::isNumber);
        assertThat(objects)
                .flatMap(it -> it.findValues("app.kubernetes.io/instance"))
                .isNotEmpty()
                .allMatch(JsonNode::isTextual);
    }

    @Test
    void crdsOutliveTheReleaseAndNoResourceOfTheirsIsMade() {
        assertThat(full.all("CustomResourceDefinition"))
                .hasSize(3)
                .allSatisfy(crd -> assertThat(crd.at("/metadata/annotations").toString())
                        .contains("\"helm.sh/resource-policy\":\"keep\"", "Prune=false,Delete=false"));
        assertThat(full.objects())
                .noneMatch(it -> it.path("apiVersion").asText().startsWith("porthole.dev"));
    }

    @Test
    void theOperatorReadsEveryValue() throws IOException {
        Settings settings = full.settings();

        assertThat(settings.watchNamespaces()).containsExactlyInAnyOrder("shop", "lab");
        assertThat(settings.limits().longestLife())
                .hasValueSatisfying(it -> assertThat(it).hasMinutes(90));
        assertThat(settings.defaults().browser().sandbox()).isEqualTo(BrowserSpec.Sandbox.REQUIRED);
        assertThat(settings.defaults().pod().runtimeClassName()).isEqualTo("gvisor");
        assertThat(settings.defaults().idleTimeout()).isEqualTo("10m");
        assertThat(settings.extraCertificates()).containsExactly("QUJDREVG", "R0hJ");
    }

    @Test
    void anUnknownTimeZonePassesHelmAndTheOperatorNamesIt() throws IOException {
        Rendered chart = Rendered.of("sessionDefaults: {browser: {timezone: Mars/Olympus}}");

        assertThatIllegalArgumentException()
                .isThrownBy(chart::settings)
                .withMessageStartingWith(
                        "The chart's sessionDefaults.browser.timezone \"Mars/Olympus\" is no IANA time zone");
    }

    @Test
    void aGatewayThatMakesSessionsKnowsMaxTtl() {
        assertThat(full.one("Deployment", "porthole-gateway").findValue("args"))
                .map(JsonNode::asText)
                .contains("--max-ttl=1h30m");
    }

    @Test
    void everyPodTakesTheDigestAndThePullSecret() throws IOException {
        JsonNode installer = new JsonMapper().valueToTree(full.settings().installer());
        assertThat(Stream.concat(full.all("Deployment"), Stream.of(installer)))
                .hasSize(3)
                .allSatisfy(workload -> {
                    assertThat(workload.findValuesAsText("image"))
                            .containsOnly("registry.example.com/porthole-operator@" + DIGEST);
                    assertThat(workload.at("/spec/template/spec/imagePullSecrets/0/name")
                                    .asText())
                            .isEqualTo("regcred");
                });
        assertThat(full.settings().agentImage()).endsWith("porthole-agent@" + DIGEST);
    }

    @Test
    void withWatchNamespacesOnlyTheReviewsAreGrantedForTheWholeCluster() {
        assertThat(full.all("ClusterRoleBinding")
                        .map(it -> it.at("/roleRef/name").asText()))
                .containsExactly("porthole-gateway-reviews", "porthole-operator-reviews");
        assertThat(full.all("RoleBinding")
                        .map(it -> it.at("/metadata/namespace").asText() + "/"
                                + it.at("/roleRef/name").asText()))
                .containsExactlyInAnyOrder(
                        "shop/porthole-operator",
                        "lab/porthole-operator",
                        "shop/porthole-gateway",
                        "lab/porthole-gateway",
                        "system/porthole-operator-own",
                        "kube-system/porthole-seccomp");
    }

    @Test
    void theGatewayMayReadNoSecretAndHelmWaitsForNoDaemonSet() {
        assertThat(plain.one("ClusterRole", "porthole-gateway").toString())
                .contains("pods")
                .doesNotContain("secrets");
        assertThat(plain.all("DaemonSet")).isEmpty();
    }

    @Test
    void whatThePlatformImposesReachesTheOperator() throws IOException {
        Rendered strict = Rendered.of("""
                gateway: {api: {publicUrl: "https://porthole.example.com"}}
                limits:
                  maxTtl: 7d
                  requireSandbox: true
                  egress: {denyDomains: ["*.paste.test"], proxy: {url: "http://proxy.corp:3128", credentialsSecret: corp}}
                sessionDefaults: {ttl: 1d, browser: {policies: {PrintingEnabled: false}}}
                """);
        Settings settings = strict.settings();

        assertThat(settings.limits().requireSandbox()).isTrue();
        assertThat(settings.limits().egress())
                .isEqualTo(new Limits.Imposed(
                        List.of("*.paste.test"), new Egress.Proxy("http://proxy.corp:3128", "me", "p@ss")));
        assertThat(settings.defaults().ttl()).isEqualTo("1d");
        assertThat(settings.defaults().policies()).containsExactly(Map.entry("PrintingEnabled", false));
        assertThat(strict.one("Deployment", "porthole-operator")
                        .findValue("secretKeyRef")
                        .toString())
                .contains("corp");
    }

    @ParameterizedTest
    @CsvSource({"porthole-viewer", "porthole-editor", "porthole-connect"})
    void aUsersRoleReachesNoSecretAndWritesNoStatus(String role) {
        JsonNode rules = plain.one("ClusterRole", role).get("rules");

        assertThat(rules.findValues("apiGroups"))
                .isNotEmpty()
                .allMatch(it -> it.toString().equals("[\"porthole.dev\"]"));
        assertThat(rules.toString()).doesNotContain("/status", "*");
    }

    @Test
    void theServiceMonitorFindsBothDeploymentsUnderTheJobsThatTheAlertsName() {
        JsonNode monitor = full.one("ServiceMonitor", "porthole").get("spec");

        for (String job : List.of("porthole-operator", "porthole-gateway")) {
            JsonNode service = full.one("Service", job + "-metrics");
            JsonNode labels = service.at("/metadata/labels");
            assertThat(labels.properties())
                    .containsAll(monitor.at("/selector/matchLabels").properties());
            assertThat(labels.get(monitor.get("jobLabel").asText()).asText()).isEqualTo(job);
            assertThat(service.at("/spec/selector"))
                    .isEqualTo(full.one("Deployment", job).at("/spec/selector/matchLabels"));
        }
        assertThat(full.one("PrometheusRule", "porthole").findValues("alert")).isNotEmpty();
        assertThat(plain.text()).doesNotContain("monitoring.coreos.com");
    }

    @Test
    void aGatewayWithNoPodIsDownUnlessTheChartHasNone() throws IOException {
        Rendered without = Rendered.of("{routing: {mode: PerSession}, metrics: {prometheusRule: {enabled: true}}}");

        assertThat(full.one("PrometheusRule", "porthole").findValuesAsText("expr"))
                .contains("(sum(up{job=\"porthole-gateway\"}) or vector(0)) < 1");
        assertThat(without.one("PrometheusRule", "porthole").findValuesAsText("alert"))
                .contains("PortholeOperatorDown")
                .doesNotContain("PortholeGatewayDown");
    }

    @Test
    void aPlatformCanPublishTheGatewayItself() throws IOException {
        Rendered own = Rendered.of("""
                image: {tag: weekly, operator: {tag: pinned}}
                routing: {publicUrl: "https://a.example.com", kind: None}
                gateway: {service: {type: LoadBalancer, annotations: {cloud: setting}}}""");

        assertThat(own.text())
                .doesNotContain("kind: Ingress", "kind: HTTPRoute")
                .contains("porthole-agent:weekly", "porthole-operator:pinned");
        assertThat(own.one("Service", "porthole-gateway").at("/spec/type").asText())
                .isEqualTo("LoadBalancer");
        assertThat(own.one("Service", "porthole-gateway")
                        .at("/metadata/annotations/cloud")
                        .asText())
                .isEqualTo("setting");
    }

    @Test
    void routesLiftTheProxiesLimitsUnlessTheyAreToldNotTo() throws IOException {
        String route =
                "{routing: {publicUrl: 'http://a', kind: HTTPRoute, httpRoute: {parentRefs: [{name: web}], %s}}}";

        assertThat(full.one("Ingress", "porthole-gateway")
                        .at("/metadata/annotations")
                        .toString())
                .contains("proxy-body-size\":\"0", "proxy-read-timeout", "target-type\":\"ip");
        assertThat(Rendered.of(route.formatted(""))
                        .one("HTTPRoute", "porthole-gateway")
                        .findValuesAsText("request"))
                .containsExactly("0s");
        assertThat(Rendered.of(route.formatted("timeout: ''"))
                        .one("HTTPRoute", "porthole-gateway")
                        .findValue("timeouts"))
                .isNull();
    }

    @Test
    void anOperatorLeavesALostNodeBeforeItsBrowsersDo() {
        assertThat(plain.one("Deployment", "porthole-operator").findValuesAsText("tolerationSeconds"))
                .containsExactly("20", "20");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {routing: {kind: None, mode: PerSession}}                        | routing.kind must be
            {limit: {}}                                                      | limit
            {limits: {maxTtl: 1w}}                                           | maxTtl
            {watchNamespaces: [Shop]}                                        | watchNamespaces
            {image: {agent: {digest: latest}}}                               | digest
            {limits: {egress: {denyDomains: ['https://a.test']}}}            | denyDomains
            {limits: {egress: {proxy: {url: 'http://me:pw@proxy'}}}}         | proxy
            {sessionDefaults: {browser: {policies: {ProxyMode: direct}}}}    | limits.egress.proxy
            {sandbox: {seccompProfile: ../../etc/profile.json}}              | seccompProfile
            {sessionDefaults: {pod: {labels: {app.kubernetes.io/name: a}}}}  | app.kubernetes.io/name
            {networkPolicy: {sessions: {extraEgress: [{too: []}]}}}          | too
            {networkPolicy: {sessions: {from: [{podSelector: {app: a}}]}}}   | properties 'app'
            {networkPolicy: {dns: [{ports: [{number: 53}]}]}}                | properties 'number'
            {networkPolicy: {sessions: {deniedCidrs: [10.0.0.0/40]}}}        | deniedCidrs
            {networkPolicy: {sessions: {deniedCidrs: [0.0.0.0/0]}}}          | deniedCidrs
            {limits: {maxTtl: 59s}, gateway: {api: {publicUrl: "http://a"}}} | gateway.leaseSeconds
            {gateway: {oidc: {issuer: "http://id"}}}                         | issuer
            {gateway: {oidc: {issuer: "https://id", clientId: a}}}           | must start with https://
            {gateway: {api: {publicUrl: "https://a"}, oidc: {issuer: "https://id"}}}                          | gateway.oidc.clientId
            {gateway: {api: {publicUrl: "https://a"}, oidc: {issuer: "https://id", clientId: a, prefix: ""}}} | prefix may not be empty
            {routing: {publicUrl: "https://a:8443"}, gateway: {api: {publicUrl: "https://a"}, oidc: {issuer: "https://id"}}} | another host
            {archive: {bucket: b1}}                                          | archive.credentialsSecret
            {archive: {endpoint: "https://s3"}}                              | archive.bucket must be set
            {gateway: {mcp: {ttl: forever}}}                                 | ttl
            {extraCaBundle: ca.pem}                                          | must be PEM certificates
            {extraCaBundle: -----BEGIN PRIVATE KEY-----}                     | holds a private key
            """)
    void aBadValueIsRefusedByName(String values, String cause) {
        Command refused = Rendered.template(values);

        assertThat(refused.exitCode()).isNotZero();
        assertThat(refused.output()).contains(cause);
    }
}
