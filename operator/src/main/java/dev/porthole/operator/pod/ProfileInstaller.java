package dev.porthole.operator.pod;

import static java.util.Objects.requireNonNull;

import dev.porthole.operator.kube.ApiWriter;
import dev.porthole.operator.kube.Change;
import dev.porthole.operator.kube.Labels;
import dev.porthole.operator.settings.Settings;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.apps.DaemonSet;
import io.fabric8.kubernetes.api.model.apps.DaemonSetBuilder;
import io.fabric8.kubernetes.api.model.apps.DaemonSetStatus;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Duration;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the DaemonSet that puts the seccomp profile on the nodes. The chart does not make it, since helm install --wait
 * would fail where its pods are forbidden. The chart's ConfigMap with the profile owns it, so it goes with the release.
 */
public final class ProfileInstaller {
    private static final Logger LOG = LoggerFactory.getLogger(ProfileInstaller.class);
    private static final String NAME = "porthole-seccomp";
    private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(5);

    sealed interface State {}

    record Absent() implements State {}

    record AtWork() implements State {}

    record Forbidden(String cause) implements State {}

    private final ApiWriter writer;
    private volatile State state = new Absent();
    /** It is changed only once, or two releases' operators would undo each other's work during an upgrade. */
    private boolean current;

    public ProfileInstaller(ApiWriter writer) {
        this.writer = writer;
    }

    State state() {
        return state;
    }

    public void start(Settings.Installer wanted) {
        state = new AtWork();
        look(wanted);
        Thread.ofVirtual().name("profile-installer").start(() -> {
            try {
                while (true) {
                    Thread.sleep(BETWEEN_LOOKS);
                    look(wanted);
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
    }

    private void look(Settings.Installer wanted) {
        try {
            State next = converge(wanted);
            if (next instanceof Forbidden(String cause) && !(state instanceof Forbidden)) {
                LOG.warn("Browsers run without Chromium's sandbox. {}", cause);
            }
            state = next;
        } catch (KubernetesClientException e) {
            LOG.debug("The installer is looked at again later: {}", ApiWriter.causeOf(e));
        }
    }

    private State converge(Settings.Installer wanted) {
        DaemonSet live = writer.read(DaemonSet.class, wanted.namespace(), NAME).orElse(null);
        if (live != null && current) {
            return progressOf(live);
        }
        ConfigMap profile =
                writer.read(ConfigMap.class, wanted.namespace(), NAME).orElse(null);
        if (profile == null) {
            return new Absent();
        }
        // spotless:off
        DaemonSet built = Labels.stamped(new DaemonSetBuilder()
                .withNewMetadata()
                    .withNamespace(wanted.namespace()).withName(NAME).withOwnerReferences(Labels.owner(profile))
                    .addToLabels(Labels.APP_NAME, NAME).addToLabels(Labels.MANAGED_BY, Labels.MANAGER)
                .endMetadata()
                .withSpec(wanted.spec())
                .build());
        // spotless:on
        current = live != null && Labels.sameBuild(live, built);
        return current
                ? progressOf(requireNonNull(live))
                : writer.apply(List.of(Change.apply(built)))
                        .<State>map(refusal -> forbidden(refusal.message()))
                        .orElseGet(AtWork::new);
    }

    private State progressOf(DaemonSet installer) {
        DaemonSetStatus status = installer.getStatus();
        boolean hasPods = status != null && status.getCurrentNumberScheduled() > 0;
        return hasPods
                ? new AtWork()
                : writer.lastWarning(installer).map(ProfileInstaller::forbidden).orElseGet(AtWork::new);
    }

    /** Without the name of the pod, which differs each time. */
    private static State forbidden(String cause) {
        return new Forbidden(
                "The cluster forbids the installer of the seccomp profile. Set the chart's sandbox.installer.namespace to one that allows hostPath. "
                        + cause.replaceFirst("^.*?pods \"[^\"]*\" is ", "Its pod is "));
    }
}
