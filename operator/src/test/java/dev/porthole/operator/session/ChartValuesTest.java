package dev.porthole.operator.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.porthole.operator.agent.AgentContact;
import dev.porthole.operator.agent.AgentReport;
import dev.porthole.operator.api.Reason;
import dev.porthole.operator.api.SessionStatus;
import dev.porthole.operator.kube.Change;
import dev.porthole.operator.kube.Labels;
import dev.porthole.operator.pod.NetworkPolicyPlan;
import dev.porthole.protocol.BrowserState;
import io.fabric8.kubernetes.api.model.Toleration;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicySpec;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the chart's limits, defaults, seccomp profile and NetworkPolicy do to a session, which here is an hour old. */
class ChartValuesTest extends Scene {
    private void given(String settings, String spec) {
        pods = Fixtures.pods(settings);
        running(Fixtures.session("demo", "uid-1", spec));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {}         | 2026-01-01T02:00:00Z
            {ttl: 90m} | 2026-01-01T01:30:00Z
            {ttl: 9h}  | 2026-01-01T02:00:00Z
            """)
    void aRunningSessionEndsAtMaxTtlAtTheLatest(String spec, String end) {
        given("limits: {maxTtl: 2h}", spec);

        assertThat(pass().expiresAt()).isEqualTo(end);
        assertThat(verdict().ready()).isTrue();
        now = now.plusSeconds(3600);
        assertThat(pass().phase()).isEqualTo(SessionStatus.Phase.EXPIRED);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {ttl: 2h1s}                                        | limits.maxTtl
            {ttl: 3h, pool: warm}                              | limits.maxTtl
            {egress: {allowPrivateNetworks: true}, pool: warm} | limits.allowPrivateNetworks
            """)
    void aSessionOverALimitGetsNoPodWithOrWithoutAPool(String spec, String limit) {
        given("limits: {maxTtl: 2h}", spec);
        pod = null;
        report = null;

        assertThat(changes()).isEmpty();
        assertThat(verdict().reason()).isEqualTo(Reason.NOT_ALLOWED);
        assertThat(verdict().message()).contains(limit);
    }

    @Test
    void defaultsFillWhatASpecLeavesOutAndNeedNoAllowList() {
        given("""
                defaults:
                  browser: {width: 800, locale: de-DE, args: [--mute-audio]}
                  pod: {runtimeClassName: kata, nodeSelector: {pool: browsers}, tolerations: [{key: own}]}
                """, """
                {browser: {width: 640, args: [--force-dark-mode]},
                 pod: {runtimeClassName: "", nodeSelector: {zone: a}, tolerations: [{key: browsers}]}}""");

        assertThat(plan(now).objection()).isEmpty();
        assertThat(pod.getSpec().getRuntimeClassName()).isEqualTo("kata");
        assertThat(pod.getSpec().getNodeSelector()).containsOnlyKeys("pool", "zone");
        assertThat(pod.getSpec().getTolerations())
                .map(Toleration::getKey)
                .containsExactly("own", "browsers", "node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable");
        assertThat(launch()).contains("\"width\":640", "de-DE", "[\"--mute-audio\",\"--force-dark-mode\"]");
    }

    @ParameterizedTest
    @CsvSource({"{}, 2026-01-02T00:00:00Z", "{ttl: 2d}, 2026-01-03T00:00:00Z"})
    void theDefaultTtlIsNoLimit(String spec, String end) {
        given("defaults: {ttl: 1d}", spec);

        assertThat(pass().expiresAt()).isEqualTo(end);
    }

    @Test
    void policiesJoinTheAuthoritiesAndCannotOpenLocalFiles() {
        given(
                "extraCertificates: [ours]\ndefaults: {policies: {CACertificates: [theirs], URLBlocklist: [a.test], ExtensionInstallForcelist: [x]}}",
                "{}");

        assertThat(pod.getMetadata().getAnnotations().get("porthole.dev/browser-policies"))
                .contains("[\"ours\",\"theirs\"]", "[\"file://*\",\"a.test\"]");
        assertThat(launch()).contains("\"extensions\":true");
    }

