package dev.porthole.operator.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.porthole.operator.api.Reason;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AdmissionTest extends Scene {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {pod: {labels: {teams: a}}}                  | NOT_ALLOWED  | "teams" is not in the chart's limits.podLabels
            {pod: {annotations: {example.org/a: b}}}     | NOT_ALLOWED  | limits.podAnnotations
            {pod: {runtimeClassName: runc}}              | NOT_ALLOWED  | limits.runtimeClassNames
            {pod: {priorityClassName: critical}}         | NOT_ALLOWED  | limits.priorityClassNames
            {pod: {tolerations: [{key: control-plane}]}} | NOT_ALLOWED  | limits.tolerations
            {pod: {tolerations: [{operator: Exists}]}}   | NOT_ALLOWED  | limits.tolerations
            {browser: {args: [--force-dark-mode=x]}}     | NOT_ALLOWED  | limits.browserArgs
            {browser: {timezone: Mars/Olympus}}          | INVALID_SPEC | "Mars/Olympus" is no IANA time zone
            """)
    void whatIsRefusedIsNamedAndGetsNoPod(String settings, Reason reason, String cause) {
        assertRefusedInASpecAndInATemplate(settings, reason, cause);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "labels: {porthole.dev/session-uid: a}",
                "labels: {app.kubernetes.io/name: a}",
                "labels: {app.kubernetes.io/managed-by: a}",
                "annotations: {porthole.dev/ca-policy: a}"
            })
    void theOperatorsOwnKeysAreRefusedWhateverTheChartLists(String marks) {
        pods = Fixtures.pods("limits: {podLabels: ['*'], podAnnotations: ['*']}");

        assertRefusedInASpecAndInATemplate("{pod: {" + marks + "}}", Reason.NOT_ALLOWED, "is the operator's own");
    }

    private void assertRefusedInASpecAndInATemplate(String settings, Reason reason, String cause) {
        assertRefused(settings, reason, cause);
        poolOffer = new PoolOffer(
                Optional.of(Fixtures.pool("{size: 1, template: " + settings + "}")), List.of(), List.of());
        assertRefused("{pool: ci}", reason, cause);
    }

    private void assertRefused(String spec, Reason reason, String cause) {
        running(Fixtures.session("demo", "uid-1", spec));
        pod = null;
        report = null;

        assertThat(changes()).isEmpty();
        assertThat(verdict().reason()).isEqualTo(reason);
        assertThat(verdict().message()).contains(cause);
    }
}
