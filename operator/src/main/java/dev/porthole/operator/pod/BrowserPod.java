package dev.porthole.operator.pod;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.porthole.operator.api.BrowserPool;
import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.api.BrowserSpec;
import dev.porthole.operator.api.PodOptions;
import dev.porthole.operator.api.PodSettings;
import dev.porthole.operator.kube.Digest;
import dev.porthole.operator.kube.Labels;
import dev.porthole.operator.kube.LostNodes;
import dev.porthole.operator.kube.Names;
import dev.porthole.operator.kube.SessionChildren;
import dev.porthole.operator.settings.Settings;
import dev.porthole.protocol.LaunchSettings;
import dev.porthole.protocol.PodContract;
import dev.porthole.protocol.Wire;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodSecurityContextBuilder;
import io.fabric8.kubernetes.api.model.Probe;
import io.fabric8.kubernetes.api.model.ProbeBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import io.fabric8.kubernetes.api.model.ResourceRequirementsBuilder;
import io.fabric8.kubernetes.api.model.SeccompProfile;
import io.fabric8.kubernetes.api.model.Toleration;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Builds a session's pod, or a pool's. It starts unassigned, so its spec holds nothing secret. */
public record BrowserPod(Settings settings, String operatorKey) {
    static final String CONTAINER = "browser";
    public static final String PORT_NAME = "http";
    private static final String SAFE_TO_EVICT = "cluster-autoscaler.kubernetes.io/safe-to-evict";

    public Pod build(BrowserSession session) {
        String context = session.spec().heldContext().orElse(null);
        ObjectMetaBuilder metadata = assigned(session);
        if (context != null) {
            metadata.addToLabels(Labels.CONTEXT, Names.contextLabel(context)).addToAnnotations(Labels.CONTEXT, context);
        }
        return Labels.stamped(pod(metadata, session.spec(), context));
    }

    /** What a session starts when its pool is empty. */
    public Pod build(BrowserSession session, BrowserPool pool) {
        return fromTemplate(assigned(session), pool);
    }

    /** A pool's pod. Autoscalers leave alone a node with an emptyDir unless they are told otherwise. */
    public Pod spare(BrowserPool pool, String name) {
        return fromTemplate(
                new ObjectMetaBuilder()
                        .withNamespace(pool.getMetadata().getNamespace())
                        .withName(name)
                        .addToLabels(Labels.MANAGED_BY, Labels.MANAGER)
                        .addToLabels(Labels.POOL_UID, pool.getMetadata().getUid())
                        .addToAnnotations(Labels.POOL, pool.getMetadata().getName())
                        .addToAnnotations(SAFE_TO_EVICT, "true")
                        .withOwnerReferences(Labels.owner(pool)),
                pool);
    }

    /** Stamped with the template's digest alone, so that a pod is as current after it is taken as before. */
    private Pod fromTemplate(ObjectMetaBuilder metadata, BrowserPool pool) {
        String digest = Digest.of(pod(new ObjectMetaBuilder(), pool.template(), null));
        return pod(metadata.addToAnnotations(Labels.BUILT_FROM, digest), pool.template(), null);
    }

    private static ObjectMetaBuilder assigned(BrowserSession session) {
        return SessionChildren.metadata(session, Names.pod(session))
                .addToAnnotations(SAFE_TO_EVICT, "false")
                .addToAnnotations("karpenter.sh/do-not-disrupt", "true");
    }

    private Pod pod(ObjectMetaBuilder metadata, PodSettings asked, @Nullable String context) {
        PodSettings spec = settings.defaults().complete(asked);
        SeccompProfile seccomp = new SeccompProfile(null, "RuntimeDefault");
        if (sandboxed(spec)) {
            seccomp = new SeccompProfile(settings.seccompProfile(), "Localhost");
            metadata.addToAnnotations(Sandboxing.PROFILE, settings.seccompProfile());
        }
        if (sandbox(spec) == BrowserSpec.Sandbox.PREFERRED) {
            metadata.addToAnnotations(Sandboxing.OPTIONAL, "true");
        }
        PodOptions options = spec.podOrEmpty();
        metadata.addToLabels(Labels.APP_NAME, "porthole-browser")
                .addToLabels(requireNonNullElse(options.labels(), Map.of()))
                .addToAnnotations(requireNonNullElse(options.annotations(), Map.of()));
        // spotless:off
        Pod pod = new PodBuilder()
                .withMetadata(metadata.build())
                .withNewSpec()
                    .withAutomountServiceAccountToken(false)
                    // A Service named "porthole" would otherwise set PORTHOLE_PORT, which the agent reads.
                    .withEnableServiceLinks(false)
                    .withTerminationGracePeriodSeconds(30L)
                    .withImagePullSecrets(settings.imagePullSecrets())
                    .withSecurityContext(new PodSecurityContextBuilder(settings.securityContext())
                            .withRunAsNonRoot(true)
                            .withFsGroupChangePolicy("OnRootMismatch")
                            .withSeccompProfile(seccomp)
                            .build())
                    .withNodeSelector(requireNonNullElse(options.nodeSelector(), Map.<String, String>of()))
                    .withTolerations(requireNonNullElse(options.tolerations(), List.<Toleration>of()))
                    .addAllToTolerations(context == null ? LostNodes.tolerations() : List.of())
                    .withAffinity(options.affinity())
                    .withRuntimeClassName(unlessEmpty(options.runtimeClassName()))
                    .withPriorityClassName(unlessEmpty(options.priorityClassName()))
                    .withContainers(container(spec))
                    .addToVolumes(state(context))
                    .addNewVolume().withName("tmp").withNewEmptyDir().endEmptyDir().endVolume()
                    .addNewVolume().withName("shm").withNewEmptyDir().withMedium("Memory").endEmptyDir().endVolume()
                .endSpec()
                .build();
        // spotless:on
        return BrowserPolicies.addTo(pod, settings);
    }