    @Test
    void aLeaseThatHasRunOutEndsOnlyWithItsClientOrAtMaxTtl() {
        given("limits: {maxTtl: 2h}", "{ttl: 60s}");
        session.getMetadata().setAnnotations(Map.of(Labels.ONE_SHOT, "true"));
        report = new AgentReport.None();
        assertThat(plan(now).lifecycle().expired()).isFalse();

        report = new AgentReport.Answered(
                "a1", BrowserState.ACTIVE, "Chrome/1", null, List.of(), true, false, true, List.of(), null);
        assertThat(pass().phase()).isEqualTo(SessionStatus.Phase.READY);
        assertThat(plan(now.plusSeconds(3600)).lifecycle().expired()).isTrue();

        report = ACTIVE;
        assertThat(pass().phase()).isEqualTo(SessionStatus.Phase.EXPIRED);
    }

    @Test
    void theDefaultIdleTimeoutSuspends() {
        given("defaults: {idleTimeout: 10m}", "{}");
        pass();
        quiet = new AgentContact.Quiet(now, now.plusSeconds(700));
        now = quiet.until();

        assertThat(verdict().reason()).isEqualTo(Reason.IDLE);
    }

    @Test
    void aRequiredSandboxChangesTheSeccompProfileAndAddsNoPrivilege() {
        var usual = pod.getSpec().getContainers().getFirst().getSecurityContext();
        given("{}", "{browser: {sandbox: Required}}");

        assertThat(pod.getSpec().getSecurityContext().getSeccompProfile().getLocalhostProfile())
                .isEqualTo("porthole/chromium.json");
        assertThat(pod.getSpec().getContainers().getFirst().getSecurityContext())
                .isEqualTo(usual);
        assertThat(launch()).contains("\"sandbox\":true");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ACTIVE | true  |                   | BROWSER_READY
            ACTIVE | false |                   | SANDBOX_UNAVAILABLE
            ACTIVE |       |                   | SANDBOX_UNAVAILABLE
            FAILED |       | No usable sandbox | SANDBOX_UNAVAILABLE
            FAILED |       | No display        | BROWSER_FAILED
            """)
    void aRequiredSandboxIsNeverSilentlyOff(BrowserState state, Boolean sandboxed, String error, Reason reason) {
        given("{}", "{browser: {sandbox: Required}}");
        report = new AgentReport.Answered(
                "a1", state, "Chrome/1", error, List.of(), sandboxed, false, false, List.of(), null);

        assertThat(verdict().reason()).isEqualTo(reason);
    }

    @Test
    void anEditToTheNetworkPolicyIsRevertedAndTheApiServersDefaultsAreNot() {
        NetworkPolicySpec spec = Fixtures.pods(
                        "networkPolicy: {policyTypes: [Egress], egress: [{ports: [{port: 53}]}]}")
                .settings()
                .networkPolicy();
        NetworkPolicy live =
                Fixtures.YAML.clone((NetworkPolicy) NetworkPolicyPlan.changes("shop", Optional.empty(), spec)
                        .getFirst()
                        .object());
        var port = live.getSpec().getEgress().getFirst().getPorts().getFirst();

        port.setProtocol("TCP");
        assertThat(NetworkPolicyPlan.changes("shop", Optional.of(live), spec)).isEmpty();
        port.setProtocol("UDP");
        assertThat(NetworkPolicyPlan.changes("shop", Optional.of(live), spec))
                .map(Change::verb)
                .containsExactly(Change.Verb.UPDATE);
    }

    @Test
    void theNetworkPolicyIsMadeOnceFollowsTheChartAndGoesWhenTurnedOff() {
        NetworkPolicySpec spec = Fixtures.pods("networkPolicy: {policyTypes: [Egress]}")
                .settings()
                .networkPolicy();
        Change made = NetworkPolicyPlan.changes("shop", Optional.empty(), spec).getFirst();
        Optional<NetworkPolicy> live = Optional.of((NetworkPolicy) made.object());

        assertThat(made).hasToString("create NetworkPolicy porthole-browsers");
        assertThat(NetworkPolicyPlan.changes("shop", live, spec)).isEmpty();
        assertThat(NetworkPolicyPlan.changes("shop", live, new NetworkPolicySpec()))
                .map(Change::verb)
                .containsExactly(Change.Verb.UPDATE);
        assertThat(NetworkPolicyPlan.changes("shop", live, null))
                .map(Change::verb)
                .containsExactly(Change.Verb.DELETE);
    }

    private String launch() {
        return pod.getSpec().getContainers().getFirst().getEnv().getLast().getValue();
    }
}
