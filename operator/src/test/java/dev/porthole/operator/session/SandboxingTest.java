package dev.porthole.operator.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.porthole.operator.agent.AgentReport;
import dev.porthole.operator.api.Condition;
import dev.porthole.operator.api.Reason;
import dev.porthole.operator.api.SessionStatus;
import dev.porthole.operator.kube.Change;
import dev.porthole.operator.kube.Verdict;
import dev.porthole.operator.pod.ProfileInstaller;
import dev.porthole.operator.pod.SandboxFallbacks;
import dev.porthole.protocol.BrowserState;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A session that prefers the sandbox, on nodes that cannot give it. */
class SandboxingTest extends Scene {
    private final SandboxFallbacks fallbacks = new SandboxFallbacks(new ProfileInstaller(null));

    private void lacksTheProfile() {
        podStatus("""
                phase: Pending
                containerStatuses:
                  - name: browser
                    state: {waiting: {reason: CreateContainerError, message: cannot load seccomp profile}}""");
    }

    private static String profileOf(List<Change> changes) {
        return ((Pod) changes.getLast().object())
                .getSpec()
                .getSecurityContext()
                .getSeccompProfile()
                .getType();
    }

    @Test
    void aPodWithoutTheProfileWaitsForTheInstallerAndIsThenReplaced() {
        lacksTheProfile();
        awaitsProfile = true;
        assertThat(changes()).isEmpty();
        assertThat(pass().phase()).isEqualTo(SessionStatus.Phase.PENDING);

        awaitsProfile = false;
        assertThat(changes()).singleElement().asString().startsWith("delete Pod");
        assertThat(pass().restarts()).isZero();
        assertThat(pass().phase()).isEqualTo(SessionStatus.Phase.PENDING);
    }

    @Test
    void theNextPodIsCurrentAndSaysWhyItHasNoSandbox() {
        fallbacks.note(session, pod, Optional.of("No profile."), now);
        var _ = fallbacks.apply(session, List.of(Change.create(pod)), changes -> {
            assertThat(profileOf(changes)).isEqualTo("RuntimeDefault");
            pod = (Pod) changes.getFirst().object();
            return Optional.empty();
        });

        assertThat(pod.getSpec().getContainers().getFirst().getEnv().getLast().getValue())
                .contains("\"sandbox\":false");
        assertThat(plan(now).pod().fate()).isEqualTo(PodPlan.Fate.CURRENT);
        assertThat(verdict().ready()).isTrue();
        assertThat(Condition.find(pass().conditions(), Condition.SANDBOXED)
                        .orElseThrow()
                        .message())
                .isEqualTo("No profile.");
    }

    @ParameterizedTest
    @CsvSource({"{}, Localhost RuntimeDefault", "{browser: {sandbox: Required}}, Localhost"})
    void aPolicyThatRefusesTheProfileGetsAPodWithout(String spec, String tried) {
        running(Fixtures.session("demo", "uid-1", spec));
        List<String> seen = new ArrayList<>();

        var _ = fallbacks.apply(session, List.of(Change.create(pod)), changes -> {
            seen.add(profileOf(changes));
            return Optional.of(new Verdict(Reason.REJECTED, "localhost/x is not an allowed seccomp profile"));
        });

        assertThat(String.join(" ", seen)).isEqualTo(tried);
    }

    @Test
    void aBrowserThatHasRunCannotTalkItsWayOutOfTheSandbox() {
        AgentReport failed = new AgentReport.Answered(
                "a1", BrowserState.FAILED, null, "No usable sandbox", List.of(), null, false, false, List.of(), null);
        report = failed;
        assertThat(changes()).singleElement().asString().startsWith("delete Pod");

        report = ACTIVE;
        pass();
        report = failed;
        assertThat(changes()).isEmpty();
    }

    @Test
    void theChartCanRequireIt() {
        pods = Fixtures.pods("limits: {requireSandbox: true}");
        running(Fixtures.session("demo", "uid-1", "{browser: {sandbox: Preferred}}"));
        lacksTheProfile();
        assertThat(changes()).isEmpty();
        assertThat(verdict().reason()).isEqualTo(Reason.SANDBOX_UNAVAILABLE);

        running(Fixtures.session("demo", "uid-1", "{browser: {sandbox: Disabled}}"));
        assertThat(plan(now).objection().orElseThrow().message()).contains("limits.requireSandbox");
    }
}