    private BrowserSpec.Sandbox sandbox(PodSettings spec) {
        return settings.limits().requireSandbox()
                ? BrowserSpec.Sandbox.REQUIRED
                : requireNonNullElse(spec.browserOrEmpty().sandbox(), BrowserSpec.Sandbox.PREFERRED);
    }

    private boolean sandboxed(PodSettings spec) {
        return sandbox(spec) != BrowserSpec.Sandbox.DISABLED;
    }

    private Container container(PodSettings spec) {
        // spotless:off
        ContainerBuilder container = new ContainerBuilder()
                .withName(CONTAINER)
                .withImage(settings.agentImage())
                .withImagePullPolicy(settings.imagePullPolicy())
                .addNewPort().withName(PORT_NAME).withContainerPort(PodContract.PORT).endPort()
                .addNewEnv().withName(PodContract.ENV_OPERATOR_KEY).withValue(operatorKey).endEnv()
                .addNewEnv().withName(PodContract.ENV_POD_UID)
                    .withNewValueFrom().withNewFieldRef().withFieldPath("metadata.uid").endFieldRef().endValueFrom()
                .endEnv()
                .addNewEnv().withName(PodContract.ENV_LAUNCH).withValue(launch(spec)).endEnv()
                .withResources(resources(requireNonNullElse(spec.podOrEmpty().resources(), PodOptions.Resources.EMPTY)))
                .withNewSecurityContext()
                    .withAllowPrivilegeEscalation(false)
                    .withReadOnlyRootFilesystem(true)
                    .withNewCapabilities().withDrop("ALL").endCapabilities()
                .endSecurityContext()
                // No readiness probe: Traefik would wait for it, whatever the Service says, and then reload late.
                // Patient, since a restart costs the tabs and a busy page can starve the agent for a while.
                .withLivenessProbe(liveness())
                // Time for the operator to take a last copy of the login state, whoever deletes the pod.
                .withNewLifecycle().withNewPreStop().withNewExec().withCommand("sleep", "2").endExec().endPreStop().endLifecycle()
                .withTerminationMessagePolicy("FallbackToLogsOnError")
                .addNewVolumeMount().withName("state").withMountPath(PodContract.STATE_DIR).endVolumeMount()
                .addNewVolumeMount().withName("tmp").withMountPath("/tmp").endVolumeMount()
                .addNewVolumeMount().withName("shm").withMountPath("/dev/shm").endVolumeMount();
        // spotless:on
        if (spec.usesNeko()) {
            addNeko(container);
        }
        return container.build();
    }

    private void addNeko(ContainerBuilder container) {
        String secret = settings.neko().iceServersSecret();
        // spotless:off
        container.withImage(settings.neko().image())
                .addNewPort().withName("media").withProtocol("UDP").withContainerPort(PodContract.MEDIA_PORT).endPort()
                .addNewEnv().withName(PodContract.ENV_MEDIA_PORT).withValue(String.valueOf(PodContract.MEDIA_PORT)).endEnv();
        if (!secret.isEmpty()) {
            container.addNewEnv().withName(PodContract.ENV_ICE_SERVERS)
                    .withNewValueFrom().withNewSecretKeyRef("iceServers", secret, false).endValueFrom()
                    .endEnv();
        }
        // spotless:on
    }

    private String launch(PodSettings spec) {
        BrowserSpec browser = spec.browserOrEmpty();
        var launch = new LaunchSettings(
                browser.width(),
                browser.height(),
                browser.dpi(),
                browser.headless(),
                browser.locale(),
                browser.timezone(),
                browser.args(),
                sandboxed(spec),
                spec.usesNeko() ? true : null,
                BrowserPolicies.installExtensions(settings) ? true : null);
        // The kubelet expands $(NAME) in a value, and turns $$ into $.
        return new String(Wire.write(launch), UTF_8).replace("$", "$$");
    }

    /** A resource that the session names takes neither default, or a request could exceed the default limit. */
    private ResourceRequirements resources(PodOptions.Resources asked) {
        Map<String, Quantity> requests = new TreeMap<>(requireNonNullElse(asked.requests(), Map.of()));
        Map<String, Quantity> limits = new TreeMap<>(requireNonNullElse(asked.limits(), Map.of()));
        Set<String> named = new HashSet<>(requests.keySet());
        named.addAll(limits.keySet());
        requests.putAll(without(named, settings.defaultResources().requests()));
        limits.putAll(without(named, settings.defaultResources().limits()));
        return new ResourceRequirementsBuilder()
                .withRequests(requests)
                .withLimits(limits)
                .build();
    }

    private static Map<String, Quantity> without(Set<String> names, @Nullable Map<String, Quantity> defaults) {
        Map<String, Quantity> rest = new TreeMap<>(requireNonNullElse(defaults, Map.of()));
        rest.keySet().removeAll(names);
        return rest;
    }

    private static Volume state(@Nullable String context) {
        VolumeBuilder volume = new VolumeBuilder().withName("state");
        return context == null
                ? volume.withNewEmptyDir().endEmptyDir().build()
                : volume.withNewPersistentVolumeClaim(Names.claim(context), null)
                        .build();
    }

    private static Probe liveness() {
        // spotless:off
        return new ProbeBuilder()
                .withNewHttpGet().withPath("/healthz").withNewPort(PORT_NAME).endHttpGet()
                .withPeriodSeconds(15).withTimeoutSeconds(5).withFailureThreshold(6)
                .build();
        // spotless:on
    }

    private static @Nullable String unlessEmpty(@Nullable String name) {
        return name == null || name.isEmpty() ? null : name;
    }
}
