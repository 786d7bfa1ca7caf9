package dev.porthole.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Pod;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ManifestsIT {
    private static Tenant tenant;

    @BeforeAll
    static void start() {
        Cluster.install();
        tenant = Tenant.create();
    }

    @AfterAll
    static void stop() {
        tenant.close();
    }

    @Test
    void everySampleBecomesReady() {
        try (Tenant own = Tenant.create()) {
            own.kubectl("apply", "-f", Cluster.REPOSITORY.resolve("samples").toString());

            assertThat(own.kubectl("wait", "--for=condition=Ready", "porthole", "--all", "--timeout=180s"))
                    .contains("browsersession.porthole.dev/demo", "browsercontext.porthole.dev/acme");
        }
    }

    @Test
    void theLongestAndOddestNamesWork() throws Exception {
        try (Tenant own = Tenant.create()) {
            String dotted = "9" + ".abcdefgh".repeat(28);
            own.context(dotted, "{}");
            List<Session> sessions = List.of(
                    own.session("a".repeat(63), "{}"),
                    own.session(dotted, "{context: {name: %s, mode: ReadWrite}}".formatted(dotted)));

            for (Session session : sessions) {
                assertThat(session.awaitReady().execute("1 + 1").asInt()).isEqualTo(2);
            }
        }
    }

    @Test
    void noPodStartsUntilItsNetworkPolicyCanBeWritten() {
        try (Tenant own = Tenant.create()) {
            own.kubectl("create", "quota", "unfenced", "--hard=count/networkpolicies.networking.k8s.io=0");
            own.kubectl("wait", "--for=jsonpath={.status.used.*}=0", "quota/unfenced", "--timeout=120s");

            Session session = own.session("fenced", "{pod: {nodeSelector: {disk: none}}}");

            assertThat(session.awaitReason("QuotaExceeded").message()).contains("networkpolicies");
            assertThat(own.children()).noneMatch(Pod.class::isInstance);

            own.kubectl("delete", "quota", "unfenced");

            session.awaitReason("Unschedulable");
            String policy = "networkpolicy/porthole-browsers";
            own.kubectl("patch", policy, "--type=merge", "-p", "{\"spec\":{\"policyTypes\":[\"Ingress\"]}}");
            // kubectl wait fails at once on an index that is not there yet.
            Cluster.eventually()
                    .untilAsserted(() -> assertThat(own.kubectl("get", policy, "-o", "jsonpath={.spec.policyTypes[*]}"))
                            .isEqualTo("Ingress Egress"));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            BrowserSession | {browser: {width: 99999999999}}                         | spec.browser.width
            BrowserSession | {browser: {sandbox: Maybe}}                             | spec.browser.sandbox
            BrowserSession | {browser: {args: [https://example.com]}}                | spec.browser.args[0]
            BrowserSession | {stream: {mode: Vnc}}                                   | spec.stream.mode
            BrowserSession | {stream: {mode: Neko}, browser: {headless: true}}       | spec.stream.mode
            BrowserSession | {context: {name: acme}}                                 | spec.context.mode
            BrowserSession | {context: {name: acme, mode: Borrow}}                   | spec.context.mode
            BrowserSession | {url: "ftp://example.com"}                              | spec.url
            BrowserSession | {egress: {allowDomains: ["https://example.com"]}}       | spec.egress.allowDomains[0]
            BrowserSession | {egress: {proxy: {url: "http://me:pw@proxy:3128"}}}     | spec.egress.proxy.url
            BrowserSession | {ttl: soon}                                             | spec.ttl
            BrowserSession | {ttl: 9999999h}                                         | spec.ttl
            BrowserSession | {idleTimeout: 0s}                                       | spec.idleTimeout
            BrowserSession | {pod: {image: other}}                                   | spec.pod.image
            BrowserSession | {pod: {resources: {limits: {memory: lots}}}}            | spec.pod.resources.limits.memory
            BrowserSession | {pod: {tolerations: [{tolerationSeconds: 1e30}]}}       | tolerationSeconds
            BrowserSession | {pod: {affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 99999999999}]}}}} | weight
            BrowserSession | {pool: ci, browser: {width: 800}}                       | spec.pool
            BrowserSession | {pool: ci, context: {name: acme, mode: ReadWrite}}      | spec.pool
            BrowserPool    | {size: -1}                                              | spec.size
            BrowserPool    | {template: {browser: {args: [https://example.com]}}}    | spec.template.browser.args[0]
            BrowserSession | {pod: {serviceAccountName: admin}}                      | spec.pod.serviceAccountName
            BrowserSession | {pod: {volumes: []}}                                    | spec.pod.volumes
            BrowserPool    | {size: 0, template: {pod: {image: other}}}              | spec.template.pod.image
            BrowserContext | {size: big}                                             | spec.size
            BrowserContext | {reclaimPolicy: Recycle}                                | spec.reclaimPolicy
            """)
    void badInputIsRefusedAtApplyByItsFieldsName(String kind, String spec, String field) {
        assertRefused(Tenant.manifest(kind, "bad", spec), field);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            BrowserSession | {url: example.com}                            | such as https://example.com
            BrowserSession | {egress: {allowDomains: ["https://a.com"]}}   | with no scheme
            BrowserSession | {egress: {proxy: {url: "proxy:3128"}}}        | like http://proxy.corp:3128
            BrowserSession | {ttl: 3600}                                   | such as 90s
            BrowserSession | {ttl: ""}                                     | such as 90s
            BrowserSession | {idleTimeout: 10 minutes}                     | such as 90s
            BrowserSession | {browser: {locale: de_DE}}                    | such as de or de-DE
            BrowserSession | {context: {name: Acme, mode: Fork}}           | lower-case letters
            BrowserPool    | {template: {browser: {args: [mute-audio]}}}   | starts with --
            BrowserContext | {size: 10}                                    | such as 500Mi
            BrowserContext | {size: 1GB}                                   | such as 500Mi
            BrowserContext | {allowDomains: [a.com/login]}                 | with no scheme
            """)
    void aValueInTheWrongFormIsRefusedWithAnExampleOfTheRightOne(String kind, String spec, String example) {
        assertThat(tenant.tryApply(Tenant.manifest(kind, "bad", spec)).output())
                .contains("is invalid", example)
                .doesNotContain("^", "of type");
    }

    @Test
    void whatCannotChangeIsRefusedAtApply() {
        tenant.session("fixed", "{context: {name: absent, mode: ReadWrite}}");
        tenant.context("fixed", "{size: 2Gi}");

        assertRefused(
                Tenant.manifest("BrowserSession", "fixed", "{context: {name: other, mode: ReadWrite}}"),
                "context is immutable");
        assertRefused(Tenant.manifest("BrowserSession", "fixed", "null"), "context is immutable");
        assertRefused(
                Tenant.manifest("BrowserSession", "fixed", "{pool: ci, context: {name: absent, mode: ReadWrite}}"),
                "pool is immutable");
        assertRefused(Tenant.manifest("BrowserContext", "fixed", "{size: 2000Mi}"), "size can only grow");
        assertRefused(
                Tenant.manifest("BrowserContext", "fixed", "{size: 2Gi, storageClassName: fast}"),
                "storageClassName is immutable");
    }

    private static void assertRefused(String manifest, String cause) {
        Command apply = tenant.tryApply(manifest);
        assertThat(apply.output()).contains(cause);
        assertThat(apply.exitCode()).isNotZero();
    }
}
